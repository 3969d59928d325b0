"""Tells a table's open streams that something changed."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from django.db import transaction

from oddtable.web import postgres

if TYPE_CHECKING:
    from oddtable.table.door import Done


class Saved(NamedTuple):
    """An action as this process stored it, so that its streams need not read it back."""

    done: "Done"
    seats: dict[str, str]  # by their keys' digests


class Bell(asyncio.Event):
    """Many changes make one ring for a slow listener."""

    _latest: Saved | None = None

    def ring(self, saved: Saved | None) -> None:
        self._latest = saved
        self.set()

    def answer(self) -> Saved | None:
        """The latest change, if it came with the ring."""
        self.clear()
        saved, self._latest = self._latest, None
        return saved


class Hub:
    """The wakes may be called from any thread; the rest belongs to the event loop."""

    def __init__(self) -> None:
        self.closed = False
        self._loop: asyncio.AbstractEventLoop | None = None
        self._bells: dict[str, set[Bell]] = {}

    @contextmanager
    def listen(self, table_id: str) -> Iterator[Bell]:
        self._loop = asyncio.get_running_loop()
        bell, bells = Bell(), self._bells.setdefault(table_id, set())
        bells.add(bell)
        try:
            yield bell
        finally:
            bells.remove(bell)
            if not bells:
                del self._bells[table_id]

    def is_followed(self, table_id: str) -> bool:
        return not self.closed and table_id in self._bells

    def wake(self, table_id: str, saved: Saved | None = None) -> None:
        if self._loop and self.is_followed(table_id):
            self._loop.call_soon_threadsafe(self._ring, table_id, saved)

    def wake_all(self) -> None:
        for table_id in list(self._bells):
            self.wake(table_id)

    def close(self) -> None:
        self.closed = True
        for table_id in self._bells:
            self._ring(table_id, None)

    def _ring(self, table_id: str, saved: Saved | None) -> None:
        for bell in self._bells.get(table_id, ()):
            bell.ring(saved)


HUB = Hub()


def wake(table_id: str, saved: Saved | None = None) -> None:
    """Update a table's streams, in every process, as soon as the change is committed."""
    if postgres.in_use():
        postgres.ask("pg_notify(%s, %s)", postgres.CHANNEL, table_id)
    else:
        transaction.on_commit(partial(HUB.wake, table_id, saved))


def hands_over(table_id: str) -> bool:
    """Whether a `Saved` would be of use. Only on SQLite do the rings come in order."""
    return not postgres.in_use() and HUB.is_followed(table_id)
