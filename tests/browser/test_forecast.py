from playwright.sync_api import expect

from tests.browser.people import PHONE


def test_the_gm_forecasts_a_fight_reads_one_and_asks_what_if(night):
    gm = night.gm(game="Brighter Worlds", demo=True, device=PHONE)
    page = gm.page
    with gm.in_taps(2):
        gm.tap("More")
        gm.tap(page.get_by_role("link", name="Forecast the fight"))
    expect(page.get_by_text("Sampled from 2,000 fights")).to_be_visible()
    assert gm.flaws() == []
    gm.tap(page.get_by_role("link", name="A win"))
    expect(page.get_by_text("The party wins.")).to_be_visible()
    gm.tap(page.get_by_role("link", name="Back to the forecast"))
    page.get_by_label("Fights to play").select_option("10000")
    gm.tap("One fewer, one more")
    expect(page.get_by_role("rowheader", name="now")).to_be_visible()
    gm.tap("Stop")
    expect(page.get_by_role("status")).to_contain_text("Stopped")
