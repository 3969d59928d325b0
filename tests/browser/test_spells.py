"""Casting a spell of Haunted Matter on a phone."""

from playwright.sync_api import expect

from tests.browser.steps import take_over


def test_a_fireball_from_a_scroll_is_priced_rolled_and_trimmed(night):
    gm = night.gm(demo=True)
    ada = take_over(night, gm, "Ada", "Mara")
    gm.do("add gear")
    gm.dialog.get_by_role("searchbox").fill("scroll")
    gm.page.keyboard.press("Enter")

    ada.tap("Cast a spell")
    ada.dialog.get_by_role("button", name="Fireball").click()
    builder = ada.card("Mara shapes Fireball")
    expect(builder).to_contain_text("Costs 4 successes")
    builder.get_by_role("combobox", name="Complexity").select_option("3")
    expect(builder).to_contain_text("Costs 5 successes")
    assert ada.flaws() == []
    ada.answer("Mara shapes Fireball", "Accept")

    ada.tap_in("Mara casts Fireball", "6 4 4")
    ada.answer("Mara has 4 successes", "Accept")
    expect(gm.story("The spell works: 3 damage a success")).to_be_visible()
