"""Before the table: the host's list, and the links that give a browser its seat."""

from urllib.parse import quote

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from oddtable.engine.audience import GM
from oddtable.errors import BadInput, NotYours
from oddtable.games import GAME_NAMES, game_named
from oddtable.web import deleting, guests, keys, store
from oddtable.web.pages.access import HOST_COOKIE, is_host, page, remember, require_host


@page
def home(request: HttpRequest, problem: str = "") -> HttpResponse:
    host, seats = is_host(request), keys.seats_of_cookies(request.COOKIES)
    context = {
        "host": host,
        "may_start": host or guests.are_welcome(),
        "tables": store.list_tables(None if host else seats),
        "deleted": [each for each in deleting.deleted_tables() if host or seats.get(each.id) == GM],
        "games": {id: {"id": id, "name": name} for id, name in GAME_NAMES.items()},
        "problem": problem,
    }
    return render(request, "home.html", context, status=400 if problem else 200)


@page
def become_host(request: HttpRequest, key: str) -> HttpResponse:
    if not keys.is_host_key(key):
        raise NotYours("That is not the host link. oddtable prints the right one as it starts.")
    return remember(redirect("/"), HOST_COOKIE, quote(key))


@require_POST
@page
def create(request: HttpRequest) -> HttpResponse:
    if not guests.are_welcome():
        require_host(request)
    game, demo = game_named(request.POST.get("game", "")), "demo" in request.POST
    name = request.POST.get("name", "").strip() or ("Demo" if demo else game.name)
    try:
        if is_host(request):
            table = store.create_table(game.id, name)
        else:
            table = guests.create_table(game.id, name, request.META.get("REMOTE_ADDR", ""))
    except BadInput as problem:
        return home(request, str(problem))
    if demo:
        store.act(table.id, GM, game.demo, {})
    return _sit(table.id, table.gm_key)


@require_POST
@page
def run(request: HttpRequest, table_id: str) -> HttpResponse:
    """The host may be the GM of any table, from any browser."""
    require_host(request)
    if keys.seat_of_cookies(request.COOKIES, table_id) == GM:
        return redirect(f"/t/{table_id}/")
    return _sit(table_id, keys.issue_key(table_id, GM))


@page
def join(request: HttpRequest, table_id: str, key: str) -> HttpResponse:
    if keys.seat_of_cookies(request.COOKIES, table_id):
        return redirect(f"/t/{table_id}/")
    if not keys.is_join_key(table_id, key):
        raise NotYours("This join link has been replaced. Ask the GM for the new one.")
    problem, name = "", request.POST.get("name", "")
    if request.method == "POST":
        try:
            return _sit(table_id, store.join(table_id, name)[1])
        except BadInput as refusal:
            problem = str(refusal)
    table = store.load(table_id)
    context = {
        "title": table.name,
        "game": game_named(table.game),
        "name": name,
        "problem": problem,
    }
    return render(request, "join.html", context, status=400 if problem else 200)


@page
def move(request: HttpRequest, table_id: str, token: str) -> HttpResponse:
    # It takes a POST, so that a chat app's link preview cannot use the token up.
    if request.method == "POST":
        return _sit(table_id, keys.redeem(table_id, token)[1])
    return render(request, "move.html")


def _sit(table_id: str, key: str) -> HttpResponse:
    return remember(redirect(f"/t/{table_id}/"), keys.seat_cookie_name(table_id), key)
