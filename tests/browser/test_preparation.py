from playwright.sync_api import expect

from tests.browser.steps import take_over


def test_a_fight_is_prepared_in_secret_and_a_player_works_at_its_goal(night):
    gm = night.gm(demo=True)
    ada = take_over(night, gm, "Ada", "Mara")
    gm.page.locator("#table-panel-prepared summary").first.click()
    gm.tap("Prepare a scene")
    gm.page.get_by_role("dialog").get_by_label("Name").fill("The idol")
    gm.submit("Prepare a scene")
    opened = gm.page.locator("[id^=table-panel-opened][role=group]")
    opened.get_by_role("button", name="Pick").first.click()
    gm.page.get_by_role("button", name="6. Destruction").click()
    expect(opened).to_contain_text("Type: Destruction")
    gm.tap("Add", opened)
    gm.page.get_by_role("dialog").get_by_role("button", name="Grave rat").first.click()
    expect(opened).to_contain_text("Foes: Grave rat")
    expect(ada.page.locator("body")).not_to_contain_text("The idol")

    gm.tap("Start it")
    ada.tap("Bring something down on it (athletics)")
    ada.card("Mara tries")
    assert ada.flaws() == []
