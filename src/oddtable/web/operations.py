"""A route of the API is declared once. Its address, its checks and its OpenAPI come from that."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.views.decorators.csrf import csrf_exempt

from oddtable.engine.audience import GM
from oddtable.errors import NotYours, Refusal
from oddtable.web import keys, protocol, store
from oddtable.web.protocol import bearer_key, bearer_seat, read_body

F = TypeVar("F", bound=Callable[..., object])
Key = Literal["host", "join", "seat", "gm", ""]


@dataclass(frozen=True)
class Call:
    """A request whose key has been checked."""

    request: HttpRequest
    table: str
    seat: str  # empty unless a seat's key opened it


@dataclass(frozen=True, kw_only=True)
class Operation:
    method: str
    path: str
    key: Key
    name: str
    about: str
    answer: Any  # its shape, or that of each event
    body: Any = None  # the shape of a body that is read for the function
    file_in: Any = None  # the shape of one that the function reads for itself
    query: Mapping[str, Any] = field(default_factory=dict)
    headers: Mapping[str, Any] = field(default_factory=dict)
    stream: bool = False

    @property
    def parts(self) -> list[str]:
        return re.findall(r"{(\w+)}", self.path)


Handlers = dict[str, tuple[Operation, Callable[..., object]]]  # by method


class Operations:
    def __init__(self) -> None:
        self._all: list[Operation] = []
        self._by_path: dict[str, Handlers] = defaultdict(dict)

    def __iter__(self) -> Iterator[Operation]:
        return iter(self._all)

    def add(self, request_line: str, key: Key, **more: Any) -> Callable[[F], F]:
        """Declare a route, such as `GET /api/tables/{table}`.

        Its function takes a `Call`, the path's parts after the table, and perhaps a `body`. The
        annotations give the shapes, and the docstring describes it.
        """
        method, address = request_line.split()

        def declare(function: F) -> F:
            shapes = function.__annotations__
            operation = Operation(
                method=method,
                path=address,
                key=key,
                name=function.__name__,
                about=function.__doc__ or "",
                **{"body": shapes.get("body"), "answer": shapes["return"], **more},
            )
            self._all.append(operation)
            self._by_path[address][method] = operation, function
            return function

        return declare

    def add_stream(self, address: str, key: Key, **more: Any) -> None:
        """Describe one of `streams.ROUTES`, which the gateway serves without Django."""
        self._all.append(Operation(method="GET", path=address, key=key, stream=True, **more))

    def urlpatterns(self) -> list[URLPattern]:
        """In the order declared, so a fixed address must come before a pattern that fits it."""
        return [path(_for_django(at), _view(handlers)) for at, handlers in self._by_path.items()]


def _for_django(address: str) -> str:
    # An action's name has dots in it.
    return re.sub(r"{(\w+)}", r"<slug:\1>", address[1:].replace("{action}", "<str:action>"))


def _view(handlers: Handlers) -> Callable[..., HttpResponse]:
    # No cookie opens the API, so there is no request for another site to forge.
    @csrf_exempt
    def view(request: HttpRequest, table: str = "", **given: Any) -> HttpResponse:
        method = "GET" if request.method == "HEAD" else request.method
        if method not in handlers:
            return protocol.wrong_method(*handlers)
        operation, function = handlers[method]
        try:
            call = Call(request, table, _admit(request, operation.key, table))
            if operation.body:
                given["body"] = read_body(request, operation.body)
            reply = function(call, **given)
            return reply if isinstance(reply, HttpResponse) else protocol.answer(reply)
        except Refusal as refusal:
            return protocol.refuse(refusal)
        except SuspiciousOperation:
            return protocol.error("The query has too many fields.", 400)

    return view


def _admit(request: HttpRequest, key: Key, table: str) -> str:
    if key == "host" and not keys.is_host_key(bearer_key(request)):
        raise NotYours("That is not the host key.")
    if key == "join" and not keys.is_join_key(table, bearer_key(request)):
        store.load(table)  # a table that is not there is the likelier mistake to report
        raise NotYours("That is not this table's join key. The GM may have replaced it.")
    seat = bearer_seat(request, table) if key in ("seat", "gm") else ""
    if key == "gm" and seat != GM:
        raise NotYours("Only the GM can do that, since the answer holds secrets.")
    return seat
