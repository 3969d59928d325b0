"""A whole table as one file: its record and its log, as they are stored. A released format.

Keys belong to the server, so none is in it.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from io import BytesIO
from random import Random
from typing import Any, NamedTuple

from msgspec import UNSET, Raw, Struct, ValidationError, convert

from oddtable.dice.sources import RandomDice
from oddtable.engine.audience import GM, THE_GM
from oddtable.engine.board import STASH
from oddtable.engine.fields import Field
from oddtable.engine.soundness import check_keys, check_plausible, check_range, type_of_part
from oddtable.errors import BadInput
from oddtable.exchange.documents import check_kind, check_size, decoded, in_utf8, parse, shaped
from oddtable.games import GAME_IDS, game_named
from oddtable.table import formats, stages, views
from oddtable.table.anywhere import ANYWHERE
from oddtable.table.changes import Change
from oddtable.table.homebrew import check_stored
from oddtable.table.log import MemoryLog
from oddtable.table.records import Entry, Table
from oddtable.table.seats import MOST_SEATS, ONLOOKER, with_onlooker
from oddtable.table.sitting import Sitting

KIND, VERSION = "oddtable-table", 1
LARGEST = 256 * 2**20
MOST_DICE = 1000


class _Heading(Struct):
    format: Any = None
    version: Any = None


class _File(Struct, forbid_unknown_fields=True):
    format: str
    version: int
    table: Raw
    log: list[Raw]  # read one at a time, since a long campaign as plain data would fill the memory


class Logged(NamedTuple):
    """An entry as it is stored."""

    seq: int
    action: int
    passing: bool
    data: str


class Saved(NamedTuple):
    table: Table
    log: list[Logged]


def write_table(table: Table, log: Iterable[str]) -> bytes:
    """From entries as `formats.dump` gives them. Each has a line, for the sake of grep and diff."""
    file = BytesIO()
    file.write(f'{{"format":"{KIND}","version":{VERSION},\n'.encode())
    file.write(f'"table":{formats.dump(table)},\n"log":['.encode())
    for number, entry in enumerate(log):
        file.write(f"{',' if number else ''}\n{entry}".encode())
    file.write(b"\n]}\n")
    return file.getvalue()


def read_table(data: bytes) -> Saved:
    """A table that can be shown and played on, or a refusal that names what is wrong."""
    check_size(data, LARGEST)
    data = in_utf8(data)
    heading = decoded(data, _Heading | list[Raw] | str | float | bool | None)
    named = {name: getattr(heading, name, None) for name in _Heading.__struct_fields__}
    check_kind(named, KIND, VERSION)
    file: _File = decoded(data, _File)
    table: Table = _record(file.table, Table, "$.table")
    if table.game not in GAME_IDS:
        raise BadInput(f"This oddtable has no game {table.game[:60]!r}. Upgrade to import it.")
    state = shaped(table.state, game_named(table.game).state, "$.table.state")
    with damage_in("the table"):
        _check_table(table, len(file.log))
        _check_state(table, state)
    with damage_in("a half-finished action"):
        _check_pending(table)
    for seat in (*table.seats, ONLOOKER):
        with damage_in("what a seat is shown"):
            views.table_view(with_onlooker(table), seat)
    return Saved(table, [_logged(raw, seq, table) for seq, raw in enumerate(file.log, 1)])


@contextmanager
def damage_in(part: str) -> Iterator[None]:
    """Rules and views trust their records, so damaged ones can fail them in any way at all."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"This file is damaged, in {part}. {error}") from None
    except Exception as error:
        raise BadInput(f"This file is damaged, in {part}: {error!r:.200}.") from error


def _record(raw: Raw, shape: type[formats.T], place: str) -> formats.T:
    plain = parse(bytes(raw))
    version = plain.get("version") if isinstance(plain, dict) else None
    if type(version) is int and version > formats.VERSION:
        raise BadInput("A newer oddtable saved this table. Upgrade to import it.")
    record = shaped(plain, shape, place)
    if record.version < 1:
        raise BadInput(f"This file is damaged: the version of `{place}` makes no sense.")
    return record


def _check_table(table: Table, entries: int) -> None:
    if table.seq != entries:
        raise BadInput(f"Its log should have {table.seq:,} entries, and has {entries:,}.")
    if GM not in table.seats or ONLOOKER in table.seats or len(table.seats) > MOST_SEATS + 1:
        raise BadInput(f"It needs a seat for the GM, and may have {MOST_SEATS} for players.")
    check_keys(table.seats)
    for name in (table.name, *(seat.name for seat in table.seats.values())):
        Field("name", "A name", "text", required=True).check(name)
    check_range("played", table.played, 0, 2**32)
    check_range("last_at", table.last_at, 0, 2**35)
    for offer in table.hindsights:
        check_range("The action of an offer", offer.action, 1, table.seq)


def _check_state(table: Table, state: Any) -> None:
    check_plausible(state)
    check_keys(state.clocks, state.stores)
    if STASH not in state.stores:
        raise BadInput("The party's stash is missing.")
    game = game_named(table.game)
    game.portable.check_world(state)
    check_stored(game, state.homebrew)
    game.tidy(state)
    game.overdue(state, table.played)


def _check_pending(table: Table) -> None:
    actions = game_named(table.game).actions
    for key, pending in table.pending.items():
        if not 0 < key == pending.action <= table.seq:
            raise BadInput("Its number is that of no entry.")
        if not pending.calls:
            raise BadInput("It has nothing left to do.")
        check_range("stages_done", pending.stages_done, 0, 2**31)
        for number in (pending.cause, pending.first_run):
            check_range("An action that it refers to", number, 0, table.seq)
        for hand in (hand for question in pending.questions for hand in question.hands or ()):
            check_range("The number of dice", hand.count, 0, MOST_DICE)
            check_range("The sides of a die", hand.sides, 0, MOST_DICE)
        for call in pending.calls:
            if call.stage not in actions and call.stage not in ANYWHERE:
                raise BadInput(f"This oddtable has no action {call.stage[:60]!r}.")
    # As happens after every change, on a copy that is thrown away.
    copy = formats.load(formats.dump(table), Table)
    stages.refresh(Sitting(copy, MemoryLog(), RandomDice(0), Random(0), THE_GM))


def _logged(raw: Raw, seq: int, table: Table) -> Logged:
    entry = _record(raw, Entry, f"$.log[{seq - 1}]")
    with damage_in(f"entry {seq:,} of the log"):
        if entry.seq != seq:
            raise BadInput("The entries are not numbered in order.")
        check_range("action", entry.action, 1, seq)
        for number in (entry.cause, entry.first_run, *entry.undoes):
            check_range("An action that it refers to", number, 0, table.seq)
        check_range("step", entry.step, 0, 2**31)
        if (at := datetime.fromisoformat(entry.at)).tzinfo is None:
            raise BadInput("Its time has no zone.")
        entry.at = at.astimezone(UTC).isoformat(timespec="seconds")
        for change in entry.changes:
            _check_change(change, game_named(table.game).state)
            if change.path[0] == "homebrew" and (old := change.before) is not UNSET:
                check_stored(
                    game_named(table.game), {change.path[1]: old} if change.path[1:] else old
                )
        if entry.throws:
            for seat in (GM, ONLOOKER):
                views.entry_view(entry, seat)
        return Logged(seq, entry.action, entry.passing, formats.dump(entry))


def _check_change(change: Change, shape: Any) -> None:
    """Undo would put its earlier value into the state."""
    if not (change.path and 0 <= change.place < 2**31):
        raise BadInput("One of its changes has no place.")
    for key in change.path:
        shape = type_of_part(shape, key)
    try:
        for value in (change.before, change.after):
            if value is not UNSET:
                convert(value, shape, str_keys=True)
    except ValidationError as error:
        raise BadInput(f"In its change to {'.'.join(change.path)[:80]}: {error!s:.200}.") from None
