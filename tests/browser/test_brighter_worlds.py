"""A scene of Brighter Worlds, from creation to a critical wound. Every face is typed."""

from playwright.sync_api import expect

from tests.browser.steps import aim


def test_a_new_character_fights_and_takes_critical_damage(night):
    gm = night.gm("Ferry", game="Brighter Worlds")
    ada = night.player(gm, "Ada")
    ada.use_real_dice()
    ada.tap("Make a character")
    ada.dialog.get_by_label("Name", exact=True).fill("Wren")
    ada.submit("Make a character")
    ada.tap_in("Wren rolls for items", "7 1 2 2 3 3")
    ada.answer("What does Wren bring?", "Accept")
    expect(ada.page.locator(".sheet")).to_contain_text("2/2 Grit")

    with gm.in_taps(2):
        gm.unfold("Add a foe")
        gm.tap("Hardy")
    gm.tap("Start a fight")
    gm.submit("Start a fight")
    expect(ada.page.locator(".sheet")).to_contain_text("Your turn")
    with ada.in_taps(2):  # and a third to roll, if the dice are not real
        aim(ada, "Notched axe", "Foe")
    with gm.in_taps(1):
        gm.tap("Roll the attacks")
    expect(ada.card("Wren attacks Foe")).to_contain_text("before its armor")
    # As the second half of a double click, since this button slides under the pointer.
    gm.page.get_by_role("button", name="End the fight").dispatch_event("click", {"detail": 2})
    assert not ada.flaws()
    ada.tap_in("Wren attacks Foe", "5")
    expect(gm.creature("Foe")).to_contain_text("2/7 Grit")
    expect(gm.log).not_to_contain_text("The fight is over")

    gm.unfold("Attack", gm.creature("Foe"))
    gm.tap("Wren", gm.creature("Foe"))
    gm.tap("Roll the attacks")
    gm.type_in("Foe attacks Wren", "6")
    ada.tap_in("Wren saves with STR against 4 Direct Damage", "3")
    expect(ada.page.get_by_role("button", name="Save with STR, d6")).to_be_visible()
    expect(gm.creature("Wren")).to_contain_text("Incapacitated")
    assert not gm.flaws()
    assert not ada.flaws()
