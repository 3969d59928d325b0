"""The queries that every action and delivery makes, in SQL that both databases take.

Building one of these through the ORM costs several times what running it does.
"""

from collections.abc import Sequence
from typing import Any

from django.db import connection
from django.utils import timezone
from msgspec.structs import replace

from oddtable.table import formats
from oddtable.table.records import Entry, Table
from oddtable.table.snapshot import Snapshot
from oddtable.web.models import NoSuchTable, TableDeleted
from oddtable.web.recent import Opened, Recent

PAST_ANY_SEQ = 2**31
_RECENT = Recent()
_ENTRIES = "SELECT data FROM web_storedentry WHERE table_id = %s"
_KEYS = (
    "SELECT digest, seat FROM web_seatkey JOIN web_storedtable ON id = table_id"
    " WHERE table_id = %s AND deleted IS NULL AND NOT moving"
)


def table(table_id: str, *, lock: bool = False) -> Table:
    return formats.load(_text(table_id, lock), Table)


def opened(table_id: str, *, lock: bool = False) -> Opened:
    text = _text(table_id, lock)
    if found := _RECENT.find(table_id, text):
        return found
    read = formats.load(text, Table)
    return _RECENT.keep(table_id, text, Opened(read, Snapshot(read.game, read.state)))


def _text(table_id: str, lock: bool) -> str:
    locking = " FOR UPDATE" if lock and connection.features.has_select_for_update else ""
    query = f"SELECT data, deleted IS NOT NULL FROM web_storedtable WHERE id = %s{locking}"
    for data, deleted in _select(query, table_id):
        if deleted:
            raise TableDeleted
        return str(data)
    raise NoSuchTable


def save_table(table_id: str, table: Table, snapshot: Snapshot) -> None:
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    text = formats.dump(replace(table, state=snapshot.to_encode))
    query = "UPDATE web_storedtable SET name = %s, data = %s, played = %s WHERE id = %s"
    _change(query, (table.name, text, now, table_id))
    _RECENT.keep(table_id, text, Opened(table, snapshot))


def add_entries(table_id: str, entries: Sequence[Entry]) -> None:
    _change(
        "INSERT INTO web_storedentry (table_id, seq, action, passing, data)"
        " VALUES (%s, %s, %s, %s, %s)",
        *((table_id, each.seq, each.action, each.passing, formats.dump(each)) for each in entries),
    )


def entries_after(table_id: str, seq: int, limit: int = PAST_ANY_SEQ) -> list[Entry]:
    return _entries(f"{_ENTRIES} AND seq > %s ORDER BY seq LIMIT %s", table_id, seq, limit)


def entries_of(table_id: str, action: int) -> list[Entry]:
    query = f"{_ENTRIES} AND action = %s ORDER BY seq"
    return _entries(query, table_id, min(action, PAST_ANY_SEQ))


def story_between(table_id: str, after: int, before: int, limit: int) -> list[Entry]:
    """The last of those entries that are not passing, oldest first."""
    query = f"{_ENTRIES} AND NOT passing AND seq > %s AND seq < %s ORDER BY seq DESC LIMIT %s"
    return _entries(query, table_id, after, before, limit)[::-1]


def receipts(table_id: str, seats: Sequence[str], requests: Sequence[str]) -> list[tuple[int, int]]:
    """The seq and action with which any of these requests was answered."""
    if not requests:
        return []
    query = (
        "SELECT seq, action FROM web_receipt"
        f" WHERE table_id = %s AND seat IN ({_places(seats)}) AND request IN ({_places(requests)})"
    )
    return _select(query, table_id, *seats, *requests)


def add_receipt(table_id: str, seat: str, request: str, seq: int, action: int) -> None:
    _change(
        "INSERT INTO web_receipt (table_id, seat, request, seq, action)"
        " VALUES (%s, %s, %s, %s, %s)",
        (table_id, seat, request, seq, action),
    )


def seats(table_id: str) -> dict[str, str]:
    """The seat that each key opens, by the key's digest."""
    return dict(_select(_KEYS, table_id))


def seat(table_id: str, digest: str) -> str | None:
    return next((seat for _, seat in _select(f"{_KEYS} AND digest = %s", table_id, digest)), None)


def _places(values: Sequence[object]) -> str:
    return ", ".join(["%s"] * len(values))


def _entries(query: str, *values: str | int) -> list[Entry]:
    return [formats.load(data, Entry) for (data,) in _select(query, *values)]


def _select(query: str, *values: str | int) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        return list(cursor.fetchall())


def _change(query: str, *rows: Sequence[Any]) -> None:
    with connection.cursor() as cursor:
        for values in rows:
            cursor.execute(query, values)
