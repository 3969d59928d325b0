"""Tables on disk. A change and its entries are saved together, before anyone is told of them."""

import secrets
import time
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple, TypedDict

from oddtable.engine.audience import GM
from oddtable.table import door, formats
from oddtable.table.log import Log
from oddtable.table.pause import UNNAMED
from oddtable.table.records import Entry, Table
from oddtable.table.sitting import NOBODY
from oddtable.table.views import EntryView, entry_view
from oddtable.web import keys, rows
from oddtable.web.database import writing
from oddtable.web.folder import new_key
from oddtable.web.hub import Saved, hands_over
from oddtable.web.hub import wake as wake
from oddtable.web.models import NoSuchTable as NoSuchTable
from oddtable.web.models import StoredTable, digest

PAGE_SIZE = 200


class NewTable(NamedTuple):
    id: str
    gm_key: str
    join_key: str


class Listed(NamedTuple):
    id: str
    name: str
    game: str
    played: datetime


class Answer(TypedDict):
    seq: int  # of the last entry written
    action: int


class Page(NamedTuple):
    entries: list[EntryView]
    more: bool
    read_to: int  # the next page starts after this seq, which may be a hidden entry's


def create_table(game: str, name: object) -> NewTable:
    table = door.new_table(game, name)
    row = StoredTable(id=secrets.token_hex(6), game=game, name=table.name, join_key=new_key())
    row.data = formats.dump(table)
    with writing():
        row.save(force_insert=True)
        return NewTable(row.id, keys.issue_key(row.id, GM), row.join_key)


def list_tables(among: Iterable[str] | None = None) -> list[Listed]:
    """The most recently played first."""
    found = StoredTable.objects.filter(deleted=None).order_by("-played")
    if among is not None:
        found = found.filter(id__in=among)
    return [Listed(*row) for row in found.values_list(*Listed._fields)]


def load(table_id: str) -> Table:
    return rows.table(table_id)


def join(table_id: str, name: object) -> tuple[str, str]:
    """A new player's seat and key."""
    with writing():
        done = door.join(rows.table(table_id, lock=True), name)
        _save(table_id, done)
        seat = done.entries[0].seat
        return seat, keys.issue_key(table_id, seat)


def act(
    table_id: str,
    seat: str,
    name: str,
    args: Mapping[str, Any],
    *,
    request_id: str | None = None,
    key: str = "",
    insist: bool = False,
    seen: Mapping[str, Any] | None = None,
) -> Answer:
    """A seat that repeats a request id gets the first answer. A refusal does not use an id up.

    An unnamed action's receipt goes by the seat's `key`, which no row holds, instead of its id.
    """
    requests: dict[str, str] = {}
    if request_id is not None:
        requests = {seat: digest(request_id), NOBODY: digest(f"{key} {request_id}")}
    with writing():
        table, snapshot = rows.opened(table_id, lock=True)
        for seq, action in rows.receipts(table_id, list(requests), list(requests.values())):
            return Answer(seq=seq, action=action)
        log, now = log_of(table_id), int(time.time())
        done = door.act(
            table, log, seat, name, args, insist=insist, seen=seen, at=now, snapshot=snapshot
        )
        if removed := table.seats.keys() - done.table.seats.keys():
            keys.revoke(table_id, removed)
        _save(table_id, done)
        answer = Answer(seq=done.entries[-1].seq, action=done.entries[0].action)
        if requests:
            signer = NOBODY if name in UNNAMED else seat
            rows.add_receipt(table_id, signer, requests[signer], **answer)
        return answer


def log_of(table_id: str) -> Log:
    return _StoredLog(table_id)


def latest_entries(table_id: str, limit: int, before: int = rows.PAST_ANY_SEQ) -> list[Entry]:
    """The last entries of the story whose seq is below `before`, oldest first."""
    return rows.story_between(table_id, 0, before, limit)


def page_after(table_id: str, seat: str, seq: int) -> Page:
    return page_from(partial(rows.entries_after, table_id), seat, seq)


def page_from(entries_after: Callable[[int, int], list[Entry]], seat: str, seq: int) -> Page:
    """The next entries that this seat may see. `more` never counts a hidden one."""
    seen: list[EntryView] = []
    while True:
        entries = entries_after(seq, PAGE_SIZE + 1)
        for entry in entries:
            if view := entry_view(entry, seat):
                if len(seen) == PAGE_SIZE:
                    return Page(seen, True, seq)
                seen.append(view)
            seq = entry.seq
        if len(entries) <= PAGE_SIZE:
            return Page(seen, False, seq)


class _StoredLog:
    def __init__(self, table_id: str) -> None:
        self._table_id = table_id

    def since(self, seq: int) -> list[Entry]:
        return rows.entries_after(self._table_id, seq - 1)

    def action(self, number: int) -> list[Entry]:
        return rows.entries_of(self._table_id, number)


def _save(table_id: str, done: door.Done) -> None:
    rows.save_table(table_id, done.table, done.snapshot)
    rows.add_entries(table_id, done.entries)
    wake(table_id, Saved(done, rows.seats(table_id)) if hands_over(table_id) else None)
