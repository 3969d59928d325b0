"""Starts and stops the server."""

import errno
import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from threading import Thread

import uvicorn

from oddtable.errors import BadInput, Refusal
from oddtable.web import database, folder, opening, postgres, settings
from oddtable.web.connections import Connection
from oddtable.web.garbage import Sweeper
from oddtable.web.hub import HUB
from oddtable.web.settings import Hosting
from oddtable.web.workers import supervise


class CannotServe(Refusal):
    """The machine, not the command, is what stands in the way."""


def serve(
    host: str, port: int, data: Path, hosting: Hosting, workers: int, ready: Callable[[], None]
) -> None:
    """Serve until interrupted. `ready` is called once requests are being answered."""
    if workers > 1 and not hosting.database:
        raise BadInput(
            "Several workers need PostgreSQL, to tell each other of changes."
            " Add --database, or leave out --workers."
        )
    with _listen(host, port) as listener, suppress(KeyboardInterrupt), ExitStack() as held:
        configure = partial(settings.configure, data, host, listener.getsockname()[1], hosting)
        configure()
        from oddtable.web import chores  # its models need Django set up

        with opening.plain_errors(data, hosting.database):
            if not hosting.database:
                folder.prepare(data)
                held.enter_context(folder.claimed(data))
            opening.upgrade()
            chores.start()
        if workers == 1:
            _Server(ready).run([listener])
        else:
            supervise(partial(_work, listener, configure, settings.keys_in_use()), workers, ready)


def _work(
    listener: socket.socket,
    configure: Callable[[], None],
    keys: tuple[str, str],
    ready: Callable[[], None],
    until_dismissed: Callable[[], None],
) -> None:
    """A worker's life. It is handed the keys, so that it can start while the database is away."""
    configure()
    settings.use_keys(*keys)
    server = _Server(ready)

    def stop_when_dismissed() -> None:
        until_dismissed()
        server.should_exit = True

    Thread(target=stop_when_dismissed, daemon=True).start()
    server.run([listener])


class _Server(uvicorn.Server):
    def __init__(self, ready: Callable[[], None]) -> None:
        from oddtable.web.gateway import Gateway  # its models need Django set up

        config = uvicorn.Config(
            Gateway(),
            interface="asgi3",
            http=Connection,
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,  # links carry keys
            server_header=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)
        self._ready = ready
        # A thread gives way at every query and send. By default it then waits 5 ms for its turn.
        sys.setswitchinterval(0.002)
        self._sweeper, self._knock = Sweeper(), folder.last_knock(settings.data_folder())
        if postgres.in_use():
            postgres.listen(HUB.wake, HUB.wake_all)
        else:
            Thread(target=database.keep_checkpointing, name="checkpoints", daemon=True).start()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._ready()

    async def on_tick(self, counter: int) -> bool:
        if not counter % 10:  # each second
            self._sweeper.look(self.server_state.total_requests)
            if not postgres.in_use():
                self._answer_knocks()
        return await super().on_tick(counter)

    def _answer_knocks(self) -> None:
        if (knock := folder.last_knock(settings.data_folder())) != self._knock:
            self._knock = knock
            HUB.wake_all()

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
