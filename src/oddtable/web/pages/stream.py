"""The live panels of a table's page. The first page and its stream render the same ones."""

from django.template.loader import render_to_string

from oddtable.games import game_named
from oddtable.table import views
from oddtable.web import store

PANELS = ("heading", "dock", "table", "sheets", "stories")
LATEST_ENTRIES = 120
LATEST_STORIES = 15


def panels(table_id: str, seat: str, query: dict[str, str] | None = None) -> dict[str, str]:
    table = store.load(table_id)
    context = {
        "table_id": table_id,
        "game": game_named(table.game),
        "view": views.table_view(table, seat),
        "stories": views.stories(store.latest_entries(table_id, LATEST_ENTRIES), seat)[
            :LATEST_STORIES
        ],
    }
    return {name: render_to_string(f"panels/{name}.html", context) for name in PANELS}
