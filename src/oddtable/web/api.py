"""The HTTP API. Its routes and fields are public: see docs/http-api.md."""

from functools import cache
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.urls import re_path
from django.views.decorators.csrf import csrf_exempt

from oddtable.errors import BadInput, NotYours
from oddtable.exchange.tables import read_table
from oddtable.table import menu
from oddtable.table.records import Table
from oddtable.table.views import EntryView, table_view
from oddtable.web import api_shapes as shapes
from oddtable.web import database, openapi, protocol, store, transfer
from oddtable.web.api_shapes import NewAction as NewAction
from oddtable.web.operations import Call, Operations
from oddtable.web.protocol import bearer_key, read_seq

API = Operations()
_TABLE = "/api/tables/{table}"


@API.add("GET /healthz", "")
def health(call: Call) -> shapes.Health:
    """Check that the server can reach its database."""
    database.ping()
    return shapes.Health(ok=True)


@API.add("GET /api/openapi.json", "")
def describe_api(call: Call) -> dict[str, Any]:
    """Get this document."""
    return _document()


@API.add("GET /api/tables", "host")
def list_tables(call: Call) -> shapes.TableList:
    """List the tables, the last played first."""
    return shapes.TableList([shapes.ListedTable(*table) for table in store.list_tables()])


@API.add("POST /api/tables", "host")
def create_table(call: Call, body: shapes.NewTable) -> shapes.TableKeys:
    """Start a table."""
    return shapes.TableKeys(*store.create_table(body.game, body.name))


@API.add("POST /api/tables/import", "host", file_in=shapes.TableFile)
def import_table(call: Call) -> shapes.TableKeys:
    """Import an exported table, as a new one."""
    return shapes.TableKeys(*transfer.import_table(read_table(call.request.body)))


@API.add(f"GET {_TABLE}", "seat")
def view_table(call: Call) -> shapes.SeenTable:
    """See the table as this seat may."""
    view = table_view(_seated_at(call), call.seat)
    return shapes.SeenTable(id=call.table, **msgspec.structs.asdict(view))


@API.add(f"POST {_TABLE}/seats", "join")
def join(call: Call, body: shapes.NewSeat) -> shapes.Joined:
    """Seat a new player."""
    seat, key = store.join(call.table, body.name)
    return shapes.Joined(key=key, seat=seat)


@API.add(f"GET {_TABLE}/actions", "seat")
def list_actions(call: Call) -> shapes.ActionList:
    """List the actions open to this seat now, with their arguments."""
    return shapes.ActionList(menu.actions_view(_seated_at(call), call.seat))


@API.add(f"POST {_TABLE}/actions", "seat")
def act(call: Call, body: NewAction) -> store.Answer:
    """Take an action.

    The answer comes once it is on disk.
    """
    return store.act(
        call.table,
        call.seat,
        body.action,
        body.args,
        request_id=body.id,
        key=bearer_key(call.request),
        insist=body.insist,
    )


@API.add(f"GET {_TABLE}/actions/{{action}}", "seat", query={"args": shapes.Chosen})
def describe_action(call: Call, action: str) -> menu.ActionView:
    """Describe one action, with the options that follow from the arguments chosen so far."""
    try:
        chosen = msgspec.json.decode(call.request.GET.get("args", "{}"), type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError, RecursionError) as problem:
        raise BadInput(f"args must be a JSON object: {problem}.") from None
    return menu.action_view(_seated_at(call), call.seat, action, chosen)


@API.add(f"GET {_TABLE}/log", "seat", query={"after": shapes.After})
def read_log(call: Call) -> shapes.LogPage:
    """Read a page of the log, oldest first."""
    after = read_seq(call.request.GET.get("after", "0"), "after")
    page = store.page_after(call.table, call.seat, after)
    return shapes.LogPage(page.entries, page.more)


API.add_stream(
    f"{_TABLE}/events",
    "seat",
    name="follow",
    about="""Follow the log, as server-sent events.

    The schema is that of one event, whose `id` is its entry's `seq`. The stream starts after
    `Last-Event-ID`, or else after `after`, or else from now, and does not end by itself.""",
    answer=EntryView,
    query={"after": shapes.After},
    headers={"Last-Event-ID": shapes.LastEventId},
)


@API.add(f"GET {_TABLE}/export", "gm", answer=shapes.TableFile)
def export_table(call: Call) -> HttpResponse:
    """Export the whole table, with its secrets and without its keys."""
    return transfer.export_table(call.table).as_download()


@API.add(f"POST {_TABLE}/characters/import", "seat", file_in=shapes.ForeignCharacters)
def import_characters(call: Call) -> transfer.Imported:
    """Import everyone in a file, as one action."""
    return transfer.import_characters(call.table, call.seat, call.request.body)


@API.add(f"GET {_TABLE}/characters/{{character}}/export", "seat", answer=shapes.CharacterFile)
def export_character(call: Call, character: str) -> HttpResponse:
    """Export a character, as the GM or its player."""
    return transfer.export_character(store.load(call.table), call.seat, character).as_download()


@csrf_exempt
def no_route(request: HttpRequest) -> HttpResponse:
    return protocol.error("The API has no such address.", 404)


def _seated_at(call: Call) -> Table:
    table = store.load(call.table)
    if call.seat not in table.seats:
        raise NotYours("You no longer have a seat at this table.")
    return table


@cache
def _document() -> dict[str, Any]:
    return openapi.document(API)


urlpatterns = [*API.urlpatterns(), re_path(r"^api(?:/|$)", no_route)]
