"""What the database knows of a pause, and which pages show it."""

import re

from tests import api


def test_the_rows_are_the_same_whoever_pauses(store):
    from oddtable.web.models import Receipt, StoredEntry, digest

    def rows_after_a_pause_by(presser):
        id, gm_key, _ = store.create_table("action-points", "A")
        seats = [("gm", gm_key), store.join(id, "Ada"), store.join(id, "Bo")]
        seat, key = seats[presser]
        for request, action in enumerate(["pause", "pause", "resume", "resume"]):
            store.act(id, seat, f"table.{action}", {}, request_id=str(request), key=key)
        receipts = Receipt.objects.filter(table_id=id).order_by("seq")
        # A program's ids may follow a pattern that gives it away.
        assert not {each.request for each in receipts} & {digest(str(n)) for n in range(4)}
        entries = StoredEntry.objects.filter(table_id=id).order_by("seq")
        table = store.load(id)
        table.played = table.last_at = 0
        return (
            table,
            [re.sub('"at":".*?"', "", each.data) for each in entries],
            [(each.seat, each.seq) for each in receipts],
        )

    assert rows_after_a_pause_by(0) == rows_after_a_pause_by(1) == rows_after_a_pause_by(2)


def test_a_resend_pauses_once_and_two_seats_may_share_an_id(http):
    table = api.new_table(http, game="action-points")
    ada, bo = table.join("Ada"), table.join("Bo")
    first = api.ok(ada.send("table.pause", id="1"))
    table.gm.act("table.resume")
    assert api.ok(ada.send("table.pause", id="1")) == first
    assert bo.view()["pause"] == 0
    assert api.ok(bo.send("table.pause", id="1"))["seq"] == ada.view()["pause"] == 5
    entries = table.gm.log(after=2)["entries"]
    assert api.texts(entries) == ["Play is paused.", "Play goes on.", "Play is paused."]
    assert {each["by"] for each in entries} == {"Someone"}


def test_a_tables_side_pages_say_that_play_is_paused(http):
    table = api.new_table(http, game="action-points")
    http.cookies[f"seat-{table.id}"] = table.gm_key
    pages = [f"/t/{table.id}/{each}" for each in ("forecast", "files", "journal", "homebrew")]
    for action, shown in (("table.pause", True), ("table.resume", False)):
        table.gm.act(action)
        assert [
            '"card row"><b class="grow">Play is paused' in http.get(page).text for page in pages
        ] == [shown] * 4
