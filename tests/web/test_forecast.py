import html
import re

import pytest

from tests import api


@pytest.fixture
def table(http):
    table = api.new_table(http, game="brighter-worlds")
    table.gm.act("demo.fill")
    return table


def cookie(seat):
    return {"Cookie": f"seat-{seat.table.id}={seat.key}"}


def watch(table, query):
    return api.listen(table.http, f"/t/{table.id}/forecast/stream?{query}", cookie(table.gm))


def test_only_the_gm_gets_a_forecast(table):
    player = table.join("Ada")
    for route in ("forecast", "forecast/fight", "forecast/stream"):
        for headers in (cookie(player), {}):
            assert table.http.get(f"/t/{table.id}/{route}", headers=headers).status_code == 403


def test_figures_are_streamed_and_change_nothing_at_the_table(table):
    before = table.gm.view()
    with watch(table, "fights=200&seed=3") as events:
        *figures, end = events
    assert (end["event"], end["data"]) == ("ended", "")
    assert figures[0]["data"]["done"] < figures[-1]["data"]["done"] == 1
    page = figures[-1]["data"]["html"]
    assert "Sampled from 200 fights with seed 3." in page
    assert table.gm.view() == before

    link = f"/t/{table.id}/" + html.unescape(re.search(r'href="([^"]+)">A win', page)[1])
    assert "The party wins." in table.http.get(link, headers=cookie(table.gm)).text
    table.gm.act("foe.add")
    assert "The table has changed" in table.http.get(link, headers=cookie(table.gm)).text


def test_the_table_plays_on_and_a_new_forecast_stops_the_last(table):
    table.gm.act("foe.add", name="Rat")
    with watch(table, "fights=10000&study=fair&foe=Rat&risk=99") as long:
        next(long)
        table.gm.act("note.add", text="Meanwhile")
        with watch(table, "fights=5") as short:
            assert list(short)[-1]["data"] == ""
        assert "another forecast" in list(long)[-1]["data"]


@pytest.mark.parametrize(
    ("query", "cause"),
    [("fights=10001", "10000"), ("party=wary", "no tactic"), ("study=fair&foe=x", "no foe")],
)
def test_a_bad_question_is_named_on_the_page(table, query, cause):
    page = table.http.get(f"/t/{table.id}/forecast?{query}", headers=cookie(table.gm))
    assert (page.status_code, cause in page.text) == (400, True)
