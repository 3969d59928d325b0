"""Delves, journeys, downtime and growth, with numbers worked out from the book."""

import pytest

from tests.games.guard_and_control.setting import foe, hero, sheet


def do(scene, action, *faces, **args):
    scene.will_roll(*faces)
    scene.act(action, **args)


def say(scene, choice, *faces):
    scene.will_roll(*faces)
    scene.answer(choice=choice)


def delve(scene, turn=1):
    scene.act("dungeon.begin")
    with scene.arranging() as world:
        world.campaign.delve.turn = turn


def set_out(scene, weather=(3, 4), **land):
    do(scene, "journey.begin", *weather, **land)


def test_a_torch_outlasts_the_first_hour_then_dims_and_dies(scene):
    hero(scene, gear=["torch"])
    delve(scene, turn=6)
    scene.act("light.kindle", character="mara")
    assert sheet(scene).items["torch"].uses == 2
    for dim in ([False], [True], []):
        do(scene, "dungeon.turn", 5)
        assert [each.dim for each in scene.state.campaign.delve.lights.values()] == dim
    assert scene.state.time == 8 * 3600 + 30 * 60


def test_signs_are_secret_and_the_next_one_brings_them(scene):
    ada = scene.join("Ada")
    delve(scene)
    do(scene, "dungeon.turn", 2, 1)
    do(scene, "dungeon.turn", 3)
    assert "Toll thief" not in scene.heard(ada) + str(scene.view(ada).state)
    do(scene, "dungeon.turn", 1, 1, 1)
    (met,) = scene.state.foes.values()
    assert (met.name, met.range, met.disposition) == ("Toll thief", "far", "hostile")


def test_pressing_on_tires_and_then_fatigues(scene):
    hero(scene)
    delve(scene, turn=7)
    for fatigue in (0, 1):
        do(scene, "dungeon.turn", 4)
        say(scene, "no")
        assert sheet(scene).fatigue == fatigue
    do(scene, "dungeon.turn", 6, resting=True)
    assert scene.state.campaign.delve.tired == []


@pytest.mark.parametrize(
    ("faces", "state", "items", "scars"),
    [
        ([4], "dead", 1, 0),
        ([5], "fled", 1, 0),
        ([8], "fled", 1, 0),
        ([9], "up", 0, 0),
        ([10, 12], "up", 1, 1),
    ],
    ids=["dead", "changed", "traumatized", "stripped", "scarred"],
)
def test_the_dark(scene, faces, state, items, scars):
    hero(scene, gear=["mace"])
    delve(scene)
    scene.act("dungeon.darkness")
    say(scene, "roll", *faces)
    mara = sheet(scene)
    assert (mara.state, len(mara.items), len(mara.scars)) == (state, items, scars)


@pytest.mark.parametrize(
    ("faces", "state", "items", "scars"),
    [([1], "up", 1, 0), ([2, 1, 9, 1], "up", 0, 0), ([4], "fled", 1, 0), ([8, 12], "up", 1, 1)],
    ids=["unharmed", "stripped", "lost", "scarred"],
)
def test_an_escape_must_beat_the_dv(scene, faces, state, items, scars):
    hero(scene, gear=["mace", "spear"], dexterity=14)
    delve(scene)
    scene.act("dungeon.escape", lost=True)
    scene.answer(items=["spear"])
    assert scene.odds("Outcome")["Success"] == "3/5"  # 4 to 14, and the 1
    scene.will_roll(*faces)
    scene.roll("3")
    mara = sheet(scene)
    assert (mara.state, len(mara.items), len(mara.scars)) == (state, items, scars)


def test_a_traitor_gets_away(scene):
    hero(scene)
    hero(scene, "Bo")
    delve(scene)
    scene.act("dungeon.escape")
    scene.roll("5", "Bo")
    scene.will_roll(7)
    scene.roll("20", "Mara")
    say(scene, "bo", 7, 6, 4)
    scene.roll("20", "body")
    assert (sheet(scene).state, sheet(scene, "bo").state) == ("up", "dead")


def test_bad_weather_halves_the_pace_and_tires(scene):
    hero(scene)
    set_out(scene, (1, 1))
    do(scene, "journey.travel", 6)
    scene.roll("11", "weather")
    assert (scene.state.campaign.journey.miles, sheet(scene).fatigue) == (3, 1)


def test_a_forced_march_is_slept_off_in_camp(scene):
    hero(scene, gear=["rations"])
    with scene.arranging() as world:
        world.time = 0
    set_out(scene)
    for _ in range(4):
        do(scene, "journey.travel", 6, way="road")
    assert scene.state.campaign.journey.miles == 48
    assert (sheet(scene).fatigue, bool(sheet(scene).deprived)) == (1, True)
    do(scene, "journey.camp", 4)
    do(scene, "journey.camp", 5, 3, 4)
    mara = sheet(scene)
    assert (mara.fatigue, mara.deprived, mara.items["rations"].uses) == (0, {}, 2)


def test_a_standing_camp_eats_every_day(scene):
    hero(scene, gear=["rations"])
    set_out(scene)
    for watch in range(7):
        do(scene, "journey.camp", 6, *((3, 4) if watch == 3 else ()))
    assert sheet(scene).items["rations"].uses == 1


def test_a_lost_party_veers_in_secret(scene):
    ada = scene.join("Ada")
    hero(scene)
    set_out(scene)
    scene.act("journey.travel", way="trackless", navigator="mara")
    scene.roll("15")
    say(scene, "fail", 7, 6)
    assert scene.state.campaign.journey.veered == "right"
    assert "right" not in scene.heard(ada) + str(scene.view(ada).state)


def test_foraging_harvesting_and_scouting(scene):
    for name in ("Mara", "Bo", "Cy"):
        hero(scene, name)
    set_out(scene)
    do(scene, "journey.gather", 7, 5, character="mara", activity="foraging", tools=True)
    assert [(each.name, each.uses) for each in sheet(scene).items.values()] == [("Feverfew", 5)]
    scene.act("journey.gather", character="bo", activity="harvesting")
    scene.roll("15")
    say(scene, "fail")
    say(scene, "yes", 3)
    assert (sheet(scene, "bo").items, sheet(scene, "bo").strength) == ({}, 7)
    scene.act("journey.scout", character="cy", feature="a ford")
    assert scene.state.campaign.journey.miles == 0


def test_wilderness_hazards(scene):
    hero(scene)
    with scene.arranging() as world:
        world.time = 0
    set_out(scene)
    do(scene, "journey.watch", 2, 1)
    do(scene, "journey.watch", 1, 6, 6, 12, 3)
    assert [each.range for each in scene.state.foes.values()] == ["out-of-range"]
    do(scene, "journey.watch", 4)
    say(scene, "no")
    do(scene, "journey.watch", 5, 3)
    say(scene, "fatigue")
    assert sheet(scene).fatigue == 2
    assert "tar pits" in scene.heard("gm")
    do(scene, "journey.watch", 3)
    say(scene, "weather", 6, 6)
    assert scene.state.campaign.journey.weather == "Clear and warm"


def test_a_cycle_of_upkeep_work_and_upheaval(scene):
    hero(scene, coins=200, strength=1, max_strength=18)
    scene.act("downtime.begin")
    scene.act("downtime.major", character="mara")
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
    do(scene, "retire", 4, 5, character="mara", hope="a farm", fear="debt")
    assert not scene.state.characters
    assert scene.state.campaign.retired[0].fate == "The hope comes true: a farm"
