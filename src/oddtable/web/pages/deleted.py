"""Deleting a table, taking that back, and erasing one for good. A GET asks, and a POST does it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from oddtable.engine.audience import GM
from oddtable.errors import NotYours
from oddtable.web import deleting, keys
from oddtable.web.pages.access import is_host, page, require_host


@page
def delete(request: HttpRequest, table_id: str) -> HttpResponse:
    _require_gm_or_host(request, table_id)
    table = deleting.find(table_id)
    if request.method == "POST":
        deleting.delete(table_id)
        return redirect("/#deleted")
    back = f"/t/{table_id}/" if "from-table" in request.GET else "/"
    return render(request, "delete.html", {"title": table.name, "table": table, "back": back})


@require_POST
@page
def bring_back(request: HttpRequest, table_id: str) -> HttpResponse:
    _require_gm_or_host(request, table_id)
    deleting.bring_back(table_id)
    return redirect("/")


@page
def erase(request: HttpRequest, table_id: str) -> HttpResponse:
    require_host(request)
    table = deleting.find(table_id)
    if request.method == "POST":
        deleting.erase(table_id)
        return redirect("/")
    return render(request, "erase.html", {"title": table.name, "table": table})


def _require_gm_or_host(request: HttpRequest, table_id: str) -> None:
    gm = keys.seats_of_cookies(request.COOKIES).get(table_id) == GM
    if not (gm or is_host(request)):
        raise NotYours("Only the table's GM or the host can do that.")
