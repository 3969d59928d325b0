"""The Big screen: a page for a TV. Its key opens no seat, so it can take no action."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string

from oddtable.errors import NotYours
from oddtable.games import game_named
from oddtable.table import views
from oddtable.table.records import Entry, Table
from oddtable.table.seats import ONLOOKER, with_onlooker
from oddtable.table.stories import Stories
from oddtable.web import addresses, keys, protocol, store
from oddtable.web.pages.access import Visit, page, seated
from oddtable.web.pages.fragments import watched
from oddtable.web.pages.stream import LATEST_ENTRIES

PANELS = ("heading", "stage", "roll", "invitation", "pause")


@page
def show(request: HttpRequest, table_id: str, key: str) -> HttpResponse:
    table = store.load(table_id)
    if not keys.is_screen_key(table_id, key):
        raise NotYours("This Big screen link has been replaced. Ask the GM for the new one.")
    context = {"title": table.name, "game": game_named(table.game), "panels": panels(table_id)}
    return render(request, "screen.html", context)


@seated
def launch(visit: Visit) -> HttpResponse:
    """A lasting address for the GM's button, whichever link is the current one."""
    visit.require_gm()
    return redirect(_path(visit.table_id))


@seated
def controls(visit: Visit) -> HttpResponse:
    """Its link. A POST replaces that, or hides or shows the join link's QR code."""
    visit.require_gm()
    if visit.request.method == "POST":
        asked = protocol.read_body(visit.request, dict[str, bool])
        if asked.get("replace"):
            keys.replace_screen_key(visit.table_id)
        if "invites" in asked:
            keys.let_screen_invite(visit.table_id, asked["invites"])
    return visit.render(
        "dialogs/screen.html",
        link=addresses.base_url() + _path(visit.table_id),
        reachable=addresses.reaches_phones(),
        invites=keys.join_key_for_screen(visit.table_id) is not None,
    )


def panels(table_id: str) -> dict[str, str]:
    key = keys.join_key_for_screen(table_id)
    join_link = f"{addresses.base_url()}/t/{table_id}/join/{key}" if key else ""
    entries = store.latest_entries(table_id, LATEST_ENTRIES)
    return render_panels(store.load(table_id), entries, join_link)


def render_panels(table: Table, entries: list[Entry], join_link: str) -> dict[str, str]:
    stories = [each for each in Stories(entries).told_to(ONLOOKER) if not each.undone]
    rolls = (each for each in stories if any(entry.throws for entry in each.entries))
    context = {
        "game": game_named(table.game),
        "view": watched(views.table_view(with_onlooker(table), ONLOOKER)),
        "stories": stories,
        "roll": next(rolls, None),
        "join_link": join_link,
    }
    return {name: render_to_string(f"screen/{name}.html", context) for name in PANELS}


def _path(table_id: str) -> str:
    return f"/t/{table_id}/screen/{keys.screen_key(table_id)}/"
