"""Downloading and importing: a character at a table, and a whole table on the home page."""

import secrets
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from oddtable.engine.audience import GM, Viewer
from oddtable.errors import BadInput, NotYours, Refusal
from oddtable.exchange import sheets, tables
from oddtable.exchange.documents import OtherKind, parse, shaped
from oddtable.exchange.imports import read_arrivals
from oddtable.table import formats
from oddtable.table.arrivals import MOST_AT_ONCE, Arrival, opened
from oddtable.table.sitting import sheets_of
from oddtable.web import keys, transfer
from oddtable.web.pages import lobby
from oddtable.web.pages.access import Visit, is_host, page, remember, seated

MOST_TICKED = 6  # more than these is a whole bestiary, to pick from
ELSEWHERE = {
    tables.KIND: "The host imports a table on the home page.",
    sheets.KIND: "To import a character, open a table and tap More, then Import and export.",
}


@seated
def files(visit: Visit) -> HttpResponse:
    return _files(visit)


@seated
def export_table(visit: Visit) -> HttpResponse:
    visit.require_gm()
    return transfer.export_table(visit.table_id).as_download()


@seated
def export_character(visit: Visit, id: str) -> HttpResponse:
    return transfer.export_character(visit.table, visit.seat, id).as_download()


@seated
def import_characters(visit: Visit) -> HttpResponse:
    """Sent a file, it shows who is in it. Sent those that were ticked there, it brings them in."""
    request = visit.request
    if request.method != "POST":
        return redirect(f"/t/{visit.table_id}/files")
    try:
        if "once" not in request.POST:
            return _preview(visit, _upload(request))
        ticked = request.POST.getlist("arrival")
        if not ticked:
            raise BadInput("Nobody was ticked, so nobody was imported.")
        arrivals = [shaped(parse(each.encode()), Arrival) for each in ticked]
        foes = request.POST.get("foes", "table")
        transfer.bring_in(visit.table_id, visit.seat, arrivals, request.POST["once"], foes)
    except Refusal as refusal:
        return _files(visit, _explained(refusal))
    return redirect(f"/t/{visit.table_id}/")


@require_POST
@page
def import_table(request: HttpRequest) -> HttpResponse:
    if not is_host(request):
        raise NotYours("Only the host can do that. Open the host link that oddtable printed.")
    try:
        table = transfer.import_table(tables.read_table(_upload(request)))
    except BadInput as problem:
        return lobby.home(request, f"{_explained(problem)} Nothing has changed.")
    response = redirect(f"/t/{table.id}/files?imported")
    return remember(response, keys.seat_cookie_name(table.id), table.gm_key)


def _explained(refusal: Refusal) -> str:
    found = refusal.found if isinstance(refusal, OtherKind) else ""
    return f"{refusal} {ELSEWHERE.get(found, '')}".rstrip()


def _files(visit: Visit, problem: str = "") -> HttpResponse:
    viewer = Viewer(visit.seat)
    response = visit.render(
        "transfer/files.html",
        title="Import and export",
        table=visit.table,
        sheets=[each for each in sheets_of(visit.table).values() if viewer.holds(each)],
        players=[seat.name for seat in visit.table.seats.values() if seat.id != GM],
        imported=visit.seat == GM and "imported" in visit.request.GET,
        problem=problem,
    )
    response.status_code = 400 if problem else 200
    return response


def _preview(visit: Visit, data: bytes) -> HttpResponse:
    found = read_arrivals(data, visit.game, gm=visit.seat == GM)
    return visit.render(
        "transfer/preview.html",
        title="Import",
        found=found,
        cards=[_card(visit, each) for each in found.arrivals],
        party=[each.name for each in sheets_of(visit.table).values()],
        ticked=len(found.arrivals) <= MOST_TICKED,
        most=MOST_AT_ONCE,
        once=secrets.token_hex(12),  # so that a second tap, or a reload, imports nobody twice
    )


def _card(visit: Visit, arrival: Arrival) -> dict[str, Any]:
    record, _ = opened(visit.game, arrival)
    return {
        "arrival": arrival,
        "value": formats.dump(arrival),
        "numbers": visit.game.portable.summary(record),
        "items": [item.name for item in record.items.values()],
    }


def _upload(request: HttpRequest) -> bytes:
    if (file := request.FILES.get("file")) is None:
        raise BadInput("Choose a file first.")
    data: bytes = file.read()
    return data
