"""How a table reads its own past. Whoever stores the table supplies this."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Protocol

from oddtable.table.records import Entry


class Log(Protocol):
    def since(self, seq: int) -> Sequence[Entry]:
        """The entries from this seq on, in order."""

    def action(self, number: int) -> Sequence[Entry]:
        """The entries of one action, in order."""


class MemoryLog:
    def __init__(self, entries: Sequence[Entry] = ()) -> None:
        self.entries = list(entries)

    def since(self, seq: int) -> Sequence[Entry]:
        return self.entries[bisect_left(self.entries, seq, key=lambda entry: entry.seq) :]

    def action(self, number: int) -> Sequence[Entry]:
        return [entry for entry in self.since(number) if entry.action == number]
