"""Where database work runs, and how it writes."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from threading import Event, Lock, RLock
from time import sleep
from typing import ParamSpec, TypeVar

from django.db import Error, OperationalError, connection, transaction

from oddtable.web import postgres
from oddtable.web.schema import Schema

P = ParamSpec("P")
T = TypeVar("T")

# SQLite's own lock is taken by polling, which is slow and unfair when a table is busy.
_ONE_WRITER = RLock()
_ONE_CHECKPOINT = Lock()  # a second would give up at once
_WRITTEN = Event()
_SECONDS_BETWEEN_CHECKPOINTS = 0.3


class Threads:
    """Long-lived threads, each of which keeps its connection open."""

    def __init__(self, name: str, count: int) -> None:
        self._pool = ThreadPoolExecutor(count, name)

    async def run(self, work: Callable[P, T], *args: P.args, **named: P.kwargs) -> T:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(
            self._pool, _on_a_sound_line, partial(work, *args, **named)
        )


def _on_a_sound_line(work: Callable[[], T]) -> T:
    if postgres.in_use():
        connection.close_if_unusable_or_obsolete()
    return work()


# Apart, so that a tap never queues behind everyone's updates.
REQUEST_THREADS = Threads("request", 4)
STREAM_THREADS = Threads("stream", 2)
# SQLite takes one writer at a time, and a connection forgets what it has read when another writes.
WRITER_THREAD = Threads("writer", 1)


@contextmanager
def writing() -> Iterator[None]:
    """A transaction that is on disk when the block ends.

    Lock a table's row before changing anything of that table's. On PostgreSQL nothing else
    orders its actions, and so no table waits for another.
    """
    with nullcontext() if postgres.in_use() else _ONE_WRITER, transaction.atomic():
        yield
    _WRITTEN.set()


def ping() -> None:
    """Raises one of `outages.OUTAGES` while the database is away."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")


def migrate() -> None:
    """For a new database. `opening.upgrade` takes the care that one with tables needs."""
    Schema(connection).migrate()
    connection.close()


def keep_checkpointing() -> None:
    """Copies SQLite's log into its file. Otherwise an action has to, about one in sixty.

    A fault is left for the next write to report.
    """
    while _WRITTEN.wait():
        sleep(_SECONDS_BETWEEN_CHECKPOINTS)
        _WRITTEN.clear()
        with _ONE_CHECKPOINT, suppress(Error), connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")


def checkpoint() -> None:
    """Leave everything in the one file, which is what people copy as a backup."""
    if postgres.in_use():
        return
    # On a full disk, the log stays beside it until the next start.
    with _ONE_CHECKPOINT, _ONE_WRITER, suppress(OperationalError), connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
