"""All that the rest of oddtable knows about a game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from pkgutil import walk_packages
from typing import Any, Generic, TypeVar

from msgspec import Struct

from oddtable.dice.notation import Notation
from oddtable.engine.actions import Actions
from oddtable.engine.audience import Sheet, Viewer
from oddtable.engine.content import Rule
from oddtable.engine.fields import Values
from oddtable.engine.fighting import Skirmish
from oddtable.engine.highlights import Highlights
from oddtable.engine.homebrew import Kind
from oddtable.engine.portable import Portable
from oddtable.engine.quick import QuickRoll
from oddtable.engine.statblock import Intake

S = TypeVar("S")


class Offer(Struct, frozen=True, omit_defaults=True):
    """An action worth a button just now. Nothing waits on it."""

    label: str
    action: str
    args: Values = {}
    sheet: str = ""  # the sheet that it concerns
    on: int = 0  # the action in the log whose result it follows
    form: bool = False  # open its form, as there is more to choose


@dataclass(frozen=True)
class Game(Generic[S]):
    id: str
    name: str
    credit: str
    state: type[S]  # a Struct whose defaults are a new table
    house_rules: type
    actions: Actions
    rules: dict[str, Rule]
    quick_rolls: Mapping[str, QuickRoll]
    sheets: Callable[[S], Mapping[str, Sheet]]
    view: Callable[[S, Viewer], Any]  # built from permitted fields alone
    offers: Callable[[S, Viewer], list[Offer]]
    tidy: Callable[[S], None]  # brings numbers back in range after an edit or an undo
    demo: str  # the action that fills an empty table
    skirmish: type[Skirmish[S, Any]]  # plays a fight by itself, for forecasts
    intake: Intake  # takes in stat blocks, and prints its own stat line
    portable: Portable[S, Any]  # how its characters move between tables and files
    homebrew: tuple[Kind[Any], ...]  # what a table can write for itself, besides random tables
    highlights: Highlights  # what the journal's recaps retell
    # Given the seconds of play so far: the stage that deals with timers that have run out, if any.
    overdue: Callable[[S, int], str] = lambda state, now: ""
    edition: Callable[[S], str] = lambda state: ""  # the one in play, if it has several
    reference: Callable[[S], Any] = lambda state: None  # what its `reference.html` prints
    # What its book would mean by a roll in the dice box, if that differs. It takes the same dice.
    other_reading: Callable[[Notation], Notation | None] = lambda notation: None


def declare_all(beside: str) -> None:
    """Import the whole package of this module: importing declares actions and effects."""
    package = import_module(beside.rpartition(".")[0])
    for module in walk_packages(package.__path__, f"{package.__name__}."):
        if module.name != beside:
            import_module(module.name)
