"""The live panels of a table's page. The first page and its stream render the same ones."""

from collections.abc import Sequence

from django.template.loader import render_to_string

from oddtable.games import game_named
from oddtable.table import views
from oddtable.table.records import Entry, Table
from oddtable.web import store
from oddtable.web.pages.fragments import watched

PANELS = ("heading", "pause", "dock", "table", "sheets", "stories")
LATEST_ENTRIES = 120
LATEST_STORIES = 15


def panels(table_id: str, seat: str) -> dict[str, str]:
    table = store.load(table_id)
    return render_panels(table, store.latest_entries(table_id, LATEST_ENTRIES), seat)


def render_panels(table: Table, entries: Sequence[Entry], seat: str) -> dict[str, str]:
    view = views.table_view(table, seat)
    stories = views.stories(entries, seat, LATEST_STORIES)
    context = {
        "game": game_named(table.game),
        "view": watched(view),
        "stories": stories,
        "with_the_gm": views.with_the_gm(table, view, stories),
    }
    return {name: render_to_string(f"panels/{name}.html", context) for name in PANELS}
