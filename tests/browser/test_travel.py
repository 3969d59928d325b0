"""A journey, as the GM and a player on a phone."""

from playwright.sync_api import expect

from tests.browser.steps import take_over


def test_a_journey_is_planned_and_rolled_on_a_phone(night):
    gm = night.gm(demo=True)
    ada = take_over(night, gm, "Ada", "Mara")
    gm.tap("End the fight")
    gm.submit("End the scene")
    gm.tap(gm.page.locator("#scenes-menu summary"))
    gm.tap("Journey")
    gm.dialog.get_by_label("Where to?").fill("Ravenford")
    gm.submit("Plan a journey")
    journey = ada.page.get_by_role("group", name="To Ravenford").first
    expect(journey).to_contain_text("24 needed")
    gm.tap("Set out")
    ada.tap_in("Mara rolls survival", "6")
    expect(journey).to_contain_text("full success, 3 points")
