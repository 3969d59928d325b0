"""The journal: its evenings, their recaps, search, and the download."""

import secrets
from datetime import UTC, timedelta, timezone, tzinfo
from functools import partial
from itertools import islice
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header

from oddtable.errors import BadInput, NotNow, Refusal
from oddtable.exchange.documents import file_name
from oddtable.table.journal import markdown
from oddtable.table.journal.evenings import Evening
from oddtable.table.journal.passages import Search
from oddtable.table.journal.recaps import REWRITE, Overtaken, as_draft
from oddtable.web import journal, protocol, store
from oddtable.web.pages.access import Visit, seated

ENTRIES_ON_A_PAGE, FINDS_ON_A_PAGE, EVENINGS_ON_A_PAGE = 300, 50, 20


@seated
def contents(visit: Visit) -> HttpResponse:
    typed = visit.request.GET.get("q", "")
    wanted, evenings = Search.of(typed), _evenings(visit)
    before = _number(visit, "before") or visit.table.seq + 1
    if not wanted.words:
        earlier = [each for each in reversed(evenings) if each.id < before]
        shown = earlier[:EVENINGS_ON_A_PAGE]
        more = shown[-1].id if earlier[EVENINGS_ON_A_PAGE:] else 0
        return _render(visit, "contents", "Journal", evenings=shown, earlier=more)
    finds = journal.search(visit.table_id, visit.seat, evenings, wanted, before)
    found = list(islice(finds, FINDS_ON_A_PAGE + 1))
    recaps = [e for e in reversed(evenings) if e.written and wanted.finds([e.written.text])]
    return _render(
        visit,
        "found",
        "Search the journal",
        typed=typed,
        wanted=wanted,
        recaps=recaps if before > visit.table.seq else [],
        found=found[:FINDS_ON_A_PAGE],
        earlier=found[-1][1].seqs[0] + 1 if found[FINDS_ON_A_PAGE:] else 0,
    )


@seated
def evening(visit: Visit, id: int) -> HttpResponse:
    evenings = _evenings(visit)
    shown = _find(evenings, id)
    place, wanted = evenings.index(shown), _number(visit, "at")
    # The page that holds the entry asked for.
    passed = sum(mark.seq <= wanted for mark in shown.marks)
    start = max(passed - 1, 0) // ENTRIES_ON_A_PAGE * ENTRIES_ON_A_PAGE
    end = start + ENTRIES_ON_A_PAGE
    return _render(
        visit,
        "evening",
        shown.title,
        evening=shown,
        log=list(journal.read(visit.table_id, visit.seat, shown.marks[start:end])),
        earlier=shown.marks[start - ENTRIES_ON_A_PAGE].seq if start else 0,
        later=shown.marks[end].seq if end < len(shown.marks) else 0,
        previous=evenings[place - 1] if place else None,
        following=next(iter(evenings[place + 1 :]), None),
    )


@seated
def recap(visit: Visit, id: int) -> HttpResponse:
    """A refused recap comes back in the form, beside whatever was saved meanwhile."""
    shown, sent = _find(_evenings(visit), id), visit.request.POST
    if not shown.shared:
        raise NotNow("Only secrets were logged then, so there is no recap to share.")
    text = shown.written.text if shown.written else as_draft(shown.made)
    seen = visit.table.seq
    problem: Refusal | None = None
    if visit.request.method == "POST":
        text, began = sent.get("text", ""), protocol.read_seq(sent.get("seen", ""), "seen")
        args = {"evening": shown.id, "seen": began, "text": text}
        # After Back, the same form may be sent with other words, which is no repeat.
        once = f"{sent.get('once', '')} {shown.id} {text}"
        try:
            store.act(visit.table_id, visit.seat, REWRITE, args, request_id=once)
            return redirect(f"/t/{visit.table_id}/journal/{shown.id}")
        except Overtaken as refusal:
            problem = refusal
        except BadInput as refusal:
            seen, problem = began, refusal
    response = _render(
        visit,
        "recap",
        f"The recap of {shown.title.lower()}",
        evening=shown,
        text=text,
        seen=seen,
        once=secrets.token_hex(12),
        problem=str(problem or ""),
        overtaken=isinstance(problem, Overtaken),
    )
    if problem:
        response.status_code = protocol.refuse(problem).status_code
    return response


@seated
def download(visit: Visit) -> HttpResponse:
    evenings, zone, name = _evenings(visit), _zone(visit.request), f"{visit.table.name} journal"
    if id := _number(visit, "evening"):
        evenings = [_find(evenings, id)]
        name = f"{evenings[0].began.astimezone(zone):%Y-%m-%d} {name}"
    parts = [markdown.heading(visit.table.name, visit.game.name, zone)]
    for each in evenings:
        if "recaps" not in visit.request.GET:
            log = journal.read(visit.table_id, visit.seat, each.marks)
            parts.append(markdown.chapter(each, log, zone))
        elif each.shared:
            parts.append(markdown.chapter(each, None, zone))
    disposition = content_disposition_header(True, file_name(name).removesuffix("json") + "md")
    return HttpResponse(
        "".join(parts),
        "text/markdown; charset=utf-8",
        headers={"Content-Disposition": disposition or "attachment"},
    )


def _evenings(visit: Visit) -> list[Evening]:
    return journal.evenings(visit.table_id, visit.game.id, visit.seat)


def _find(evenings: list[Evening], id: int) -> Evening:
    if found := next((each for each in evenings if each.id == id), None):
        return found
    raise BadInput("The journal has no such evening.")


def _number(visit: Visit, name: str) -> int:
    return protocol.read_seq(visit.request.GET.get(name) or "0", name)


def _zone(request: HttpRequest) -> tzinfo:
    """As journal.js left it: a name, and the minutes ahead of UTC in case it is unknown here."""
    name, _, minutes = request.COOKIES.get("zone", "")[:80].partition("|")
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        pass
    try:
        return timezone(timedelta(minutes=int(minutes)))
    except (ValueError, OverflowError):
        return UTC


def _render(visit: Visit, page: str, title: str, **context: object) -> HttpResponse:
    zone = _zone(visit.request)
    return visit.render(
        f"journal/{page}.html",
        title=title,
        table=visit.table,
        home=f"/t/{visit.table_id}/journal",
        zone=str(zone),
        day=partial(markdown.day, zone=zone),
        hour=partial(markdown.hour, zone=zone),
        when=partial(markdown.when, zone=zone),
        **context,
    )
