"""Downtime and growth, with numbers worked out from the book."""

import pytest

from oddtable.games.guard_and_control.world import Burden
from tests.games.guard_and_control.setting import foe, hero, sheet
from tests.games.guard_and_control.steps import do, say


def test_a_cycle_of_upkeep_work_and_upheaval(scene):
    hero(scene, coins=200, strength=1, max_strength=18)
    scene.act("downtime.begin")
    scene.act("downtime.major", character="mara")
    scene.answer()
    do(scene, "downtime.cycle")
    say(scene, "comfortable", 4, 1)
    scene.answer()
    assert (sheet(scene).coins, sheet(scene).strength) == (175, 18)
    scene.act("downtime.buy", character="mara", gear="torch")
    scene.will_roll(7, 6)
    scene.answer()
    assert sheet(scene).coins == 162
    scene.act("tracker.add", name="Calm the town", length=1, cost=50, eases="insecurity")
    scene.act("downtime.major", character="mara")
    scene.answer()
    scene.act("downtime.cycle")
    say(scene, "meager", 3, 5)
    assert (sheet(scene).coins, scene.state.campaign.settlements["Town"].conditions) == (107, [])


def test_factions_scheme_until_the_party_meddles(scene):
    scene.act("downtime.begin")
    scene.act("settlement.condition", condition="famine")
    scene.act("faction.add", name="Guild", resources=1)

    def town():
        return scene.state.campaign.settlements["Town"]

    (id,) = town().factions
    do(scene, "downtime.cycle", 5)
    scene.will_roll(5)
    scene.answer()
    assert (town().conditions, town().factions[id].progress) == ([], 2)
    do(scene, "downtime.cycle", 6, 3)
    assert town().factions[id].progress == 3
    scene.act("faction.interfere", faction=id, by=1)
    assert (town().factions[id].resources, scene.state.campaign.downtime) == (2, None)


def test_guard_and_abilities_grow(scene):
    hero(scene, guard=6)
    scene.act("growth.adventure")
    scene.act("downtime.begin")
    do(scene, "growth.guard", 3, 3, character="mara")
    scene.refused("growth.guard", character="mara")
    scene.act("growth.change", character="mara", cause="A boon", number="control", by=2)
    assert (sheet(scene).max_guard, sheet(scene).max_control) == (7, 12)


def test_six_xp_from_questions_make_a_level(scene):
    hero(scene)
    scene.act("house_rules", xp_method="questions")
    for yes in ("123456", "12345", "12", "1"):
        scene.act("xp.questions", yes=list(yes))
    assert (sheet(scene).career.level, sheet(scene).career.xp) == (2, 1)


@pytest.mark.parametrize("method", ["eulogy", "rumor-jar"])
def test_four_deeds_make_a_level(scene, method):
    hero(scene)
    scene.act("house_rules", xp_method=method)
    for number in range(4):
        scene.act("xp.deed", character="mara", deed=f"Deed {number}")
    assert (sheet(scene).career.level, sheet(scene).career.xp) == (2, 0)


def test_a_bingo_line_is_a_level(scene):
    hero(scene)
    scene.act("house_rules", xp_method="bingo")
    for square in (5, 9, 13, 17, 21):
        assert sheet(scene).career.level == 1
        scene.act("bingo.mark", square=square)
    assert sheet(scene).career.level == 2


def test_the_party_hears_of_a_bingo_before_it_says_who_takes_the_level(scene):
    hero(scene, holder=(ann := scene.join("Ann")))
    hero(scene, "Bram")
    scene.act("house_rules", xp_method="bingo")
    for square in range(1, 6):
        scene.act("bingo.mark", square=square)
    assert "Bingo!" in scene.heard(ann)
    assert not scene.question().habit
    scene.answer(choice="bram")
    assert [each.career.level for each in scene.state.party] == [1, 2]
    assert scene.state.campaign.daubed == []


def test_a_player_proposes_deeds_and_finds_the_reroll_on_the_sheet(scene):
    hero(scene, holder=(ann := scene.join("Ann")))
    scene.act("house_rules", xp_method="eulogy")
    for number, verdict in enumerate(("yes", "no", "yes", "yes", "yes")):
        scene.take("Record a deed", seat=ann, character="mara", deed=f"Deed {number}")
        assert not (scene.questions(ann) or scene.question().habit)
        scene.answer(choice=verdict)
    career = sheet(scene).career
    assert (career.level, career.xp, "Deed 1" in career.eulogy) == (2, 0, False)
    assert "Reroll Guard" not in scene.offers(ann)
    scene.act("downtime.begin")
    assert scene.offers(ann)["Reroll Guard"].sheet == "mara"


def test_the_bowl_is_filled_spent_and_rolled(scene):
    hero(scene)
    foe(scene)
    scene.act("house_rules", xp_method="dice")
    scene.act("creature.edit", creature="wolf", strength=0)
    for deed in ("safety", "mission"):
        scene.act("xp.add-die", deed=deed)
    scene.act("save", creature="mara", ability="strength")
    scene.roll("3 13", xp_die="d6")
    assert (sheet(scene).marks, scene.state.campaign.bowl) == ({}, [4, 10])
    do(scene, "xp.roll", 1, 2)
    assert (sheet(scene).career.xp, sheet(scene).max_guard) == (1, 6)


def test_no_omens_tip_a_nine_into_hope(scene):
    hero(scene)
    scene.act("retire", character="mara", hope="a farm", fear="debt")
    # With +1, the fear needs 2-5 (10 ways), a mixed fate 6-8 (16) and the hope 9-12 (10).
    assert scene.odds("Outcome") == {"The fear": "5/18", "Mixed": "4/9", "The hope": "5/18"}
    scene.roll("4 5")
    assert not scene.state.characters
    assert scene.state.campaign.retired[0].fate == "The hope comes true: a farm"


@pytest.mark.parametrize(
    ("level", "omens", "hope"),
    [(2, 4, "1/36"), (4, 3, "1/6"), (5, 0, "5/12"), (7, 1, "1/6"), (9, 1, "1/12")],
)
def test_level_and_omens_move_the_odds_of_hope(scene, level, omens, hope):
    hero(scene, omens=omens)
    scene.act("house_rules", xp_method="eulogy")
    scene.act("growth.edit", character="mara", level=level)
    scene.act("retire", character="mara", hope="a farm", fear="debt")
    assert scene.odds("Outcome")["The hope"] == hope


def test_retiring_with_no_fate_leaves_an_npc(scene):
    hero(scene)
    assert "a hope and a fear" in str(scene.refused("retire", character="mara"))
    scene.act("retire", character="mara", npc=True)
    assert (sheet(scene).is_pc, scene.state.party) == (False, [])


def test_unpaid_upkeep_fills_the_free_slots_and_heals_nothing(scene):
    hero(scene, gear=["mace", "torch"], strength=4, max_strength=10)
    scene.act("downtime.begin")
    do(scene, "downtime.cycle", 6)
    mara = sheet(scene)
    assert (mara.fatigue, len(mara.items), mara.strength, mara.deprived) == (10, 2, 4, {})


def test_recruiting_brings_the_player_a_hireling(scene):
    ada = scene.join("Ada")
    hero(scene, holder=ada, coins=30)
    scene.act("downtime.begin")
    scene.act("downtime.minor", seat=ada, character="mara", errand="recruiting", cost=20)
    say(scene, "yes", *[3] * 13)
    mara, hired = scene.state.characters.values()
    assert (mara.coins, hired.role, hired.holder, hired.strength) == (10, "hireling", ada, 9)


def test_convalescing_removes_a_major_wound(scene):
    limp = Burden(id="limp", name="A limp", hinders="dexterity")
    hero(scene, coins=5, burdens={"limp": limp})
    scene.act("downtime.begin")
    scene.act("downtime.major", character="mara")
    say(scene, "limp")
    scene.act("downtime.cycle")
    say(scene, "meager", 6)
    assert (sheet(scene).burdens, sheet(scene).coins) == ({}, 0)


@pytest.mark.parametrize(
    ("before", "faces", "after"), [(5, [6], 6), (8, [6, 5], 11), (9, [1] * 3, 10)]
)
def test_max_guard_sets_the_dice_of_its_reroll(scene, before, faces, after):
    hero(scene, guard=before)
    scene.act("growth.adventure")
    assert scene.view().state.procedures.growth.lines == [
        "Mara has 1 Guard reroll to take in downtime."
    ]
    scene.act("downtime.begin")
    do(scene, "growth.guard", *faces, character="mara")
    assert not scene.view().state.procedures.growth.lines
    assert (sheet(scene).max_guard, scene.dice.faces) == (after, [])
