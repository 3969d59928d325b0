"""How a character leaves one table and joins another."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Container
from itertools import count
from typing import Any, Generic, TypeVar

from msgspec import Struct, structs

from oddtable.engine.audience import THE_GM, Viewer
from oddtable.engine.dossier import Dossier, Naturalized
from oddtable.engine.parameters import labelled_fields
from oddtable.engine.play import Play
from oddtable.errors import BadInput

S = TypeVar("S")
C = TypeVar("C")
R = TypeVar("R")
MADE_AT_A_TABLE = re.compile(r"([a-z-]+)-\d+-\d+-\d+")


class OwnContent(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """What a table wrote for itself and a sheet refers to, such as a spell. A released format."""


class Portable(ABC, Generic[S, C]):
    """A packed character is one of the game's own records, with no ties to any table."""

    character: type[C]
    own_content: type[OwnContent] = OwnContent
    takes_cairn = False  # whether `naturalize` can do anything

    @abstractmethod
    def pack(self, world: S, sheet: C, viewer: Viewer = THE_GM) -> C:
        """A copy with no holder, place, fight or running effects, and no secret from `viewer`."""

    @abstractmethod
    def check(self, record: C, *, foe: bool = False) -> None:
        """Refuse what its labels cannot: dice that are no dice, and content that does not exist."""

    @abstractmethod
    def welcome(self, play: Play[S], record: C) -> C:
        """Put a copy in the party, with fresh ids, held by the player who acts.

        What its load and numbers mean at this table may follow in a later stage.
        """

    @abstractmethod
    def welcome_foe(self, play: Play[S], record: Any) -> Any:
        """Put a copy of a foe on the field, hidden if the record is."""

    @abstractmethod
    def check_world(self, world: S) -> None:
        """Refuse an imported table for damage that its views would not bring to light."""

    @abstractmethod
    def summary(self, record: C) -> str:
        """Its main numbers, for someone who is about to import it."""

    def naturalize(self, dossier: Dossier, *, foe: bool) -> Naturalized:
        """One from another tool, in this game's terms."""
        raise BadInput(f"{dossier.block.name[:60]} is from Cairn, and this game has no conversion.")

    def gather(self, world: S, sheet: C) -> OwnContent:
        """The table's own content that must travel with this sheet."""
        return self.own_content()

    def adopt(self, play: Play[S], record: C, content: Any) -> None:
        """Add what `gather` gave to this table, and point the record at it. Before `welcome`."""


def with_new_ids(record: R, new_id: Callable[[str], str], kind: str = "character") -> R:
    """A copy of a holder of items, in which it and all its own have new ids that still agree."""
    old: Any = record
    names: dict[str, str] = {}
    _collect(old, names, new_id)
    copy: Any = _renamed(old, names)
    copy.id = names.get(old.id) or new_id(kind)
    copy.items = {
        names.get(key) or new_id("item"): item
        for key, item in zip(old.items, copy.items.values(), strict=True)
    }
    for id, item in copy.items.items():
        item.id = id
    made: R = copy
    return made


def id_on_arrival(play: Play[Any], kind: str, id: str, taken: Container[str]) -> str:
    """Homebrew keeps the id that it has in packs, if that is free here."""
    from_a_pack = re.fullmatch(r"[\w-]{1,60}", id) and not MADE_AT_A_TABLE.fullmatch(id)
    return id if from_a_pack and id not in taken else play.new_id(kind)


def with_neutral_ids(records: R) -> R:
    """Ids of an action that never was, so that equal characters give equal files."""
    numbers = count(1)
    names: dict[str, str] = {}
    _collect(records, names, lambda kind: f"{kind}-0-0-{next(numbers)}")
    copy: R = _renamed(records, names)
    return copy


def _collect(value: Any, names: dict[str, str], new_id: Callable[[str], str]) -> None:
    if isinstance(value, Struct):
        own, parts = [getattr(value, "id", "")], structs.astuple(value)
    elif isinstance(value, dict):
        own, parts = list(value), tuple(value.values())
    else:
        own, parts = [], tuple(value) if isinstance(value, list | tuple) else ()
    for id in own:
        if id not in names and (made := MADE_AT_A_TABLE.fullmatch(id)):
            names[id] = new_id(made[1])
    for part in parts:
        _collect(part, names, new_id)


def _renamed(value: Any, names: dict[str, str]) -> Any:
    if isinstance(value, Struct):
        worded = {each.name for each in labelled_fields(type(value))}
        return type(value)(
            **{
                name: _renamed(part, {} if name in worded else names)
                for name, part in structs.asdict(value).items()
            }
        )
    if isinstance(value, dict):
        return {names.get(key, key): _renamed(part, names) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(_renamed(part, names) for part in value)
    return names.get(value, value) if isinstance(value, str) else value
