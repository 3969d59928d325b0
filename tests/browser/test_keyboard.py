"""A fight of Haunted Matter with no pointer at all, on the GM's laptop and on a player's."""

from playwright.sync_api import expect

from tests import api
from tests.browser.steps import seat_of

WREN = {
    "name": "Wren",
    "race": "dwarf",
    "threes": ["will", "stealth"],
    "twos": ["melee", "aim", "mind", "medicine", "survival"],
    "powers": ["brutal"],
    "training": ["two-handed", "bows"],
    "gear": ["great-axe"],
}
IN_PLAIN_SIGHT = """(control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    const uncovered = control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    return uncovered && getComputedStyle(control).outlineStyle !== 'none';
}"""


def press(person, keys, lands_on):
    """The keys leave the focus on the control of that name, where it can be seen."""
    for key in keys.split():
        person.page.keyboard.press(key)
    focused = person.page.locator(":focus")
    expect(focused).to_have_accessible_name(lands_on)
    assert focused.evaluate(IN_PLAIN_SIGHT)


def swing(player, faces):
    press(player, "", "Great axe 3 damage")
    press(player, "Enter Tab", "Regular foe")
    press(player, "Enter", "Faces 1d6 main, 1d6")
    player.page.keyboard.type(faces + "\n")


def test_a_gm_and_a_player_fight_by_keyboard_alone(night, house):
    gm = night.gm()
    ada = night.player(gm, "Ada")
    with api.client(house) as http:
        seat_of(ada, http).act("character.create", **WREN)
        seat_of(ada, http).act("seat.dice", real=True)
        seat_of(gm, http).act("foe.add", tier="regular")
    expect(gm.creature("Regular foe")).to_be_visible()

    press(gm, "n", "Fight them")
    press(gm, "Enter", "The characters are surprised")
    press(gm, "Escape", "Fight them")
    press(gm, "Enter", "The characters are surprised")
    gm.page.keyboard.press("Enter")
    expect(ada.page.get_by_text("Your turn")).to_be_visible()

    # A partial success: 3 of its 7 HP, and one die back for 2.
    press(ada, "n Enter Tab Escape", "Great axe 3 damage")
    swing(ada, "5 3")
    press(gm, "", "Accept")
    press(gm, "r", "Something extra (1 fatigue)")
    press(gm, "n", "Accept")
    gm.page.keyboard.press("Enter")
    expect(ada.page.locator(".sheet .figures")).to_contain_text("8/10 HP")

    swing(ada, "6 4")
    expect(gm.creature("Regular foe")).to_contain_text("Dead")
    press(gm, "", "End the fight")
    press(gm, "Enter", "They can catch their breath HP comes back")
    gm.page.keyboard.press("Enter")
    expect(ada.page.locator(".sheet .figures")).to_contain_text("10/10 HP")
    expect(gm.page.locator("#party :focus")).to_be_in_viewport()
