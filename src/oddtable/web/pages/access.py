"""Who a browser is, by its cookies, and what it is shown when it is nobody."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, ParamSpec
from urllib.parse import unquote

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from oddtable.engine.audience import GM
from oddtable.engine.game import Game
from oddtable.errors import NotYours, Refusal
from oddtable.games import game_named
from oddtable.table.records import Table
from oddtable.web import keys, protocol, store
from oddtable.web.models import TableDeleted

P = ParamSpec("P")
HOST_COOKIE = "host"
A_YEAR = 365 * 24 * 3600
SECONDS_BETWEEN_LOOKS = 10  # for a deleted table, which may be brought back
NO_SEAT = "This browser has no seat at this table. Ask the GM for the join link."


@dataclass(frozen=True)
class Visit:
    """A request from someone with a seat."""

    request: HttpRequest
    table_id: str
    seat: str
    table: Table

    @property
    def game(self) -> Game[Any]:
        return game_named(self.table.game)

    def require_gm(self) -> None:
        if self.seat != GM:
            raise NotYours("Only the GM can do that.")

    def render(self, template: str | list[str], **context: object) -> HttpResponse:
        shared = {
            "table_id": self.table_id,
            "game": self.game,
            "gm": self.seat == GM,
            "paused": self.table.pause,
        }
        return render(self.request, template, shared | context)


def remember(response: HttpResponse, name: str, key: str) -> HttpResponse:
    response.set_cookie(name, key, max_age=A_YEAR, httponly=True, samesite="Lax")
    return response


def is_host(request: HttpRequest) -> bool:
    return keys.is_host_key(unquote(request.COOKIES.get(HOST_COOKIE, "")))


def require_host(request: HttpRequest) -> None:
    if not is_host(request):
        raise NotYours("Only the host can do that. Open the host link that oddtable printed.")


def page(
    view: Callable[Concatenate[HttpRequest, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    """Shows a refusal as a page, or as JSON to the pages' own script."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **named: P.kwargs) -> HttpResponse:
        try:
            return view(request, *args, **named)
        except Refusal as refusal:
            return refuse(request, refusal)

    return guarded


def seat_of(request: HttpRequest, table_id: str) -> str:
    if seat := keys.seat_of_cookies(request.COOKIES, table_id):
        return seat
    store.load(table_id)  # a table that is not there is the likelier mistake to report
    raise NotYours(NO_SEAT)


def seated(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @page
    def with_seat(request: HttpRequest, /, table_id: str, **named: object) -> HttpResponse:
        seat, table = seat_of(request, table_id), store.load(table_id)
        if seat not in table.seats:
            raise NotYours(NO_SEAT)
        return view(Visit(request, table_id, seat, table), **named)

    return with_seat


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refuse(request, NotYours("This page has expired. Allow cookies, and reload it."))


def refuse(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    as_json = protocol.refuse(refusal)
    if "X-CSRFToken" in request.headers:
        return as_json
    if isinstance(refusal, TableDeleted):
        gone = render(request, "gone.html", {"reason": str(refusal)}, status=as_json.status_code)
        gone["Refresh"] = SECONDS_BETWEEN_LOOKS
        return gone
    return render(request, "refused.html", {"reason": str(refusal)}, status=as_json.status_code)
