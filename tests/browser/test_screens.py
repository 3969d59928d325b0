"""Every screen passes axe in light and dark, fits its width, and can be tapped."""

from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.browser.steps import aim, choose_traits, take_over, turn_to


def test_the_pages_before_the_table(night):
    gm = night.gm("A table with a very long name, " * 3)
    guest = night.arrive(night.join_link(gm), PHONE)
    assert guest.flaws() == []
    home = guest.page.url.partition("/t/")[0]
    for path in (f"/host/{night.server.host_key}", "/rules/haunted-matter", "/host/wrong"):
        guest.page.goto(home + path)
        assert guest.flaws() == [], path


def test_the_screens_of_the_gm(night):
    gm = night.gm(demo=True)
    aim(gm, "Great axe", "Cutthroat")
    gm.card("Mara attacks")
    assert gm.flaws() == []
    gm.type_in("Mara attacks", "1 4")
    gm.card("reacts")
    gm.unfold("Call for a roll")
    gm.unfold("Why")
    assert gm.flaws() == []
    for button, shown in (("Players", "img"), ("Actions", "input")):
        gm.tap(button)
        expect(gm.dialog.locator(shown)).to_be_visible()
        assert gm.flaws() == [], button
        gm.tap("Close")
    gm.do("edit a foe")
    assert gm.flaws() == []
    gm.tap("Close")
    gm.page.set_viewport_size(PHONE["viewport"])
    assert gm.flaws() == []


def test_the_screens_of_a_player(night):
    gm = night.gm(demo=True)
    ada = take_over(night, gm, "Ada", "Mara")
    aim(ada, "Great axe", "Cutthroat")
    ada.unfold("Real dice", ada.card("Mara attacks"))
    assert ada.flaws() == []
    ada.tap_in("Mara attacks", "1 4")
    gm.answer("reacts", "Accept")
    for screen in ("Party", "Log", "Rules", "Sheet"):
        ada.tap(screen)
        expect(ada.page.locator(".pane:visible > *").first).to_be_visible()
        assert ada.flaws() == [], screen

    ada.unfold("Another character")
    ada.tap("Make a character")
    ada.dialog.get_by_label("Name", exact=True).fill("Wren")
    assert ada.flaws() == []
    turn_to(ada, "Traits")
    choose_traits(ada, "Will", "Aim")
    ada.tap("Next")
    expect(ada.toast).to_be_visible()
    assert ada.flaws() == []
    ada.tap("Ask the GM")
    assert ada.flaws() == []
