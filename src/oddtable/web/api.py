"""The HTTP API. Its routes and fields are public: see docs/http-api.md. Events are in `streams`."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, HttpResponse
from django.urls import path, re_path
from django.views.decorators.csrf import csrf_exempt
from msgspec import Struct, structs

from oddtable.engine.audience import GM
from oddtable.errors import NotYours, Refusal
from oddtable.exchange.tables import read_table
from oddtable.table.views import table_view
from oddtable.web import database, keys, protocol, store, transfer
from oddtable.web.protocol import bearer_key, bearer_seat, read_body, read_seq


class NewTable(Struct, forbid_unknown_fields=True):
    game: str
    name: str


class NewSeat(Struct, forbid_unknown_fields=True):
    name: str


class NewAction(Struct, forbid_unknown_fields=True):
    id: str
    action: str
    args: dict[str, Any] = {}
    insist: bool = False


def health(request: HttpRequest) -> object:
    database.ping()
    return {"ok": True}


def list_tables(request: HttpRequest) -> object:
    _check_host(request)
    return {"tables": [table._asdict() for table in store.list_tables()]}


def create_table(request: HttpRequest) -> object:
    _check_host(request)
    body = read_body(request, NewTable)
    return store.create_table(body.game, body.name)._asdict()


def join(request: HttpRequest, table_id: str) -> object:
    if not keys.is_join_key(table_id, bearer_key(request)):
        store.load(table_id)  # a table that is not there is the likelier mistake to report
        raise NotYours("That is not this table's join key. The GM may have replaced it.")
    seat, key = store.join(table_id, read_body(request, NewSeat).name)
    return {"key": key, "seat": seat}


def view(request: HttpRequest, table_id: str) -> object:
    seat = bearer_seat(request, table_id)
    table = store.load(table_id)
    if seat not in table.seats:
        raise NotYours("You no longer have a seat at this table.")
    return {"id": table_id, **structs.asdict(table_view(table, seat))}


def act(request: HttpRequest, table_id: str) -> object:
    seat, body = bearer_seat(request, table_id), read_body(request, NewAction)
    return store.act(table_id, seat, body.action, body.args, request_id=body.id, insist=body.insist)


def log(request: HttpRequest, table_id: str) -> object:
    seat = bearer_seat(request, table_id)
    page = store.page_after(table_id, seat, read_seq(request.GET.get("after", "0"), "after"))
    return {"entries": page.entries, "more": page.more}


def export_table(request: HttpRequest, table_id: str) -> object:
    if bearer_seat(request, table_id) != GM:
        raise NotYours("Only the GM can export the table, since the file holds every secret.")
    return transfer.export_table(table_id).as_download()


def import_table(request: HttpRequest) -> object:
    _check_host(request)
    return transfer.import_table(read_table(request.body))._asdict()


def export_character(request: HttpRequest, table_id: str, id: str) -> object:
    seat = bearer_seat(request, table_id)
    return transfer.export_character(store.load(table_id), seat, id).as_download()


def import_characters(request: HttpRequest, table_id: str) -> object:
    return transfer.import_characters(table_id, bearer_seat(request, table_id), request.body)


@csrf_exempt
def no_route(request: HttpRequest) -> HttpResponse:
    return protocol.error("The API has no such address.", 404)


def _check_host(request: HttpRequest) -> None:
    if not keys.is_host_key(bearer_key(request)):
        raise NotYours("That is not the host key.")


def _route(**by_method: Callable[..., object]) -> Callable[..., HttpResponse]:
    # No cookie opens the API, so there is no request for another site to forge.
    @csrf_exempt
    def route(request: HttpRequest, **captured: str) -> HttpResponse:
        method = "GET" if request.method == "HEAD" else request.method
        if method not in by_method:
            return protocol.wrong_method(*by_method)
        try:
            reply = by_method[method](request, **captured)
            return reply if isinstance(reply, HttpResponse) else protocol.answer(reply)
        except Refusal as refusal:
            return protocol.refuse(refusal)
        except SuspiciousOperation:
            return protocol.error("The query has too many fields.", 400)

    return route


urlpatterns = [
    path("healthz", _route(GET=health)),
    path("api/tables", _route(GET=list_tables, POST=create_table)),
    path("api/tables/import", _route(POST=import_table)),
    path("api/tables/<slug:table_id>", _route(GET=view)),
    path("api/tables/<slug:table_id>/seats", _route(POST=join)),
    path("api/tables/<slug:table_id>/actions", _route(POST=act)),
    path("api/tables/<slug:table_id>/log", _route(GET=log)),
    path("api/tables/<slug:table_id>/export", _route(GET=export_table)),
    path("api/tables/<slug:table_id>/characters/import", _route(POST=import_characters)),
    path("api/tables/<slug:table_id>/characters/<slug:id>/export", _route(GET=export_character)),
    re_path(r"^api(?:/|$)", no_route),
]
