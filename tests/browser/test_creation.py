import re

from playwright.sync_api import expect

from tests.browser.steps import choose_traits, turn_to


def test_each_step_is_checked_as_it_is_left_and_the_gm_may_allow_more(night):
    gm = night.gm()
    ada = night.player(gm, "Ada")
    ada.tap("Make a character")
    ada.dialog.get_by_label("Name", exact=True).fill("Wren")
    language = ada.dialog.get_by_label("Second language")
    expect(language).to_be_visible()
    turn_to(ada, "Traits")
    choose_traits(ada, "Will Stealth", "Melee Aim Mind Medicine")
    ada.tap("Next")
    expect(ada.toast).to_contain_text("not 4")
    ada.tick("Survival at 2")
    turn_to(ada, "Power")
    tally = ada.dialog.locator(".tally output:visible")
    expect(tally).to_have_text("0 of 2")

    ada.tap("Back")
    ada.tap("Back")
    ada.tick(re.compile("^Dwarf"))
    expect(language).to_be_hidden()
    turn_to(ada, "Traits")
    turn_to(ada, "Power")
    expect(tally).to_have_text("0 of 1")
    ada.tick("Brutal")
    ada.tick("Berserker")
    ada.tap("Next")
    expect(ada.toast).to_contain_text("not 2")
    ada.tap("Ask the GM")
    ada.tick("Bows")
    ada.tap("Next")
    expect(ada.toast.locator("p")).to_have_text("Choose 2 weapon specializations, not 1.")
    ada.tap("Ask the GM")
    expect(gm.log).not_to_contain_text("Wren")
    ada.submit("Join the party")

    plea = gm.page.locator(".question.asked")
    expect(plea).to_contain_text("Choose 1 power, not 2. Choose 2 weapon specializations, not 1.")
    expect(ada.page.locator("#dock")).to_contain_text("You have asked the GM")
    gm.tap(plea.get_by_role("button", name="Allow"))
    powers = ada.page.get_by_role("region", name="Powers").locator("li b")
    expect(powers).to_have_text(["Brutal", "Berserker"])
