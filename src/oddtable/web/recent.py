"""The tables that this process has lately read or written, so that they need no parsing again."""

from collections import OrderedDict
from threading import Lock
from typing import NamedTuple

from oddtable.table.records import Table
from oddtable.table.snapshot import Snapshot

MOST_TEXT = 3_000_000  # characters in all: some 150 tables, in ten times as many bytes of memory


class Opened(NamedTuple):
    """Shared between requests, so it must not be changed."""

    table: Table
    snapshot: Snapshot


class Recent:
    """Each is known by its stored text, so none can be stale, whoever else writes."""

    def __init__(self, most_text: int = MOST_TEXT) -> None:
        self._tables: OrderedDict[str, tuple[str, Opened]] = OrderedDict()
        self._room = most_text
        self._lock = Lock()

    def find(self, table_id: str, text: str) -> Opened | None:
        known, opened = self._tables.get(table_id, ("", None))
        return opened if known == text else None

    def keep(self, table_id: str, text: str, opened: Opened) -> Opened:
        with self._lock:
            before, _ = self._tables.pop(table_id, ("", None))
            self._tables[table_id] = text, opened
            self._room += len(before) - len(text)
            while self._room < 0:
                _, (oldest, _) = self._tables.popitem(last=False)
                self._room += len(oldest)
        return opened
