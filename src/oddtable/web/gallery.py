"""The streams that follow one table, and what they share so that each costs little more."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from django.utils.functional import cached_property  # the standard one locks, before Python 3.12
from msgspec.structs import replace

from oddtable.table.changes import Change
from oddtable.table.records import Entry, Table
from oddtable.web import rows
from oddtable.web.database import STREAM_THREADS
from oddtable.web.pages.fragments import Fragments
from oddtable.web.pages.stream import LATEST_ENTRIES

T = TypeVar("T")


class Gallery:
    """Those who want news at the same moment get it from one `Glance`, one glance at a time."""

    _open: WeakValueDictionary[str, "Gallery"] = WeakValueDictionary()

    def __init__(self, table_id: str) -> None:
        self.table_id = table_id
        self.fragments = Fragments()
        self._story: list[Entry] = []
        self._waiting: dict[asyncio.Future[Any], Callable[[Glance], Any]] = {}
        self._serving: asyncio.Task[None] | None = None

    @classmethod
    def of(cls, table_id: str) -> "Gallery":
        """It lasts for as long as a stream holds it. Call this on the event loop."""
        return cls._open.setdefault(table_id, cls(table_id))

    async def look(self, reader: Callable[["Glance"], T]) -> T:
        """Runs `reader` on a thread, with a glance that starts after this call."""
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting[answer] = reader
        self._serving = self._serving or asyncio.create_task(self._serve())
        return await answer

    def story_to(self, seq: int) -> Sequence[Entry]:
        """The latest entries. A log only grows, unless its database is put back to a copy."""
        known = self._story
        fresh = self._story_between(known[-1].seq - 1 if known else 0, seq)
        if known and fresh[:1] == known[-1:]:
            fresh = known + fresh[1:]
        elif known:
            fresh = self._story_between(0, seq)
        self._story = fresh[-LATEST_ENTRIES:]
        return self._story

    def _story_between(self, after: int, last: int) -> list[Entry]:
        entries = rows.story_between(self.table_id, after, last + 1, LATEST_ENTRIES)
        return [_as_told(each) for each in entries]

    async def _serve(self) -> None:
        try:
            while waiting := self._waiting:
                self._waiting = {}
                try:
                    outcomes = await STREAM_THREADS.run(self._read, waiting.values())
                except Exception as error:
                    outcomes = [error] * len(waiting)
                for answer, outcome in zip(waiting, outcomes, strict=True):
                    _settle(answer, outcome)
        finally:
            self._serving = None

    def _read(self, readers: Iterable[Callable[["Glance"], Any]]) -> list[Any]:
        glance, outcomes = Glance(self), []
        for reader in readers:
            try:
                outcomes.append(reader(glance))
            except Exception as error:  # which is that stream's alone
                outcomes.append(error)
        return outcomes


class Glance:
    """What is stored of a table just now. Each part is read once, and must not be changed."""

    def __init__(self, gallery: Gallery) -> None:
        self._gallery = gallery
        self.fragments = gallery.fragments
        self.seats = rows.seats(gallery.table_id)
        self.entries_after = cache(partial(rows.entries_after, gallery.table_id))

    @cached_property
    def table(self) -> Table:
        return rows.table(self._gallery.table_id)

    @cached_property
    def story(self) -> Sequence[Entry]:
        return self._gallery.story_to(self.table.seq)


def _as_told(entry: Entry) -> Entry:
    """Without the bulk that only undoing needs. A story shows just whether anything changed."""
    return replace(
        entry,
        args={},
        answers={},
        changes=[Change(())] if entry.changes else [],
        throws=[replace(each, cast=None) for each in entry.throws],
    )


def _settle(answer: asyncio.Future[Any], outcome: object) -> None:
    if answer.cancelled():  # its client has left
        return
    if isinstance(outcome, Exception):
        answer.set_exception(outcome)
    else:
        answer.set_result(outcome)
