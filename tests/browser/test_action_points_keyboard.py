"""A fight of Action Points with no pointer at all. Every face is typed."""

from playwright.sync_api import expect

from tests import api
from tests.browser.steps import seat_of, take_over
from tests.browser.test_keyboard import press


def roll(person, title, faces):
    expect(person.card(title).locator("[data-faces]")).to_be_focused()
    person.page.keyboard.type(faces + "\n")


def test_the_keyboard_is_led_through_a_turn_and_past_a_foe_who_dies_in_its_own(night, house):
    gm = night.gm(game="Action Points", demo=True)
    ada = take_over(night, gm, "Ada", "Hesper")
    with api.client(house) as http:
        for person in (gm, ada):
            seat_of(person, http).act("seat.dice", real=True)
    expect(ada.page.get_by_text("Real dice for small rolls too: on")).to_be_visible()

    press(ada, "n", "Sword d8")
    press(ada, "Enter Tab", "Toll thief")
    ada.page.keyboard.press("Enter")
    roll(ada, "Hesper attacks Toll thief", "20 8")
    press(ada, "", "Sword d8")
    press(ada, "Tab Tab Tab", "Gain Advantage")
    for left in (2, 1, 0):
        ada.page.keyboard.press("Enter")
        expect(ada.page.locator(".sheet .points")).to_have_accessible_name(f"{left} of 4 AP")
    press(ada, "", "End turn")
    ada.page.keyboard.press("Enter")

    # The Save is rolled late. 8 damage takes its 3 HP and 5 STR, and 1 + 5 misses DC 15.
    expect(gm.page.get_by_role("group", name="Toll thief's turn")).to_be_visible()
    roll(gm, "Toll thief saves against Hesper", "1")
    roll(gm, "critical damage", "1")
    roll(gm, "morale", "20")
    expect(gm.page.locator("#turn")).to_contain_text("Toll thief is out of the fight.")
    press(gm, "", "End turn")
    gm.page.keyboard.press("Enter")
    expect(gm.page.get_by_role("group", name="Odo's turn").locator(":focus")).to_be_visible()
