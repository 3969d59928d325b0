"""A delve and a cycle of downtime, from the GM's panel and a phone."""

from playwright.sync_api import expect


def test_the_panel_walks_the_gm_through_a_turn_and_upkeep(night):
    gm = night.gm("Delvers", game="Guard and Control", demo=True)
    ada = night.player(gm, "Ada")
    ada.tap(ada.page.locator('nav [data-show="table"]'))
    gm.use_real_dice()
    gm.tap("Delve")
    gm.submit("Begin a delve")
    with gm.in_taps(1):
        gm.tap("End the turn")
        gm.type_in("Hazard die", "5")
    expect(gm.story("All is quiet")).to_be_visible()
    expect(ada.page.locator("#procedure")).to_contain_text("Turn 2")
    assert not ada.scrolls_sideways()

    gm.unfold("More", gm.page.locator("#procedure"))
    gm.tap("Leave safely")
    gm.tap("Downtime")
    gm.submit("Begin downtime")
    expect(gm.page.locator("#procedure .primary")).to_have_text("Pay upkeep")
    expect(ada.page.locator("#procedure")).to_contain_text("Cycle 1")


def test_a_player_sees_the_odds_of_the_dark_and_is_brought_back(night):
    gm = night.gm("Delvers", game="Guard and Control", demo=True)
    ada = night.player(gm, "Ada")
    ada.tap("Play Ketta")
    gm.tap("Delve")
    gm.submit("Begin a delve")
    gm.unfold("More", gm.page.locator("#procedure"))
    gm.tap("The darkness takes them")
    gm.tick("They may bargain")
    gm.submit("The darkness takes them")
    expect(ada.card("Ketta's fate in the dark")).to_contain_text("40%")
    assert not ada.scrolls_sideways()
    ada.tap_in("Ketta's fate in the dark", "7")
    gm.unfold("Growth")
    gm.tap("Ketta is back")
    expect(gm.story("Ketta is back with the party")).to_be_visible()
