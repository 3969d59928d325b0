"""One request's work on a table: a private copy of it, and the entries written so far."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from random import Random
from typing import Any

import msgspec

from oddtable.dice.sources import Dice
from oddtable.engine.audience import GM, Sheet, Viewer
from oddtable.engine.game import Game
from oddtable.games import game_named
from oddtable.table.changes import Change, changes_between
from oddtable.table.formats import VERSION
from oddtable.table.log import Log
from oddtable.table.records import Entry, Table

NOBODY = "nobody"  # stands in for the seat, where that must not be known


def state_of(table: Table) -> Any:
    """A typed copy of the game's state, free to be changed."""
    rest, homebrew = homebrew_apart(table.state)
    state = msgspec.json.decode(msgspec.json.encode(rest), type=game_named(table.game).state)
    state.homebrew = homebrew
    return state


def homebrew_apart(state: dict[str, Any]) -> tuple[dict[str, Any], dict[str, str]]:
    """Homebrew may be most of a state, and is only strings, which copies can share."""
    homebrew = dict(state.get("homebrew", {}))
    return state | {"homebrew": {}} if homebrew else state, homebrew


def _encoded_but_for_homebrew(state: Any) -> bytes:
    return msgspec.json.encode(msgspec.structs.replace(state, homebrew={}))


def sheets_of(table: Table) -> Mapping[str, Sheet]:
    return game_named(table.game).sheets(state_of(table))


def seats_by_sheet(table: Table) -> dict[str, str]:
    return {id: seat_of(table, sheet) for id, sheet in sheets_of(table).items()}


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
    _last_kept: dict[str, Any] | None = field(default=None, init=False)

    @property
    def game(self) -> Game[Any]:
        return game_named(self.table.game)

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
            entry.changes = self._keep(state)
        self.entries.append(entry)
        return entry

    def _keep(self, state: Any) -> list[Change]:
        table, encoded = self.table, _encoded_but_for_homebrew(state)
        before, homebrew = homebrew_apart(table.state)
        brewed = list(homebrew.items()) != list(state.homebrew.items())
        if not brewed and encoded == msgspec.json.encode(before):
            return []
        after = msgspec.json.decode(encoded)
        if table.state is not self._last_kept:
            # Through the game's record, so that fields added since the save are no change.
            before = msgspec.json.decode(_encoded_but_for_homebrew(state_of(table)))
        changes = list(changes_between(before, after))
        if brewed:
            changes += changes_between(homebrew, dict(state.homebrew), ("homebrew",))
        table.state = self._last_kept = after | {"homebrew": dict(state.homebrew)}
        return changes
