"""Arcane weapons for close quarters."""

import pytest

from oddtable.games.haunted_matter.zones import kinds_of
from tests.games.haunted_matter.arcane_fights import armed, freebies, on_a_map, settle, swing, tags
from tests.games.haunted_matter.bearers import SAFE, refusal, use
from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.skirmish import card, due, one, pool, react


def test_1_shadow_knife_darkens_three_turns_a_zone_and_four_in_all(scene):
    on_a_map(scene, "shadow-knife", "crypt", wolf={"damage": 0, "range": 9})
    use(scene, "shadow-knife")
    scene.answer("Hide in the darkness?")
    assert (one(scene).fatigue, "hidden" in one(scene).conditions) == (1, True)
    dark = []
    for turn in range(1, 6):
        if turn == 3:
            scene.act("move", character="mara", zone="yard")
        dark.append(
            [
                id
                for id, zone in scene.state.zones.items()
                if kinds_of(zone) == ["covered", "obscured"]
            ]
        )
        scene.act("turn.end", character="mara")
        settle(scene)
    assert dark == [["gate"], ["gate"], ["gate", "yard"], ["yard"], []]


def test_1_shadow_knife_needs_no_map(scene):
    armed(scene, "shadow-knife")
    use(scene, "shadow-knife")
    scene.answer("Hide", choice="no")
    scene.act("attack", character="mara", weapon="shadow-knife", target="wolf")
    assert pool(scene) == 2


@pytest.mark.parametrize("variant", ["two-handed weapon", "gauntlets"], ids=["weapon", "gauntlets"])
def test_2_crusher_wrecks_a_point_for_two_successes(scene, variant):
    armed(scene, "crusher", variant=variant, wolf={"armor": 5})
    swing(scene, "crusher", "6 4 4")
    assert (one(scene, "wolf").armor, one(scene, "wolf").hp) == (4, 20)


def test_9_gas_blade_poisons_the_zone_on_a_five(scene):
    on_a_map(scene, "gas-blade", "gate", others={"Rat": "yard"})
    hero(scene, "Bram", zone="gate")
    swing(scene, "gas-blade", "5 2 2")
    assert [e.id for e in scene.state.creatures if "poisoned" in e.conditions] == ["bram", "wolf"]


@pytest.mark.parametrize(("faces", "bleeds"), [("5 6 2", True), ("6 5 2", False)])
def test_20_finesse_grants_its_power_and_draws_blood(scene, faces, bleeds):
    armed(scene, "finesse", wolf={"armor": 3})
    swing(scene, "finesse", faces, finesse=True)
    assert "Wolf takes 4: 20 → 16 HP." in scene.heard("gm")
    assert ("bleeding" in one(scene, "wolf").conditions) == bleeds


def test_21_swing_knocks_down_everyone_hit(scene):
    armed(scene, "swing", others=["Rat"])
    swing(scene, "swing", "6 4 2", swing="split")
    assert [(e.hp, "prone" in e.conditions) for e in scene.state.enemies] == [(17, True)] * 2


def test_35_poisoner_marks_until_a_five_or_two_fatigue(scene):
    armed(scene, "poisoner")
    swing(scene, "poisoner", "6 4 4")
    settle(scene)
    assert (one(scene, "wolf").hp, tags(scene, "wolf")) == (14, ["3 poison marks"])
    swing(scene, "poisoner", "5 6 2")
    assert (one(scene, "wolf").hp, tags(scene, "wolf")) == (14 - 4 - 5, [])
    settle(scene)
    swing(scene, "poisoner", "6 2 2")
    settle(scene)
    scene.take("Set off the marks (2 fatigue)")
    assert (one(scene, "wolf").hp, one(scene).fatigue) == (5 - 2 - 1, 2)


def test_36_mudwater_gives_a_maneuver_and_holds_its_ground(scene):
    on_a_map(scene, "mudwater", "gate")
    swing(scene, "mudwater", "4 2 2")
    assert freebies(scene) == ["maneuver"]
    react(scene, action_1="push")
    assert one(scene).zone == "gate"


def test_36_mudwater_yields_to_a_huge_foe(scene):
    on_a_map(scene, "mudwater", "gate", wolf={"size": "huge"})
    swing(scene, "mudwater", "4 2 2")
    react(scene, action_1="push")
    settle(scene)
    assert one(scene).zone == "yard"


def test_36_mudwater_draws_one_attack_out_of_turn(scene):
    hero(scene, "Bram", gear=["sword"])
    armed(scene, "mudwater")
    scene.act("attack", character="bram", weapon="sword", target="wolf")
    scene.roll("4 3", "attacks")
    scene.will_roll(*SAFE)
    scene.take("Draw the next attack (2 fatigue)")
    assert card(scene)["target"] == "mara"
    react(scene)
    assert (one(scene).hp, one(scene, "bram").hp, tags(scene)) == (10 - 2 - 2, 10, [])


def test_40_shadow_bracers_cut_climb_and_leap(scene):
    on_a_map(scene, "shadow-bracers", "yard", training=["martial-arts"])
    scene.act("hide", character="mara")
    use(scene, "shadow-bracers", "leap")
    scene.answer("shadow", choice="yard")
    assert "once per session" in refusal(scene, "shadow-bracers", "leap")
    swing(scene, "shadow-bracers", "4 4 2 2")
    assert one(scene, "wolf").hp == 20 - 2 * 2 - 2
    react(scene, action_1="disarm")
    assert "cannot be disarmed" in scene.heard("gm")
    scene.act("scene.end")
    scene.act("roll", character="mara", trait="athletics")
    scene.draft(**{"arcana-shadow-bracers-hook": True})
    assert pool(scene) == 4


@pytest.mark.parametrize(("faces", "fatigue"), [("4 4 4", 1), ("6 6 2", 1), ("6 4 2", 2)])
def test_47_vigor_refreshes_and_hastens(scene, faces, fatigue):
    armed(scene, "vigor", fatigue=2)
    swing(scene, "vigor", faces)
    assert (one(scene).fatigue, "fast" in one(scene).conditions) == (fatigue, fatigue == 1)


def test_63_toothed_weapon_disarms_and_heals_for_what_gets_through(scene):
    armed(scene, "toothed-weapon", hp=5, wolf={"armor": 1})
    swing(scene, "toothed-weapon", "5 6 4", **{"arcana-toothed-weapon-use": True})
    assert (one(scene).hp, one(scene).fatigue) == (5 - 1 + 2, 1)
    assert "disarmed" in one(scene, "wolf").conditions


def test_66_mace_of_time_gives_one_extra_turn_a_session(scene):
    armed(scene, "mace-of-time")
    hero(scene, "Bram")
    swing(scene, "mace-of-time", "6 6 2")
    settle(scene)
    assert one(scene).in_turn and not one(scene).turn.acted
    swing(scene, "mace-of-time", "6 6 2")
    settle(scene)
    assert (due(scene), scene.state.fight.round, one(scene, "wolf").hp) == (["bram"], 1, 8)


@pytest.mark.parametrize(("faces", "hp"), [("4 6 2", 7), ("6 4 2", 5)])
def test_71_blooddrinker_heals_on_a_four_or_five(scene, faces, hp):
    armed(scene, "blooddrinker", hp=5)
    swing(scene, "blooddrinker", faces)
    assert one(scene).hp == hp


@pytest.mark.parametrize(("faces", "hidden"), [("4 6 2 2", True), ("6 4 2 2", False)])
def test_87_raven_blade_keeps_its_wielder_hidden(scene, faces, hidden):
    armed(scene, "raven-blade")
    scene.act("hide", character="mara")
    swing(scene, "raven-blade", faces)
    assert ("hidden" in one(scene).conditions) == hidden


def test_9_gas_blade_asks_the_gm_who_is_near_when_there_is_no_map(scene):
    hero(scene, "Bram")
    armed(scene, "gas-blade", others=["Rat"])
    swing(scene, "gas-blade", "5 2 2")
    assert scene.question("gas").fields[0].value == ["wolf"]
    scene.answer("gas", caught=["wolf", "bram"])
    assert [e.id for e in scene.state.creatures if "poisoned" in e.conditions] == ["bram", "wolf"]
