"""Delves and escapes, with numbers worked out from the book."""

import pytest

from tests.games.guard_and_control.setting import hero, sheet
from tests.games.guard_and_control.steps import do, say


def delve(scene, turn=1):
    scene.act("dungeon.begin")
    with scene.arranging() as world:
        world.campaign.delve.turn = turn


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
    risk = scene.odds("Outcome")
    assert (risk["Dead"], risk["Captured"]) == ("2/5", "1/10")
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
    scene.roll("3")
    assert set(scene.odds("Outcome").values()) == {"1/8"}
    scene.will_roll(*faces[1:])
    scene.roll(str(faces[0]))
    mara = sheet(scene)
    assert (mara.state, len(mara.items), len(mara.scars)) == (state, items, scars)


def test_a_traitor_gets_away(scene):
    hero(scene)
    hero(scene, "Bo")
    delve(scene)
    scene.act("dungeon.escape")
    scene.roll("5", "Bo")
    scene.roll("20", "Mara")
    scene.roll("7", "Mara")
    say(scene, "bo")
    scene.roll("7", "Bo")
    scene.will_roll(4)
    scene.roll("6", "Bo")
    scene.roll("20", "body")
    assert (sheet(scene).state, sheet(scene, "bo").state) == ("up", "dead")


def test_a_bargain_buys_a_way_out_of_the_dark(scene):
    hero(scene, gear=["mace"])
    delve(scene)
    scene.act("dungeon.darkness")
    say(scene, "mace")
    say(scene, "yes")
    assert (sheet(scene).state, sheet(scene).items) == ("up", {})


def test_only_a_comrade_who_is_escaping_can_be_betrayed(scene):
    for name in ("Mara", "Bo", "Cy"):
        hero(scene, name)
    delve(scene)
    scene.act("dungeon.escape")
    scene.roll("20", "Bo")
    scene.roll("1", "Bo")
    scene.roll("20", "Mara")
    scene.roll("7", "Mara")
    assert [each.id for each in scene.question("betray").fields[0].options] == ["again", "cy"]
    scene.answer("betray", choice="cy")
    scene.will_roll(5)
    scene.roll("3", "Cy's failed escape")
    assert [each.id for each in scene.state.party] == ["bo"]
    assert not scene.questions()  # Cy's own save no longer matters


def meet_mara_again(scene, fate, *faces):
    hero(scene, gear=["mace"], strength=15)
    delve(scene)
    scene.act("dungeon.darkness", bargain=False)
    scene.roll(fate)
    delve(scene)
    scene.act("encounters.set", others="Bats")
    do(scene, "dungeon.turn", 1, 2, *faces)


def test_a_changed_character_comes_back_as_a_foe(scene):
    meet_mara_again(scene, "5", 1, 1)
    (met,) = scene.state.foes.values()
    assert (met.name, met.strength, met.standing, met.range) == ("Mara", 15, True, "far")
    assert ([each.name for each in met.items.values()], sheet(scene).items) == (["Mace"], {})
    do(scene, "dungeon.turn", 1, 3, 4)  # only the bats are left, so no die picks among them
    assert len(scene.state.foes) == 1


def test_a_lost_character_is_found(scene):
    meet_mara_again(scene, "6")
    say(scene, "yes")
    assert ([each.id for each in scene.state.party], scene.state.foes) == (["mara"], {})


def test_a_lantern_burns_oil_and_outlasts_wind_and_magic(scene):
    hero(scene, gear=["lantern", "oil-can"])
    delve(scene, turn=7)
    scene.act("light.kindle", character="mara", kind="lantern")
    scene.act("dungeon.effect", name="Flight")
    (id,) = scene.state.campaign.delve.lights
    scene.refused("light.douse", light=id, wind=True)
    do(scene, "dungeon.turn", 5)
    left = scene.state.campaign.delve
    assert (left.lights[id].dim, left.effects, sheet(scene).items["oil-can"].uses) == (True, [], 2)


def test_pressing_on_with_a_full_burden_deprives(scene):
    hero(scene, fatigue=12, guard=0)
    delve(scene, turn=7)
    for _ in range(2):
        do(scene, "dungeon.turn", 4)
        say(scene, "no")
    assert (sheet(scene).fatigue, list(sheet(scene).deprived)) == (12, ["no free slot"])
