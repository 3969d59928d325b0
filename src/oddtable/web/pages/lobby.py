"""Before the table: the host's list, and the links that give a browser its seat."""

from urllib.parse import quote

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from oddtable.engine.audience import GM
from oddtable.errors import BadInput, NotYours
from oddtable.games import GAME_IDS, game_named
from oddtable.web import keys, store
from oddtable.web.pages.access import HOST_COOKIE, is_host, page, remember


@page
def home(request: HttpRequest, problem: str = "") -> HttpResponse:
    host = is_host(request)
    tables = [
        table
        for table in store.list_tables()
        if host or keys.seat_of_cookies(request.COOKIES, table.id)
    ]
    games = {id: game_named(id) for id in GAME_IDS}
    context = {"host": host, "tables": tables, "games": games, "problem": problem}
    return render(request, "home.html", context, status=400 if problem else 200)


@page
def become_host(request: HttpRequest, key: str) -> HttpResponse:
    if not keys.is_host_key(key):
        raise NotYours("That is not the host link. oddtable prints the right one as it starts.")
    return remember(redirect("/"), HOST_COOKIE, quote(key))


@require_POST
@page
def create(request: HttpRequest) -> HttpResponse:
    _require_host(request)
    game, demo = game_named(request.POST.get("game", "")), "demo" in request.POST
    name = request.POST.get("name", "").strip() or ("Demo" if demo else game.name)
    try:
        table = store.create_table(game.id, name)
    except BadInput as problem:
        return home(request, str(problem))
    if demo:
        store.act(table.id, GM, game.demo, {})
    return _sit(table.id, table.gm_key)


@require_POST
@page
def run(request: HttpRequest, table_id: str) -> HttpResponse:
    """The host may be the GM of any table, from any browser."""
    _require_host(request)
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


def _require_host(request: HttpRequest) -> None:
    if not is_host(request):
        raise NotYours("Only the host can do that. Open the host link that oddtable printed.")


def _sit(table_id: str, key: str) -> HttpResponse:
    return remember(redirect(f"/t/{table_id}/"), keys.seat_cookie_name(table_id), key)
