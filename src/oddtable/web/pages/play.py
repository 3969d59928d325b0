"""A table's page, and the pieces that its script fetches."""

import time
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from oddtable.engine.conflicts import Conflict
from oddtable.table import door, views
from oddtable.table.stories import Stories
from oddtable.web import addresses, keys, protocol, store
from oddtable.web.api import NewAction
from oddtable.web.pages.access import Visit, page, remember, seat_of, seated
from oddtable.web.pages.stream import panels

ENTRIES_ON_A_PAGE = 300


class Tap(NewAction):
    seen: dict[str, Any] | None = None  # what its form showed in the fields that it overwrites


@seated
def table(visit: Visit) -> HttpResponse:
    response = visit.render(
        "table.html",
        title=visit.table.name,
        seat=visit.seat,
        panels=panels(visit.table_id, visit.seat),
    )
    # Each visit renews the cookie, so a long campaign never loses a seat to its expiry.
    name = keys.seat_cookie_name(visit.table_id)
    return remember(response, name, visit.request.COOKIES[name])


@require_POST
@page
def act(request: HttpRequest, table_id: str) -> HttpResponse:
    """It is not `seated`, which would read the table once more."""
    seat, body = seat_of(request, table_id), protocol.read_body(request, Tap)
    try:
        answer = store.act(
            table_id,
            seat,
            body.action,
            body.args,
            request_id=body.id,
            key=request.COOKIES[keys.seat_cookie_name(table_id)],
            insist=body.insist,
            seen=body.seen,
        )
    except Conflict as conflict:
        return protocol.error(str(conflict), 409, clashes=conflict.clashes)
    return protocol.answer(answer)


@seated
def search(visit: Visit) -> HttpResponse:
    actions = sorted(door.open_actions(visit.table, visit.seat), key=lambda each: each.title)
    return visit.render("dialogs/search.html", actions=actions)


@seated
def more(visit: Visit) -> HttpResponse:
    return visit.render("dialogs/more.html")


@require_POST
@seated
def form(visit: Visit, name: str) -> HttpResponse:
    given = protocol.read_body(visit.request, dict[str, Any])
    action, fields = door.form(visit.table, visit.seat, name, given)
    by_hand = f"games/{visit.game.id}/forms/{action.name}.html"
    return visit.render(
        [by_hand, "dialogs/form.html"], action=action, fields=fields, given=given, corrects=0
    )


@require_POST
@seated
def rehearse(visit: Visit) -> HttpResponse:
    """Make a character and keep nothing, so that a guided form can ask the rules at each step."""
    given = protocol.read_body(visit.request, dict[str, Any])
    log = store.log_of(visit.table_id)
    door.act(visit.table, log, visit.seat, "character.create", given, at=int(time.time()))
    return HttpResponse(status=204)


@require_POST
@seated
def correction(visit: Visit, number: int) -> HttpResponse:
    visit.require_gm()
    given = protocol.read_body(visit.request, dict[str, Any])
    action, fields = door.correction_form(visit.table, store.log_of(visit.table_id), number, given)
    return visit.render(
        "dialogs/form.html", action=action, fields=fields, given=given, corrects=number
    )


@seated
def history(visit: Visit) -> HttpResponse:
    given = visit.request.GET.get("before")
    before = protocol.read_seq(given, "before") if given else visit.table.seq + 1
    entries = store.latest_entries(visit.table_id, ENTRIES_ON_A_PAGE, before)
    earlier = entries[0].seq if len(entries) == ENTRIES_ON_A_PAGE else 0
    stories = list(Stories(entries).told_to(visit.seat))
    return visit.render("dialogs/history.html", stories=stories, earlier=earlier)


@seated
def seats(visit: Visit) -> HttpResponse:
    """The join link, and who has used it. A POST replaces the link, or moves a seat."""
    visit.require_gm()
    base, moving = f"{addresses.base_url()}/t/{visit.table_id}", None
    if visit.request.method == "POST":
        asked = protocol.read_body(visit.request, dict[str, str])
        if seat := asked.get("move"):
            token = keys.move_seat(visit.table_id, seat)
            moving = {
                "name": visit.table.seats[seat].name,
                "link": f"{base}/move/{token}",
                "gm": seat == visit.seat,
            }
        elif "replace" in asked:
            keys.replace_join_key(visit.table_id)
    return visit.render(
        "dialogs/seats.html",
        link=f"{base}/join/{keys.join_key(visit.table_id)}",
        reachable=addresses.reaches_phones(),
        players=[seat for seat in views.table_view(visit.table, visit.seat).seats if not seat.gm],
        moving=moving,
    )
