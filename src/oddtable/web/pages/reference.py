"""The rules reference."""

from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from oddtable.engine.audience import GM
from oddtable.engine.content import Rule, search
from oddtable.games import game_named
from oddtable.web.pages.access import Visit, page, seated


def _chapters(rules: list[Rule]) -> dict[str, list[Rule]]:
    chapters: dict[str, list[Rule]] = {}
    for chapter, alike in groupby(rules, key=lambda rule: rule.chapter):
        chapters.setdefault(chapter, []).extend(alike)
    return chapters


@page
def public(request: HttpRequest, game: str) -> HttpResponse:
    found = game_named(game)
    chapters = _chapters(search(found.rules, gm=False))
    return render(request, "rules.html", {"game": found, "chapters": chapters})


@seated
def at_table(visit: Visit) -> HttpResponse:
    rules = search(visit.game.rules, gm=visit.seat == GM)
    return visit.render("parts/reference.html", chapters=_chapters(rules))


@seated
def cited(visit: Visit) -> HttpResponse:
    known = {rule.id: rule for rule in search(visit.game.rules, gm=visit.seat == GM)}
    ids = dict.fromkeys(visit.request.GET.get("ids", "").split())
    return visit.render("dialogs/cited.html", rules=[known[id] for id in ids if id in known])
