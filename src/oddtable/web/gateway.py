"""The ASGI application: checks the host, serves the streams, and hands the rest to Django.

Django's own ASGI handler starts a thread and a database connection for each request, keeps them
for as long as a stream lasts, and accepts a body of any size before it looks at the limit.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterable
from contextlib import aclosing
from functools import partial
from io import BytesIO
from typing import Any
from weakref import WeakValueDictionary

from django.core.exceptions import SuspiciousOperation
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.http import HttpRequest, HttpResponse

from oddtable.errors import Refusal
from oddtable.web import addresses, forecasts, keys, limits, outages, postgres, protocol, streams
from oddtable.web.database import REQUEST_THREADS, WRITER_THREAD
from oddtable.web.pages.access import is_host
from oddtable.web.traffic import Asker, TooMany, Traffic

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

_STREAM_HEADERS = {
    "Content-Type": "text/event-stream; charset=utf-8",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "X-Accel-Buffering": "no",  # or a proxy in front would hold events back
}
_LOCKS_A_TABLE = re.compile(
    r"/(?:api/tables|t)/([\w-]+)/(?:actions|act|seats|run|(?:join|move)/.+)"
)


class Gateway:
    def __init__(self) -> None:
        self._django = BaseHandler()
        self._django.load_middleware()
        self._traffic = Traffic()
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        asker = Asker.of(scope)
        try:
            self._traffic.admit(asker)
            reply = await self._answer(scope, receive)
            if isinstance(reply, streams.Feed):
                with self._traffic.streaming(asker):
                    await _send_stream(reply, receive, send)
                return
        except TooMany as refusal:
            reply = protocol.refuse(refusal)
        if reply:
            reply.setdefault("X-Content-Type-Options", "nosniff")
            cookies = [("Set-Cookie", each.OutputString()) for each in reply.cookies.values()]
            await _start(send, reply.status_code, [*reply.items(), *cookies])
            await send({"type": "http.response.body", "body": reply.content})

    async def _answer(self, scope: Message, receive: Receive) -> HttpResponse | streams.Feed | None:
        largest = limits.largest_body(scope["method"], scope["path"], partial(_from_host, scope))
        try:
            if (body := await _read_body(receive, largest)) is None:
                return None
        except TimeoutError:
            return protocol.error("The body stopped coming before its end.", 408)
        if scope["method"] != "POST" or not (found := _LOCKS_A_TABLE.fullmatch(scope["path"])):
            return await REQUEST_THREADS.run(self._reply, scope, body, largest)
        # A table's writers queue here, or one busy table would have every thread waiting.
        async with self._queues.setdefault(found[1], asyncio.Lock()):
            threads = REQUEST_THREADS if postgres.in_use() else WRITER_THREAD
            return await threads.run(self._reply, scope, body, largest)

    def _reply(self, scope: Message, body: bytes, largest: int) -> HttpResponse | streams.Feed:
        try:
            request = ASGIRequest(scope, BytesIO(body))
            # Whatever it claims: some charsets can spell a lone surrogate. This reads the query.
            request.encoding = "utf-8"
        except (ValueError, LookupError):
            return protocol.error("The request's address or headers are malformed.", 400)
        except SuspiciousOperation:
            return protocol.error("The query has too many fields.", 400)
        if not addresses.is_allowed(request.headers.get("Host", "")):
            return protocol.error(
                "This server does not go by that name. Use the address that it printed,"
                " or add the name to ODDTABLE_ALLOWED_HOSTS.",
                400,
            )
        if len(body) > largest:
            return protocol.error(f"A body may be {largest:,} bytes long at most.", 413)
        if stream := _open_stream(request):
            return stream
        response = self._django.get_response(request)
        if not isinstance(response, HttpResponse):
            raise TypeError("A view must not stream: add a route to `streams` instead.")
        if response.status_code not in (204, 304):
            response["Content-Length"] = len(response.content)
        response.close()
        return response


def _open_stream(request: HttpRequest) -> HttpResponse | streams.Feed | None:
    for route, stream in (streams.ROUTES | forecasts.ROUTES).items():
        if found := route.fullmatch(request.path):
            if request.method != "GET":
                return protocol.wrong_method("GET")
            try:
                return stream(request, *found.groups())
            except Refusal as refusal:
                return protocol.refuse(refusal)
            except outages.OUTAGES as error:
                return protocol.refuse(outages.report(error))
    return None


def _from_host(scope: Message) -> bool:
    try:
        request = ASGIRequest(scope, BytesIO())
        return is_host(request) or keys.is_host_key(protocol.bearer_key(request))
    except (ValueError, LookupError, Refusal):
        return False


async def _read_body(receive: Receive, largest: int) -> bytes | None:
    """Stops just past the limit. None if the client left before it had sent everything."""
    body = BytesIO()  # which hands its bytes over without a copy
    while True:
        async with asyncio.timeout(limits.SILENT_SECONDS):
            message = await receive()
        if message["type"] != "http.request":
            return None
        body.write(message["body"])
        if body.tell() > largest or not message["more_body"]:
            return body.getvalue()


async def _send_stream(stream: streams.Feed, receive: Receive, send: Send) -> None:
    async def talk() -> None:
        await _start(send, 200, _STREAM_HEADERS.items())
        async with aclosing(stream.messages()) as messages:
            async for text in messages:
                await send({"type": "http.response.body", "body": text.encode(), "more_body": True})
                del text  # which may be a whole page, while the next may be long in coming
        await send({"type": "http.response.body"})

    async with asyncio.TaskGroup() as tasks:
        talking = tasks.create_task(talk())
        await receive()  # returns when the client leaves, or the answer is complete
        talking.cancel()


async def _start(send: Send, status: int, headers: Iterable[tuple[str, str]]) -> None:
    encoded = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers]
    await send({"type": "http.response.start", "status": status, "headers": encoded})
