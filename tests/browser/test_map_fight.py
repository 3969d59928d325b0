"""A fight on the demo's map. Every face that counts is typed, so the numbers are known."""

import re

from playwright.sync_api import expect

from tests import api
from tests.browser.steps import seat_of, take_over


def set_the_stage(house, gm, *players):
    """Mara, who has will 2, gains Summoner and a scroll. Borin is a Defender already."""
    with api.client(house) as http:
        seat = seat_of(gm, http)
        ids = {each["name"]: each["id"] for each in seat.view()["state"]["characters"]}
        seat.act("power.set", character=ids["Mara"], power="summoner")
        seat.act("item.add", character=ids["Mara"], gear="scroll")
        for player in players:
            seat_of(player, http).act("seat.dice", real=True)


def shows(gm, name, *figures):
    for each in figures:
        expect(gm.creature(name)).to_contain_text(re.compile(rf"(?<!\d){each}"))


def test_a_summon_a_spell_and_a_defender_out_of_turn(night, house):
    gm = night.gm(demo=True)
    ada, bo = take_over(night, gm, "Ada", "Mara"), take_over(night, gm, "Bo", "Borin")
    set_the_stage(house, gm, ada, bo)

    # The summon joins the lookout in the loft, and its token keeps to a summon's rules.
    ada.tap("Summon (2 fatigue)")
    ada.answer("chooses for good", "Accept")
    ada.answer("Where does Spirit appear", "Drying loft")
    ada.tap_in("Does Mara's magic hold", "3 3 3")
    loft = gm.page.locator("#table").get_by_role("group", name="Drying loft")
    expect(loft.get_by_role("button", name="Move Spirit")).to_be_visible()
    shows(gm, "Mara", "8/8 HP", "2 fatigue")
    ada.tap("Move Spirit")
    ada.tap("To Tannery yard")
    expect(ada.toast).to_contain_text("Spirit cannot move on its first turn")
    ada.tap("Close", ada.toast)

    ada.tap("Cast a spell")
    ada.tap(ada.dialog.get_by_role("button", name="Magic Missile"))
    builder = ada.card("Mara shapes Magic Missile")
    expect(builder).to_contain_text("Costs 2 successes")
    builder.get_by_role("combobox", name="Complexity").select_option("3")
    expect(builder).to_contain_text("Costs 4 successes")
    ada.tick(re.compile("^A fourth die"), builder)
    expect(builder).to_contain_text("Scroll takes 2 fatigue")
    assert ada.flaws() == []
    ada.answer("Mara shapes Magic Missile", "Accept")

    # Two successes and the free one buy only a demanding spell: 3 a die, and 1 for greater
    # numbers. The cutthroat's point of armor stops one of the two.
    ada.tap_in("Mara casts Magic Missile", "5 4 2 2")
    ada.answer("Mara has 3 successes", "Accept")
    shows(gm, "Cutthroat", "2/6 HP", "0/1 armor")

    # The two failed dice come back, and take both points of Mara's armor.
    gm.card("reacts to Mara").get_by_role("combobox", name="Who reacts").select_option(
        label="Cutthroat 2"
    )
    gm.answer("Cutthroat 2 reacts to Mara", "Accept")
    shows(gm, "Mara", "6/6 HP", "4 fatigue", "0/2 armor")

    # Borin takes the blow instead, a die weaker. The status is one that no dwarf suffers.
    bo.tap("Borin takes it for Mara (2 fatigue, a status)")
    bo.tap_in("Borin's physical status", "1")
    shows(gm, "Borin", "8/8 HP", "2 fatigue", "2/3 armor")
    shows(gm, "Mara", "6/6 HP", "2/2 armor")
    shows(gm, "Cutthroat", "2/6 HP")

    ada.tap_in("Spirit strikes in Drying loft", "6 2")
    bo.tap("Log")
    expect(bo.story("Lookout falls")).to_contain_text("1 success deals 2 to Lookout")
    expect(loft.get_by_role("button", name="Move Lookout")).to_have_count(0)
