"""One request's work on a table: a private copy of it, and the entries written so far."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from random import Random
from typing import Any

from oddtable.dice.sources import Dice
from oddtable.engine.audience import GM, Sheet, Viewer
from oddtable.engine.game import Game
from oddtable.games import game_named
from oddtable.table.formats import VERSION
from oddtable.table.log import Log
from oddtable.table.records import Entry, Table
from oddtable.table.snapshot import Snapshot

NOBODY = "nobody"  # stands in for the seat, where that must not be known


def state_of(table: Table) -> Any:
    """A typed copy of the game's state, free to be changed."""
    return Snapshot(table.game, table.state).copy()


def sheets_of(table: Table) -> Mapping[str, Sheet]:
    return game_named(table.game).sheets(state_of(table))


def seats_by_sheet(table: Table, sheets: Mapping[str, Sheet]) -> dict[str, str]:
    return {id: seat_of(table, sheet) for id, sheet in sheets.items()}


def seat_of(table: Table, sheet: Sheet | None) -> str:
    """Who answers for a sheet. One with no seat falls to the GM."""
    return sheet.holder if sheet and sheet.holder and sheet.holder in table.seats else GM


@dataclass
class Sitting:
    table: Table
    log: Log
    dice: Dice
    whims: Random
    viewer: Viewer
    insisting: bool = False
    entries: list[Entry] = field(default_factory=list)
    # By waiting action: the state on which its questions were last put.
    put_on: dict[int, Snapshot] = field(default_factory=dict, init=False)

    @cached_property
    def snapshot(self) -> Snapshot:
        """Of the table's state. `write` replaces the two together."""
        return Snapshot(self.table.game, self.table.state)

    @property
    def game(self) -> Game[Any]:
        return game_named(self.table.game)

    @property
    def holders(self) -> dict[str, str]:
        return seats_by_sheet(self.table, self.game.sheets(self.snapshot.shared))

    def name_of(self, seat: str) -> str:
        if seat == NOBODY:
            return "Someone"
        return self.table.seats[seat].name if seat in self.table.seats else "A former player"

    def write(self, name: str, *, state: Any = None, **more: Any) -> Entry:
        """Add an entry to the log. With `state`, that becomes the table's state."""
        table = self.table
        table.seq += 1
        seat = more.pop("seat", self.viewer.seat)
        entry = Entry(
            version=VERSION,
            seq=table.seq,
            at=datetime.now(UTC).isoformat(timespec="seconds"),
            action=more.pop("action", table.seq),
            seat=seat,
            by=self.name_of(seat),
            name=name,
            **more,
        )
        if state is not None:
            self.game.tidy(state)
            self.snapshot, entry.changes = self.snapshot.followed_by(state)
            table.state = self.snapshot.plain
        self.entries.append(entry)
        return entry
