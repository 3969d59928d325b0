"""Keeps several processes serving, and replaces any that dies.

Each holds one end of a pipe. It writes to say that it serves, and stops when the other end
closes, so no worker outlives its supervisor, however that ends.
"""

import logging
import multiprocessing
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait

from oddtable.errors import Refusal

# Given what to call once it serves, and a function that returns when it is to stop.
Work = Callable[[Callable[[], None], Callable[[], None]], None]

_SECONDS_TO_STOP = 10
_SECONDS_BETWEEN_STARTS = 1  # of one that keeps dying


def supervise(work: Work, count: int, ready: Callable[[], None]) -> None:
    """Until Ctrl-C or SIGTERM. `work` must pickle."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    workers: list[_Worker] = []
    try:
        workers.extend(_Worker(work) for _ in range(count))
        if not all(each.comes_up() for each in workers):
            raise Refusal("A worker could not start. Its error is above.")
        ready()
        while True:
            ended = wait([each.process.sentinel for each in workers])
            for place, worker in enumerate(workers):
                if worker.process.sentinel in ended:
                    worker.bury()
                    workers[place] = _Worker(work)
    finally:
        for worker in workers:
            worker.pipe.close()
        for worker in workers:
            worker.process.join(_SECONDS_TO_STOP)
            worker.process.kill()


class _Worker:
    def __init__(self, work: Work) -> None:
        # Not forked, which would share the supervisor's threads' locks and its connections.
        context = multiprocessing.get_context("spawn")
        self.pipe, its_end = context.Pipe()
        self.process = context.Process(target=_run, args=(work, its_end), name="worker")
        self.process.start()
        its_end.close()
        self._started = time.monotonic()

    def comes_up(self) -> bool:
        with suppress(EOFError, OSError):
            return bool(self.pipe.recv())
        return False

    def bury(self) -> None:
        self.process.join()
        self.pipe.close()
        logging.getLogger(__name__).error(
            "Worker %s ended with code %s. Starting another.",
            self.process.pid,
            self.process.exitcode,
        )
        time.sleep(max(0, self._started + _SECONDS_BETWEEN_STARTS - time.monotonic()))


def _run(work: Work, pipe: Connection) -> None:
    def ready() -> None:
        with suppress(OSError):
            pipe.send(True)

    def until_dismissed() -> None:
        with suppress(EOFError, OSError):
            pipe.recv()

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a terminal sends it to the supervisor too
    work(ready, until_dismissed)
    for child in multiprocessing.active_children():  # or leaving would wait for an idle pool
        child.terminate()
