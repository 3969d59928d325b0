"""Finding, making and using things of Haunted Matter on a phone."""

from playwright.sync_api import expect

from tests.browser.steps import take_over


def test_gear_is_found_by_what_it_does_and_loot_is_rolled_for(night):
    gm = night.gm(demo=True)
    ada = take_over(night, gm, "Ada", "Mara")
    ada.tap("Add gear")
    ada.dialog.get_by_role("searchbox").fill("lever something")
    assert ada.flaws() == []
    ada.dialog.get_by_role("button", name="Crowbar").click()
    expect(gm.story("Mara gains Crowbar")).to_be_visible()

    gm.do("loot roll")
    gm.submit("Call for a loot roll")
    ada.card("Mara rolls for loot")
    ada.answer("Mara rolls for loot", "Roll")
    expect(gm.story("Mara rolls for loot:")).to_be_visible()
