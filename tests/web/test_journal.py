"""The journal's pages and the sheets for paper, without a browser."""

import re
from html import unescape

import pytest
from django.test import Client

from oddtable.engine.audience import GM
from oddtable.exchange.tables import read_table
from oddtable.games import GAME_IDS, game_named
from oddtable.games.haunted_matter.words import STATUSES
from oddtable.table import views


class Night:
    def __init__(self, store, game="action-points"):
        self.store, self.table = store, store.create_table(game, "The Bell")
        self.keys = {GM: self.table.gm_key}
        self.ada, self.bo = self.join("Ada"), self.join("Bo")

    def join(self, name):
        seat, self.keys[seat] = self.store.join(self.table.id, name)
        return seat

    def act(self, action, seat=GM, /, **args):
        return self.store.act(self.table.id, seat, action, args)["action"]

    def open(self, seat, page, form=None, zone=""):
        browser, url = Client(), f"/t/{self.table.id}/{page}"
        browser.cookies.load({f"seat-{self.table.id}": self.keys[seat], "zone": zone})
        return browser.post(url, form) if form else browser.get(url)

    def words(self, seat, page, **more):
        response = self.open(seat, page, **more)
        assert response.status_code == 200, response.text
        return unescape(re.sub("</?mark>", "", response.text))


def test_a_player_reads_finds_and_downloads_only_what_they_may(either_store):
    night = Night(either_store)
    night.act("note.add", text='The ŻÓŁW says "100%".')
    assert "3 entries" in night.words(night.ada, "journal")  # and from here it only reads on
    night.act("note.add", text="The żółw is a lich.", secret=True)
    night.act("note.add", night.bo, text="I stole the żółw.", secret=True)
    night.act("log.undo", action=night.act("note.add", text="A slip about a żółw."))

    said = ("100", "lich", "stole", "slip")
    for seat, seen in ((GM, said[:3]), (night.ada, said[:1]), (night.bo, ("100", "stole"))):
        assert f"{2 + len(seen)} entries" in night.words(seat, "journal")
        for page in ("journal/1", "journal?q=Żółw", "journal.md", "journal.md?evening=1"):
            text = night.words(seat, page)
            assert tuple(e for e in said if re.search(rf'[ "]{e}\b', text)) == seen, page
    assert "lich" not in night.words(GM, "journal.md?recaps")
    assert "says" in night.words(night.ada, 'journal?q="100%25"+THE')
    for nothing in ("lich", "audience", "%00", "_"):
        assert "Nothing in the journal" in night.words(night.ada, f"journal?q={nothing}")


def test_long_evenings_and_searches_turn_pages_and_miss_nothing(store, monkeypatch):
    monkeypatch.setattr("oddtable.web.journal.ROWS_AT_ONCE", 2)
    monkeypatch.setattr("oddtable.web.pages.journal.ENTRIES_ON_A_PAGE", 3)
    monkeypatch.setattr("oddtable.web.pages.journal.FINDS_ON_A_PAGE", 3)
    night = Night(store)
    for number in range(7):
        night.act("note.add", text=f"Bell {number}!")

    def pages(page, link):
        text = night.words(night.ada, page)
        more = re.search(rf'/(journal[^"#]*)[^"]*">{link}', text)
        return ["".join(re.findall(r"Bell (\d)!", text)), *(pages(more[1], link) if more else ())]

    assert pages("journal/1", "Later") == ["0", "123", "456"]
    assert pages("journal?q=bell", "Earlier") == ["654", "321", "0"]


def test_the_later_writer_sees_both_recaps_and_the_saved_one_travels(store):
    from oddtable.web import journal, transfer

    night, page = Night(store), "journal/1/recap"
    for _ in range(2):  # a second tap is no conflict
        assert night.open(night.ada, page, {"seen": 2, "text": "We won."}).status_code == 302
    refused = night.open(night.bo, page, {"seen": 2, "text": "<We lost.>"})
    assert refused.status_code == 409
    assert re.search(r'(?s)Ada saved.*We won\..*value="3".*&lt;We lost\.&gt;', refused.text)
    too_long = night.open(night.bo, page, {"seen": 2, "text": "x" * 10_001})
    assert re.search(r'(?s)10,000 characters.*value="2".*x{10001}', too_long.text)
    assert "its recap" in night.words(night.bo, "journal?q=won")

    copy = transfer.import_table(read_table(transfer.export_table(night.table.id).data))
    assert journal.evenings(copy.id, "action-points", GM)[0].written[:2] == ("We won.", "Ada")


def test_a_log_that_a_backup_took_back_is_read_afresh(store):
    from oddtable.web.models import StoredEntry

    night = Night(store)
    lost = night.act("note.add", text="After the backup.")
    assert "3 entries" in night.words(GM, "journal")
    StoredEntry.objects.filter(table_id=night.table.id, seq=lost).delete()
    assert "2 entries" in night.words(GM, "journal")


def test_odd_zones_and_addresses_are_no_trouble(store):
    night = Night(store)
    zones = {"Asia/Tokyo|540": "Asia/Tokyo", "Nowhere|330": "UTC+05:30", "Asia|9999": "UTC"}
    for cookie, zone in zones.items():
        assert f"Times are in {zone}." in night.words(GM, "journal.md", zone=cookie)
    for page in ("journal/99", "journal?before=x", "journal.md?evening=-1", "journal/1?at=²"):
        assert night.open(GM, page).status_code == 400


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_player_prints_their_own_and_the_gm_everyones(store, game):
    night = Night(store, game)
    night.act(game_named(game).demo)
    party = views.table_view(store.load(night.table.id), GM).state.characters
    own, other = party[:2]
    night.act("sheet.claim", night.ada, sheet=own.id)

    def names(text):
        return re.findall('class="entry name"><b>(.*?)</b>', text)

    assert names(night.words(GM, "sheets")) == [each.name for each in party]
    assert names(night.words(GM, f"sheets?character={other.id}")) == [other.name]
    sheet = night.words(night.ada, "sheets")
    assert names(sheet) == [own.name]
    assert all(f"<b>{item.name}</b>" in sheet for item in own.sheet.items)
    assert night.open(night.ada, f"sheets?character={other.id}").status_code == 403
    blanks = night.words(night.bo, "sheets"), Client().get(f"/sheets/{game}").text
    assert list(map(names, blanks)) == [[""], [""]]


def test_a_haunted_sheet_has_every_status_and_keeps_the_secret(store):
    night = Night(store, "haunted-matter")
    night.act("character.random", night.ada)
    (id,) = views.table_view(store.load(night.table.id), night.ada).you.sheets
    night.act("character.describe", night.ada, character=id, secret="A spy", bonds="My aunt")
    sheet = night.words(night.ada, "sheets")
    assert "My aunt" in sheet
    assert "A spy" not in sheet
    ticks = re.findall('class="tick">.*?</i>(.*?)<', sheet)
    assert [each.lower().replace(" ", "-") for each in ticks] == [*sum(STATUSES.values(), ())]
