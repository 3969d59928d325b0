"""The rules reference."""

from itertools import groupby
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template import TemplateDoesNotExist, loader

from oddtable.engine.audience import GM
from oddtable.engine.content import Rule, changes_to, search
from oddtable.engine.game import Game
from oddtable.games import game_named
from oddtable.table.sitting import state_of
from oddtable.web.pages.access import Visit, page, seated


def _chapters(rules: list[Rule]) -> dict[str, list[Rule]]:
    chapters: dict[str, list[Rule]] = {}
    for chapter, alike in groupby(rules, key=lambda rule: rule.chapter):
        chapters.setdefault(chapter, []).extend(alike)
    return chapters


def _changes(rules: list[Rule]) -> dict[str, list[Rule]]:
    """By the id of each rule that another edition changes."""
    changes: dict[str, list[Rule]] = {}
    for rule in rules:
        for id in rule.changes:
            changes.setdefault(id, []).append(rule)
    return changes


def _printable_of(game: Game[Any]) -> str | None:
    name = f"games/{game.id}/reference.html"
    try:
        loader.get_template(name)
    except TemplateDoesNotExist:
        return None
    return name


@page
def public(request: HttpRequest, game: str) -> HttpResponse:
    found = game_named(game)
    rules = search(found.rules, gm=False)
    context = {"game": found, "chapters": _chapters(rules), "changes": _changes(rules)}
    return render(request, "rules.html", context)


@seated
def at_table(visit: Visit) -> HttpResponse:
    rules = search(visit.game.rules, gm=visit.seat == GM)
    return visit.render(
        "parts/reference.html",
        chapters=_chapters(rules),
        changes=_changes(rules),
        printable=_printable_of(visit.game),
    )


@seated
def printable(visit: Visit) -> HttpResponse:
    if not (template := _printable_of(visit.game)):
        raise Http404(f"{visit.game.name} has no one-page reference.")
    return visit.render(template, reference=visit.game.reference(state_of(visit.table)))


@seated
def cited(visit: Visit) -> HttpResponse:
    known = {rule.id: rule for rule in search(visit.game.rules, gm=visit.seat == GM)}
    edition = visit.game.edition(state_of(visit.table))
    ids = (id for id in visit.request.GET.get("ids", "").split() if id in known)
    shown = (rule for id in ids for rule in (known[id], *changes_to(known, id, edition)))
    return visit.render("dialogs/cited.html", rules=list(dict.fromkeys(shown)))
