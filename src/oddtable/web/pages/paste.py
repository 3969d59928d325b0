"""The paste screen. What was read lives in the page until the GM adds it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from oddtable.engine.shelf import FOES
from oddtable.errors import BadInput
from oddtable.exchange.pasting import read_foes
from oddtable.exchange.statblocks import MOST_BYTES
from oddtable.exchange.texts import decode
from oddtable.table.homebrew import kind_named
from oddtable.table.sitting import state_of
from oddtable.web import protocol
from oddtable.web.pages.access import Visit, seated


@seated
def show(visit: Visit) -> HttpResponse:
    visit.require_gm()
    request, page, problem = visit.request, None, ""
    text = request.POST.get("text", "")
    if request.method == "POST":
        try:
            text = _text(request)
            page = read_foes(text, visit.game, state_of(visit.table))
        except BadInput as error:
            problem = str(error)
    book = kind_named(visit.game, FOES).shelf.book
    response = visit.render(
        "homebrew/paste.html",
        title="Paste stat blocks",
        text=text,
        page=page,
        problem=problem,
        example=visit.game.intake.line(next(iter(book.values())).foe),
    )
    response.status_code = 400 if problem else 200
    return response


@require_POST
@seated
def check(visit: Visit) -> HttpResponse:
    """One creature as the GM has corrected it, for its card."""
    visit.require_gm()
    kind = kind_named(visit.game, FOES)
    entry = kind.read(protocol.read_body(visit.request, dict[str, Any]))
    card = {"name": entry.name, "gist": kind.gist(entry), "notes": entry.foe.notes}
    return protocol.answer(card | {"data": kind.written(entry)})


def _text(request: HttpRequest) -> str:
    if file := request.FILES.get("file"):
        return decode(file.read(), (file.name or "The file")[:100], MOST_BYTES)
    if not (text := request.POST.get("text", "")).strip():
        raise BadInput("Paste some text, or choose a file.")
    return decode(text.encode(), "That text", MOST_BYTES)
