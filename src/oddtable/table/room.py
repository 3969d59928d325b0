"""How much one table may hold. Every action pays for all of it, so it must not grow for ever."""

import msgspec

from oddtable.errors import NotNow
from oddtable.table.records import Table
from oddtable.table.snapshot import Snapshot

MOST_WAITING = 200
LARGEST_STATE = 4 * 2**20  # bytes of JSON; the log is apart, and has no limit


def check_room(before: Table, after: Table, snapshot: Snapshot) -> None:
    """A table that is over a limit may still shrink."""
    if len(after.pending) > max(MOST_WAITING, len(before.pending)):
        raise NotNow(
            f"A table may have {MOST_WAITING} actions waiting for answers."
            " Answer or cancel some first."
        )
    size = _size(snapshot.to_encode) if after.state is not before.state else 0
    if size > LARGEST_STATE and size > _size(before.state):
        raise NotNow(
            f"This table is full: its sheets, foes and notes may take {LARGEST_STATE // 2**20} MB."
            " Remove some first."
        )


def _size(state: object) -> int:
    return len(msgspec.json.encode(state))
