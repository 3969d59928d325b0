"""The streams that follow one table, and what they share so that each costs little more."""

import asyncio
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from django.utils.functional import cached_property  # the standard one locks, before Python 3.12
from msgspec.structs import replace

from oddtable.table.changes import Change
from oddtable.table.records import Entry, Table
from oddtable.table.stories import Stories
from oddtable.table.views import TableView, table_view
from oddtable.web import rows
from oddtable.web.database import STREAM_THREADS
from oddtable.web.hub import Saved
from oddtable.web.pages.fragments import Fragments
from oddtable.web.pages.stream import LATEST_ENTRIES
from oddtable.web.recent import Opened

T = TypeVar("T")


class _Look(NamedTuple):
    reader: Callable[["Glance"], Any]
    saved: Saved | None
    answer: asyncio.Future[Any]


class Gallery:
    """Those who want news at the same moment get it from one `Glance`, one glance at a time."""

    _open: WeakValueDictionary[str, "Gallery"] = WeakValueDictionary()

    def __init__(self, table_id: str) -> None:
        self.table_id = table_id
        self.fragments = Fragments()
        self._stories: Stories | None = None
        self._story: list[Entry] = []
        self._read_to = 0  # the seq as of which `_story` was read
        self._waiting: list[_Look] = []
        self._serving: asyncio.Task[None] | None = None

    @classmethod
    def of(cls, table_id: str) -> "Gallery":
        """It lasts for as long as a stream holds it. Call this on the event loop."""
        return cls._open.setdefault(table_id, cls(table_id))

    async def look(self, reader: Callable[["Glance"], T], saved: Saved | None = None) -> T:
        """Runs `reader` on a thread, with a glance at `saved`, or at what is stored by then."""
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Look(reader, saved, answer))
        self._serving = self._serving or asyncio.create_task(self._serve())
        return await answer

    def tell(self, seq: int, latest: Sequence[Entry]) -> Stories:
        """The stories up to this seq. The `latest` entries, which end there, need no reading."""
        if latest and latest[0].seq == self._read_to + 1:
            story = self._story + [_as_told(each) for each in latest if not each.passing]
        else:
            story = self._stored_story(seq)
        self._story, self._read_to = story[-LATEST_ENTRIES:], seq
        self._stories = Stories(self._story, self._stories)
        return self._stories

    def _stored_story(self, seq: int) -> list[Entry]:
        """A log only grows, unless its database is put back to a copy."""
        known = self._story
        fresh = self._story_between(known[-1].seq - 1 if known else 0, seq)
        if known and fresh[:1] == known[-1:]:
            return known + fresh[1:]
        return self._story_between(0, seq) if known else fresh

    def _story_between(self, after: int, last: int) -> list[Entry]:
        entries = rows.story_between(self.table_id, after, last + 1, LATEST_ENTRIES)
        return [_as_told(each) for each in entries]

    async def _serve(self) -> None:
        try:
            while looks := self._waiting:
                self._waiting = []
                try:
                    outcomes = await STREAM_THREADS.run(self._read, looks)
                except Exception as error:
                    outcomes = [error] * len(looks)
                for look, outcome in zip(looks, outcomes, strict=True):
                    _settle(look.answer, outcome)
        finally:
            self._serving = None

    def _read(self, looks: Sequence[_Look]) -> list[Any]:
        # A stream that has lagged may bring an older action than the others, or none.
        saved = looks[0].saved
        current = saved and saved.done.table.seq >= self._read_to
        agreed = all(each.saved is saved for each in looks)
        glance, outcomes = Glance(self, saved if current and agreed else None), []
        for look in looks:
            try:
                outcomes.append(look.reader(glance))
            except Exception as error:  # which is that stream's alone
                outcomes.append(error)
        return outcomes


class Glance:
    """A table just now. Each part is read once, and must not be changed."""

    def __init__(self, gallery: Gallery, saved: Saved | None = None) -> None:
        self._gallery, self._done = gallery, saved.done if saved else None
        self.fragments = gallery.fragments
        self.seats = saved.seats if saved else rows.seats(gallery.table_id)

    @cached_property
    def entries_after(self) -> Callable[[int, int], list[Entry]]:
        return cache(partial(rows.entries_after, self._gallery.table_id))

    @cached_property
    def _opened(self) -> Opened:
        done = self._done
        return Opened(done.table, done.snapshot) if done else rows.opened(self._gallery.table_id)

    @property
    def table(self) -> Table:
        return self._opened.table

    def view(self, seat: str) -> TableView:
        return table_view(self.table, seat, self._opened.snapshot)

    @cached_property
    def stories(self) -> Stories:
        return self._gallery.tell(self.table.seq, self._done.entries if self._done else ())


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
