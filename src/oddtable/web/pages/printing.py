"""Character sheets for paper. A filled one is drawn from the seat's view, and so has no more."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from oddtable.engine.audience import GM
from oddtable.engine.content import changes_to
from oddtable.errors import NotYours
from oddtable.games import game_named
from oddtable.table import door, views
from oddtable.table.records import Table
from oddtable.table.sitting import state_of
from oddtable.web.pages.access import Visit, page, seated


@page
def blank(request: HttpRequest, game: str) -> HttpResponse:
    table = door.new_table(game, "Blank")
    return _sheets(request, table, views.table_view(table, GM), [None], back="/", choices=[])


@seated
def at_table(visit: Visit) -> HttpResponse:
    """All the living that the seat holds, or the `character` asked for, or a `blank` one."""
    view, asked = views.table_view(visit.table, visit.seat), visit.request.GET
    held = [each for each in view.state.characters if each.sheet]
    shown = [each for each in held if not _is_gone(each)]
    if "character" in asked:
        shown = [each for each in held if each.id == asked["character"]]
        if not shown:
            raise NotYours("You hold no such character. Its player or the GM can print it.")
    if "blank" in asked or not shown:
        shown = [None]
    back = f"/t/{visit.table_id}/"
    return _sheets(visit.request, visit.table, view, shown, back=back, choices=held)


def _is_gone(character: object) -> bool:
    return getattr(character, "state", "") == "dead" or not getattr(character, "alive", True)


def _sheets(
    request: HttpRequest, table: Table, view: views.TableView, shown: list[object], **more: object
) -> HttpResponse:
    game, state = game_named(table.game), state_of(table)

    def summary(id: str) -> str:
        """Paper cannot be tapped for a rule, so it says it, as the edition in play has it."""
        rules = (game.rules[id], *changes_to(game.rules, id, game.edition(state)))
        return " ".join(each.summary for each in rules if not each.gm_only)

    context = {"game": game, "view": view, "house_rules": state.house_rules, "summary": summary}
    return render(request, "paper/sheets.html", context | more | {"characters": shown})
