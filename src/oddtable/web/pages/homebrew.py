"""The GM's homebrew: the list of it, the form for one entry, and packs in and out."""

from typing import Any, NamedTuple

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST
from msgspec import Struct

from oddtable.engine.homebrew import Kind
from oddtable.engine.random_tables import TABLES
from oddtable.errors import BadInput, Refusal, unknown
from oddtable.exchange import packs
from oddtable.exchange.documents import file_name
from oddtable.table import formats
from oddtable.table.homebrew import ADD, kind_named, kinds_of
from oddtable.table.sitting import state_of
from oddtable.web import protocol, store
from oddtable.web.pages.access import Visit, seated


class Row(NamedTuple):
    id: str
    name: str
    gist: str
    shown: bool


class Wanted(Struct, forbid_unknown_fields=True):
    """An entry of the table's, one that is not added yet, or with neither a blank one."""

    kind: str
    id: str = ""
    data: dict[str, Any] | None = None


@seated
def show(visit: Visit) -> HttpResponse:
    visit.require_gm()
    return _page(visit)


@require_POST
@seated
def form(visit: Visit) -> HttpResponse:
    visit.require_gm()
    wanted = protocol.read_body(visit.request, Wanted)
    kind = kind_named(visit.game, wanted.kind)
    entry = None if wanted.data is None else kind.read(wanted.data)
    if wanted.id:
        if wanted.id not in (own := kind.shelf.own(state_of(visit.table))):
            raise unknown(kind.one, wanted.id, own)
        entry = own[wanted.id]
    return visit.render(
        "homebrew/form.html",
        title=entry.name if entry else f"New {kind.one}",
        form=kind.part.form(kind.written(entry) if entry else None),
    )


@seated
def export(visit: Visit) -> HttpResponse:
    visit.require_gm()
    section = visit.request.GET.get("kind", "")
    pack = packs.write_pack(visit.game, state_of(visit.table), section)
    name = file_name(f"{visit.table.name[:35]} {section or 'pack'}").removesuffix("json") + "toml"
    disposition = content_disposition_header(True, name) or "attachment"
    return HttpResponse(pack, "application/toml", headers={"Content-Disposition": disposition})


@seated
def load(visit: Visit) -> HttpResponse:
    visit.require_gm()
    here = f"/t/{visit.table_id}/homebrew"
    if visit.request.method != "POST":
        return redirect(here)
    try:
        if (file := visit.request.FILES.get("file")) is None:
            raise BadInput("Choose a file first.")
        brews = packs.read_pack(file.read(), file.name or "", visit.game)
        answer = store.act(visit.table_id, visit.seat, ADD, {"entries": formats.plain(brews)})
    except Refusal as refusal:
        return _page(
            visit, refusal.faults if isinstance(refusal, packs.BadPack) else [f"{refusal}"]
        )
    return redirect(f"{here}?did={answer['action']}")


def _page(visit: Visit, problems: list[str] | None = None) -> HttpResponse:
    state, did = state_of(visit.table), protocol.read_seq(visit.request.GET.get("did", "0"), "did")
    entries = store.log_of(visit.table_id).action(did) if did else []
    response = visit.render(
        "homebrew/page.html",
        title="Homebrew",
        shelves=[(kind, _rows(kind, state)) for kind in kinds_of(visit.game).values()],
        rolled=TABLES.section,
        news=[line.text for entry in entries for line in entry.lines if not line.detail],
        undo=did
        if any(each.changes and each.name.startswith("homebrew") for each in entries)
        else 0,
        problems=problems or [],
    )
    response.status_code = 400 if problems else 200
    return response


def _rows(kind: Kind[Any], state: Any) -> list[Row]:
    rows = (
        Row(id, entry.name, kind.gist(entry), kind.shelf.is_shown(state, id))
        for id, entry in kind.shelf.own(state).items()
    )
    return sorted(rows, key=lambda row: row.name.casefold())
