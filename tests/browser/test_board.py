"""Clocks, baggage and house rules, at a table of each game."""

import pytest
from playwright.sync_api import expect

from oddtable.games import GAME_IDS, game_named


@pytest.mark.parametrize("game", GAME_IDS)
def test_clocks_baggage_and_house_rules_reach_a_phone(night, game):
    gm = night.gm(game=game_named(game).name, demo=True)
    ada = night.player(gm, "Ada")
    ada.tap(ada.page.get_by_role("button", name="Play ").first)

    item = ada.page.locator("#sheets details[id^=item-]").last
    name = item.locator("summary b").inner_text()
    ada.tap(item.locator("summary"))
    ada.tap("Move", item)
    ada.dialog.get_by_label("Party stash").check()
    ada.submit("Move an item")
    expect(gm.creature("Party stash")).to_contain_text(name)

    for clock, secret in (("The tide", False), ("The traitor", True)):
        gm.tap("Add a clock")
        gm.dialog.get_by_label("Name").fill(clock)
        gm.dialog.get_by_label("Secret").set_checked(secret)
        gm.submit("Add a clock")
    gm.tap("Fill a segment", gm.creature("The tide"))
    ada.tap("Party")
    expect(ada.page.get_by_role("img", name="The tide: 1 of 4")).to_be_visible()
    assert "traitor" not in ada.page.content()

    gm.unfold("House rules")
    gm.tap("Change the house rules")
    gm.tap(gm.dialog.locator("[data-step='1']").first)
    gm.submit("Change the house rules")
    expect(ada.page.locator("#house-rules")).to_contain_text("1 changed")
    assert not ada.flaws()
