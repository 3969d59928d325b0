"""Starts and stops the server."""

import errno
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn
from django.db import DatabaseError

from oddtable.errors import Refusal
from oddtable.web import database, folder, settings
from oddtable.web.hub import HUB


class CannotServe(Refusal):
    """The machine, not the command, is what stands in the way."""


def serve(host: str, port: int, data: Path, ready: Callable[[], None]) -> None:
    """Serve until interrupted. `ready` is called once requests are being answered."""
    with _listen(host, port) as listener, suppress(KeyboardInterrupt):
        _open_data(data, host, listener.getsockname()[1])
        from oddtable.web.gateway import Gateway  # its models need Django set up

        config = uvicorn.Config(
            Gateway(),
            interface="asgi3",
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,  # links carry keys
            server_header=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=1,
        )
        _Server(config, ready).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._ready = ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        HUB.close()  # uvicorn waits for every open stream
        await super().shutdown(sockets)
        await database.REQUEST_THREADS.run(database.checkpoint)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host, port), family=family, dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6()
        )
    except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CannotServe(
                f"Port {port} is already in use. If oddtable is not running already,"
                " choose another with --port."
            ) from None
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise CannotServe(
            f"Cannot listen on {host!r}, port {port}: {reason}. Check --host and --port."
        ) from None
    # Connections inherit this. Without it, each small answer waits about 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _open_data(data: Path, host: str, port: int) -> None:
    try:
        folder.prepare(data)
        settings.configure(data, host, port)
        database.migrate()
    except (OSError, DatabaseError) as error:
        reason = getattr(error, "strerror", error)
        if isinstance(error, FileExistsError):
            reason = "it is not a folder"
        raise CannotServe(
            f"Cannot keep tables in {data}: {reason}. Choose another folder with --data."
        ) from None
