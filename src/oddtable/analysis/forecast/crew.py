"""Shares fights out in batches, to other processes if there are any."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from threading import Thread
from time import perf_counter

from oddtable.analysis.forecast.matchup import Matchup
from oddtable.analysis.forecast.tally import Tally, play
from oddtable.engine.autoplay import Memory

BATCH_SECONDS = 0.2  # often enough to show progress, and to stop when asked
WORTH_SHARING_SECONDS = 3  # a new process takes about one to start
Batch = tuple[Tally, float]


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


class Crew:
    """With `aloof`, this process plays no fight itself, as a server must not."""

    def __init__(self, processes: int = 1, *, aloof: bool = False) -> None:
        self._processes, self._aloof = processes, aloof
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> "Crew":
        return self

    def __exit__(self, *_: object) -> None:
        self.dismiss()

    def dismiss(self, *, wait: bool = True) -> None:
        """End its processes. It starts new ones if it is used again."""
        pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(wait, cancel_futures=True)

    def tallies(self, matchup: Matchup, seed: int, fights: int) -> Iterator[Tally]:
        """The one tally, again each time that it has grown. Stop asking, and the work stops."""
        tally, memory, size, given = Tally(), Memory(), 1, 0
        under_way: deque[Future[Batch]] = deque()
        share = self._aloof or bool(self._pool)
        try:
            while tally.fights < fights:
                while given < fights and len(under_way) < (self._processes + 1 if share else 1):
                    numbers = range(given + 1, min(given + size, fights) + 1)
                    given += len(numbers)
                    under_way.append(self._start(matchup, seed, numbers, None if share else memory))
                batch, seconds = under_way.popleft().result()
                tally.add(batch)
                each = max(seconds / batch.fights, 1e-6)
                size = max(1, min(4 * size, int(BATCH_SECONDS / each)))
                # The first fights are slow, and no guide to the rest.
                long = tally.fights > 50 and each * (fights - given) > WORTH_SHARING_SECONDS
                share = share or (long and self._processes > 1)
                yield tally
        finally:
            for future in under_way:
                future.cancel()

    def _start(
        self, matchup: Matchup, seed: int, numbers: range, here: Memory | None
    ) -> Future[Batch]:
        if here:
            done = Future[Batch]()
            done.set_result(_timed(matchup, seed, numbers, here))
            return done
        # Spawned, since a fork would copy a server's sockets and its threads' locks.
        self._pool = self._pool or ProcessPoolExecutor(
            self._processes, multiprocessing.get_context("spawn"), _settle_in
        )
        with _deaf_to_ctrl_c():
            return self._pool.submit(_timed, matchup, seed, numbers)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process that starts meanwhile inherits this, and so prints no traceback as it loads."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _timed(matchup: Matchup, seed: int, numbers: range, memory: Memory | None = None) -> Batch:
    began = perf_counter()
    return play(matchup, seed, numbers, memory or _memory_of(matchup)), perf_counter() - began


@lru_cache(maxsize=3)
def _memory_of(matchup: Matchup) -> Memory:
    return Memory()


def _settle_in() -> None:
    """Give way to the tables, leave Ctrl-C to the parent, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
