"""Tells a table's open streams that something changed. They look up what for themselves."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction

from oddtable.web import postgres


class Hub:
    """The wakes may be called from any thread; the rest belongs to the event loop."""

    def __init__(self) -> None:
        self.closed = False
        self._loop: asyncio.AbstractEventLoop | None = None
        self._bells: dict[str, set[asyncio.Event]] = {}

    @contextmanager
    def listen(self, table_id: str) -> Iterator[asyncio.Event]:
        """A bell that rings on a change. Many changes make one ring for a slow listener."""
        self._loop = asyncio.get_running_loop()
        bell, bells = asyncio.Event(), self._bells.setdefault(table_id, set())
        bells.add(bell)
        try:
            yield bell
        finally:
            bells.remove(bell)
            if not bells:
                del self._bells[table_id]

    def wake(self, table_id: str) -> None:
        if self._loop and not self.closed and table_id in self._bells:
            self._loop.call_soon_threadsafe(self._ring, table_id)

    def wake_all(self) -> None:
        for table_id in list(self._bells):
            self.wake(table_id)

    def close(self) -> None:
        self.closed = True
        for table_id in self._bells:
            self._ring(table_id)

    def _ring(self, table_id: str) -> None:
        for bell in self._bells.get(table_id, ()):
            bell.set()


HUB = Hub()


def wake(table_id: str) -> None:
    """Update a table's streams, in every process, as soon as the change is committed."""
    if postgres.in_use():
        postgres.ask("pg_notify(%s, %s)", postgres.CHANNEL, table_id)
    else:
        transaction.on_commit(partial(HUB.wake, table_id))
