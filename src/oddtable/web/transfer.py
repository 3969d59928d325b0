"""Tables and characters, into storage and out of it, for pages, the API and the command line."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from oddtable.engine.audience import GM, Viewer
from oddtable.errors import NotYours, unknown
from oddtable.exchange import sheets, tables
from oddtable.exchange.documents import file_name
from oddtable.exchange.imports import read_arrivals
from oddtable.games import game_named
from oddtable.table import formats
from oddtable.table.arrivals import IMPORT, Arrival
from oddtable.table.records import Entry, Table
from oddtable.table.sitting import state_of
from oddtable.table.stories import Stories
from oddtable.table.views import table_view
from oddtable.web import keys, store
from oddtable.web.database import writing
from oddtable.web.folder import new_key
from oddtable.web.models import StoredEntry, StoredTable
from oddtable.web.pages.stream import LATEST_ENTRIES, render_panels

ROWS_AT_ONCE = 1000


class File(NamedTuple):
    name: str
    data: bytes

    def as_download(self) -> HttpResponse:
        disposition = content_disposition_header(True, self.name) or "attachment"
        return HttpResponse(
            self.data, "application/json", headers={"Content-Disposition": disposition}
        )


class Arrived(TypedDict):
    name: str
    foe: bool
    report: list[str]


class Imported(TypedDict):
    seq: int
    action: int
    imported: list[Arrived]
    skipped: list[str]


def export_table(table_id: str) -> File:
    table = store.load(table_id)
    # The log only grows, so these entries are the table's own, whoever acts meanwhile.
    rows = StoredEntry.objects.filter(table_id=table_id, seq__lte=table.seq).order_by("seq")
    log = rows.values_list("data", flat=True).iterator(ROWS_AT_ONCE)
    return File(file_name(table.name), tables.write_table(table, log))


def import_table(saved: tables.Saved) -> store.NewTable:
    """Always as a new table, with new keys. It is there whole, or not at all."""
    table, log = saved
    _check_pages(saved)
    row = StoredTable(id=secrets.token_hex(6), game=table.game, name=table.name, join_key=new_key())
    row.data = formats.dump(table)
    with writing():
        row.save(force_insert=True)
        for start in range(0, len(log), ROWS_AT_ONCE):
            StoredEntry.objects.bulk_create(
                StoredEntry(table_id=row.id, **each._asdict())
                for each in log[start : start + ROWS_AT_ONCE]
            )
        return store.NewTable(row.id, keys.issue_key(row.id, GM), row.join_key)


def export_character(table: Table, seat: str, id: str) -> File:
    game, world, viewer = game_named(table.game), state_of(table), Viewer(seat)
    party = game.sheets(world)
    if id not in party:
        raise unknown("character", id, party)
    if not viewer.holds(party[id]):
        raise NotYours("Only its player and the GM can export a character.")
    return File(file_name(party[id].name), sheets.write_sheet(game, world, party[id], viewer))


def import_characters(table_id: str, seat: str, data: bytes) -> Imported:
    """Everyone in the file, as one action."""
    found = read_arrivals(data, game_named(store.load(table_id).game), gm=seat == GM)
    answer = bring_in(table_id, seat, found.arrivals)
    arrived = [Arrived(name=e.name, foe=e.foe, report=e.report) for e in found.arrivals]
    return Imported(**answer, imported=arrived, skipped=found.skipped)


def bring_in(
    table_id: str,
    seat: str,
    arrivals: Sequence[Arrival],
    request_id: str | None = None,
    foes: str = "table",
) -> store.Answer:
    args = {"arrivals": formats.plain(arrivals), "foes": foes}
    return store.act(table_id, seat, IMPORT, args, request_id=request_id)


def _check_pages(saved: tables.Saved) -> None:
    story = [each for each in saved.log if not each.passing][-LATEST_ENTRIES:]
    stories = Stories([formats.load(each.data, Entry) for each in story])
    for seat in saved.table.seats:
        with tables.damage_in("what a seat is shown"):
            render_panels(saved.table, table_view(saved.table, seat), stories)
