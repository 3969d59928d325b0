"""Adding, showing and removing a table's homebrew, and rolling on its random tables."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from copy import deepcopy
from itertools import count as counting
from typing import Annotated, Any

import msgspec

from oddtable.engine.audience import ALL, GM
from oddtable.engine.explanation import count, listed
from oddtable.engine.game import Game
from oddtable.engine.homebrew import Kind, Misfit
from oddtable.engine.parameters import Label, Pick
from oddtable.engine.play import Wait
from oddtable.engine.questions import Ask
from oddtable.engine.random_tables import TABLES, RandomTable, spread
from oddtable.engine.soundness import leaves
from oddtable.errors import BadInput, NotNow, unknown
from oddtable.table.anywhere import ANYWHERE, Secret
from oddtable.table.records import Record
from oddtable.table.table_play import TablePlay

ADD = "homebrew.add"
MOST_ENTRIES, MOST_CHARACTERS = 1000, 500_000
LONGEST_ID, MOST_NAMED, MOST_OF_A_FOE, MOST_ENTERING = 60, 5, 20, 100


class Brew(Record):
    """One entry on its way to the shelf. The log keeps these, so this is a released format."""

    kind: str  # a section of a pack
    data: dict[str, Any]
    id: str = ""  # none: a new entry
    entering: int = 0  # of a foe: how many also go onto the table, hidden


def kinds_of(game: Game[Any]) -> dict[str, Kind[Any]]:
    return {kind.section: kind for kind in (*game.homebrew, TABLES)}


def kind_named(game: Game[Any], section: str) -> Kind[Any]:
    if section not in (kinds := kinds_of(game)):
        raise unknown(f"homebrew in {game.name} called", section, kinds)
    return kinds[section]


def id_for(name: str, taken: Container[str]) -> str:
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name).casefold())
    id = "-".join(words)[: LONGEST_ID - 10].strip("-") or "entry"
    return next(e for n in counting(1) if (e := f"{id}-{n}" if n > 1 else id) not in taken)


def check_id(id: str) -> None:
    if not (id.strip() and id.isprintable() and len(id) <= LONGEST_ID):
        raise Misfit("", f"Its id must be from 1 to {LONGEST_ID} printable characters.")


@ANYWHERE.add(ADD, who="gm")
def add(play: TablePlay, entries: Annotated[list[Brew], Label("Entries")]) -> None:
    """New entries, or new versions of those with the same ids."""
    if not 0 < len(entries) <= MOST_ENTRIES:
        raise BadInput(f"Add from 1 to {MOST_ENTRIES:,} entries at a time, not {len(entries):,}.")
    if sum(abs(each.entering) for each in entries) > MOST_ENTERING:
        raise BadInput(f"At most {MOST_ENTERING} foes can go onto the table at once.")
    for entry, brew in zip(shelve(play, entries), entries, strict=True):
        if brew.entering and not (hasattr(entry, "foe") and 0 < brew.entering <= MOST_OF_A_FOE):
            raise BadInput(f"Only foes go onto the table, and up to {MOST_OF_A_FOE} of each.")
        for _ in range(brew.entering):
            foe = deepcopy(entry.foe)
            foe.hidden = True
            play.game.portable.welcome_foe(play, foe)


def shelve(play: TablePlay, brews: Sequence[Brew]) -> list[Any]:
    """One that the table has already, field for field, is not added a second time."""
    entries: dict[int, Any] = {}
    news: dict[str, list[tuple[Kind[Any], str]]] = {"Added": [], "Changed": [], "Had already": []}
    for section in dict.fromkeys(each.kind for each in brews):
        kind = kind_named(play.game, section)
        had = {id: kind.written(each) for id, each in kind.shelf.own(play.state).items()}
        alike = {msgspec.json.encode(data) for data in had.values()}
        taken = {*had, *kind.shelf.book, *(each.id for each in brews if each.kind == section)}
        for place, brew in enumerate(brews):
            if brew.kind != section:
                continue
            entry = entries[place] = kind.read(brew.data)
            data, id = kind.written(entry), brew.id or id_for(entry.name, taken)
            check_id(id)
            if had[id] == data if id in had else msgspec.json.encode(data) in alike:
                news["Had already"].append((kind, entry.name))
                continue
            kind.shelf.put(play.state, id, data)
            taken.add(id)
            news["Changed" if id in had else "Added"].append((kind, entry.name))
    _check_room(play.state.homebrew)
    said = (f"{what}: {_in_short(named)}." for what, named in news.items() if named)
    play.tell(f"Homebrew. {' '.join(said)}", to=GM)
    return [entries[place] for place in range(len(brews))]


def _in_short(named: list[tuple[Kind[Any], str]]) -> str:
    if len(named) <= MOST_NAMED:
        return listed([name for _, name in named])
    return listed([count(n, one) for one, n in Counter(kind.one for kind, _ in named).items()])


def _check_room(stored: Mapping[str, str]) -> None:
    size = sum(map(len, stored.values()))
    if len(stored) > MOST_ENTRIES or size > MOST_CHARACTERS:
        raise BadInput(
            f"That would make {len(stored):,} entries of homebrew, with {size:,} characters."
            f" A table holds {MOST_ENTRIES:,} and {MOST_CHARACTERS:,}, so remove some first."
        )


def check_stored(game: Game[Any], stored: Mapping[str, str]) -> None:
    """For a state that comes from a file."""
    _check_room(stored)
    for key, text in stored.items():
        section, _, id = key.partition("/")
        try:
            check_id(id)
            kind, data = kind_named(game, section), msgspec.json.decode(text)
            kind.read(data)
            msgspec.convert(data | {"id": id}, kind.shelf.shape)
        except (BadInput, msgspec.DecodeError) as error:
            raise BadInput(f"In the homebrew {key[:80]!r}: {error}") from None


def _picked(play: TablePlay, section: str, ids: list[str]) -> tuple[Kind[Any], dict[str, str]]:
    """With their names, by id."""
    kind = kind_named(play.game, section)
    own = kind.shelf.own(play.state)
    for id in ids or [""]:
        if id not in own:
            raise unknown(f"{kind.one} of this table's called", id, own)
    return kind, {id: own[id].name for id in ids}


@ANYWHERE.add("homebrew.show", who="gm")
def show(
    play: TablePlay,
    kind: str,
    ids: Annotated[list[str], Label("Entries")],
    shown: bool = True,
) -> None:
    """Put entries on the players' lists, or take them off."""
    of, names = _picked(play, kind, ids)
    if not of.showable:
        raise NotNow(f"Players have no list of {of.one}s.")
    if of.shelf.in_play and not shown:
        raise NotNow(f"A {of.one} that has been shown stays so. Undo that instead.")
    for id in names:
        if shown:
            of.shelf.show(play.state, id)
        else:
            play.state.homebrew_shown.pop(of.shelf.key(id), None)
    which = _in_short([(of, name) for name in names.values()])
    if shown:
        play.tell(f"New among this table's {of.one}s: {which}.")
    else:
        play.tell(f"Secret again: {which}.", to=GM)


@ANYWHERE.add("homebrew.remove", who="gm")
def remove(play: TablePlay, kind: str, ids: Annotated[list[str], Label("Entries")]) -> None:
    """Copies that are in play stay."""
    of, names = _picked(play, kind, ids)
    for sheet in play.game.sheets(play.state).values() if of.shelf.in_play else ():
        for _, label, value in leaves(sheet):
            if not label and value in names and value not in of.shelf.book:
                raise NotNow(f"{sheet.name} has {names[value]}, so it must stay.")
    own = of.shelf.own(play.state)
    for id in names:
        if id not in of.shelf.book:
            of.removing(play.state, own[id])
        of.shelf.remove(play.state, id)
    play.tell(f"Homebrew. Removed: {_in_short([(of, e) for e in names.values()])}.", to=GM)


@ANYWHERE.add("homebrew.roll", "Roll on a random table")
def roll(
    play: TablePlay,
    table: Annotated[RandomTable, Pick(TABLES.shelf.choices), Label("Table")],
    secret: Secret = False,
) -> None:
    """One of this table's homebrew. Only the row that comes up is told."""
    dice, results = spread(table)
    to = play.viewer.seat if secret else ALL
    wait: Wait = "for real dice" if play.viewer.gm else "never"
    total = sum(play.throw(Ask("table", None, table.name), lambda _: dice, to, wait).result)
    play.tell(f"{table.name}, {total}: {results[total]}", to=to)
