"""A result stays in sight of whoever it concerns."""

from playwright.sync_api import expect

from tests import api
from tests.browser.steps import seat_of, take_over


def test_a_card_that_a_result_brings_about_says_so_whatever_is_said_later(night):
    gm = night.gm(demo=True)
    ada = take_over(night, gm, "Ada", "Mara")
    with api.client(night.server) as http:
        seat = seat_of(gm, http)
        (mara,) = seat_of(ada, http).view()["you"]["sheets"]
        seat.act("adjust", creature=mara, number="fatigue", by=5)
        seat.act("note.add", text="The candles gutter")
    expect(ada.latest).to_contain_text("The candles gutter")
    expect(ada.card("must drop").locator(".lead-in")).to_contain_text("fatigue")


def test_the_log_returns_to_its_top_for_the_gms_own_result(night):
    gm = night.gm(demo=True)
    with api.client(night.server) as http:
        for number in range(12):
            seat_of(gm, http).act("note.add", text=f"Note {number}")
    expect(gm.log).to_contain_text("Note 11")
    gm.story("Note 0").scroll_into_view_if_needed()
    expect(gm.story("Note 11")).not_to_be_in_viewport()
    gm.write_note("The latest")
    expect(gm.story("The latest")).to_be_in_viewport()
