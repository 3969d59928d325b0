"""Drops a client that has stopped reading, which uvicorn would wait on for ever."""

import asyncio

from uvicorn.protocols.http.h11_impl import H11Protocol

from oddtable.web import limits


class Connection(H11Protocol):
    """Until then it costs one full buffer: its stream waits, and no other waits for that."""

    _deadline: asyncio.TimerHandle | None = None

    def pause_writing(self) -> None:
        super().pause_writing()
        self._wait()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._stop_waiting()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._stop_waiting()

    def _wait(self) -> None:
        unsent = self.transport.get_write_buffer_size()
        self._deadline = self.loop.call_later(limits.STALLED_SECONDS, self._look, unsent)

    def _look(self, unsent_before: int) -> None:
        if self.transport.get_write_buffer_size() < unsent_before:
            self._wait()  # slow, but reading
        else:
            self.transport.abort()

    def _stop_waiting(self) -> None:
        if self._deadline:
            self._deadline.cancel()
