"""Where database work runs, and how it writes."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from threading import RLock
from typing import ParamSpec, TypeVar

from django.core.management import call_command
from django.db import connection, transaction

P = ParamSpec("P")
T = TypeVar("T")

# SQLite's own lock is taken by polling, which is slow and unfair when a table is busy.
_ONE_WRITER = RLock()


class Threads:
    """Long-lived threads, each of which keeps its connection open."""

    def __init__(self, name: str, count: int) -> None:
        self._pool = ThreadPoolExecutor(count, name)

    async def run(self, work: Callable[P, T], *args: P.args, **named: P.kwargs) -> T:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._pool, partial(work, *args, **named))


# Apart, so that a tap never queues behind everyone's updates.
REQUEST_THREADS = Threads("request", 4)
STREAM_THREADS = Threads("stream", 2)


@contextmanager
def writing() -> Iterator[None]:
    """A transaction that is on disk when the block ends."""
    with _ONE_WRITER, transaction.atomic():
        yield


def migrate() -> None:
    call_command("migrate", verbosity=0, skip_checks=True)
    connection.close()


def checkpoint() -> None:
    """Leave everything in the one file, which is what people copy as a backup."""
    with _ONE_WRITER, connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
