"""A stay in a settlement of Haunted Matter, on a phone."""

from playwright.sync_api import expect

from tests.browser.steps import take_over


def test_a_player_shops_and_spends_a_downtime_action(night):
    gm = night.gm(demo=True)
    ada = take_over(night, gm, "Ada", "Mara")
    gm.do("End the scene")
    gm.submit("End the scene")
    gm.do("Arrive in a settlement")
    gm.dialog.get_by_role("textbox", name="Settlement").fill("Ravenford")
    gm.submit("Arrive in a settlement")
    stay = ada.page.get_by_role("group", name="Ravenford")

    ada.tap("Go to market")
    expect(stay).to_contain_text("may take 2 rations and 1 common item")
    ada.tap("Shop")
    ada.tap("More: Days of rations")
    ada.unfold("Common items")
    ada.dialog.get_by_label("Hemp rope").check()
    assert ada.flaws() == []
    ada.submit("Buy")
    expect(stay).to_contain_text("may take 1 ration")

    gm.tap("Spend 3 nights")
    ada.tap("Downtime")
    ada.dialog.get_by_label("Describe what you do").press("Enter")
    ada.dialog.get_by_role("button", name="Send a message").click()
    expect(gm.story("Mara sends a message")).to_be_visible()
    expect(stay).not_to_contain_text("downtime action")
