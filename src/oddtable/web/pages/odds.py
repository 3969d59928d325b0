"""The Odds page. It takes no key, so the work that it will do is bounded."""

from threading import Semaphore
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from oddtable.analysis import wording
from oddtable.analysis.asking import MOST_ROLLS, written_question
from oddtable.analysis.spreads import Answer, as_csv, comparisons
from oddtable.dice.odds import TooManyBranches, allowance
from oddtable.engine.parameters import labelled_fields
from oddtable.errors import BadInput, Refusal
from oddtable.games import GAME_IDS, game_named
from oddtable.web.pages import plots

LONGEST_QUESTION = 1000
MOST_BRANCHES = 100_000
MOST_RESULTS = 10_000
# The other request threads are for the tables.
_turn = Semaphore(1)


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    text = request.GET.get("q", "")
    if not text.strip():
        return _page(request, text)
    if not _turn.acquire(blocking=False):
        busy = "The server is working out other odds. Try again in a moment."
        return _page(request, text, problem=busy, status=429)
    try:
        answer = _answer(text)
        return _download(answer) if "csv" in request.GET else _page(request, text, answer)
    except Refusal as refusal:
        return _page(request, text, problem=str(refusal), status=400)
    finally:
        _turn.release()


def _answer(text: str) -> Answer:
    if len(text) > LONGEST_QUESTION:
        raise BadInput(f"A question may be {LONGEST_QUESTION:,} characters long at most.")
    advice = "Ask for fewer or smaller rolls, or use the command oddtable odds."
    try:
        with allowance(MOST_BRANCHES):
            answer = [(asked, asked.results()) for asked in written_question(text)]
    except TooManyBranches:
        raise BadInput(
            f"That is more work than this page does: {MOST_BRANCHES:,} branches. {advice}"
        ) from None
    if sum(len(results) for _, results in answer) > MOST_RESULTS:
        raise BadInput(f"That has over {MOST_RESULTS:,} different results. {advice}")
    return answer


def _download(answer: Answer) -> HttpResponse:
    # Excel takes a file for UTF-8 only if it starts with the mark.
    return HttpResponse(
        as_csv(answer).encode("utf-8-sig"),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="odds.csv"'},
    )


def _link(text: str) -> str:
    return f"/odds?{urlencode({'q': text})}"


def _page(
    request: HttpRequest, text: str, answer: Answer = (), *, problem: str = "", status: int = 200
) -> HttpResponse:
    context = {
        "title": "Odds",
        "text": text,
        "problem": problem,
        "hints": list(dict.fromkeys(hint for asked, _ in answer for hint in asked.hints)),
        "comparisons": comparisons(answer),
        "games": [(game, labelled_fields(game.house_rules)) for game in map(game_named, GAME_IDS)],
        "limits": {"rolls": MOST_ROLLS, "branches": MOST_BRANCHES, "results": MOST_RESULTS},
        "link": _link,
        "plots": plots,
        "wording": wording,
    }
    return render(request, "odds.html", context, status=status)
