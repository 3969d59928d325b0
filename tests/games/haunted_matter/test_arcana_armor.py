"""Arcane armor and shields."""

import pytest

from oddtable.games.haunted_matter.armor import armor_left
from oddtable.games.haunted_matter.zones import walls_of
from tests.games.haunted_matter.arcane_fights import armed, freebies, on_a_map, swing
from tests.games.haunted_matter.bearers import SAFE, arcanum, refusal, use
from tests.games.haunted_matter.skirmish import one, pool, react


@pytest.mark.parametrize(("hp", "moves"), [(4, 2), (5, 0)])
def test_12_armor_of_ravens_bursts_at_two_hp(scene, hp, moves):
    armed(scene, "armor-of-ravens", gear=["sword"], hp=hp)
    swing(scene, "sword", "4 2 2")
    react(scene)
    assert (one(scene).hp, freebies(scene)) == (hp - 2, ["move"] * moves)
    assert armor_left(scene.state, one(scene)) == (moves // 2, 0)


def test_23_piece_of_wall_stands_until_its_bearer_moves(scene):
    on_a_map(scene, "piece-of-wall", "crypt", zone="yard")
    use(scene, "piece-of-wall", first=False)
    scene.will_roll(*SAFE)
    scene.answer("Raise walls", sides=["hall"])
    assert (walls_of(scene.state.zones["yard"]), one(scene).fatigue) == (["hall"], 1)
    scene.refused("move", character="mara", zone="hall")
    scene.act("move", character="mara", zone="gate")
    assert walls_of(scene.state.zones["yard"]) == []
    assert "once per scene" in refusal(scene, "piece-of-wall")


def test_24_stone_armor_is_neither_pushed_nor_felled(scene):
    on_a_map(scene, "stone-armor", "gate", gear=["sword"])
    swing(scene, "sword", "3 2 2")
    react(scene, action_1="push", action_2="knock-down")
    assert (one(scene).zone, one(scene).conditions, one(scene).has("armored")) == ("gate", {}, True)


def test_24_stone_armor_is_not_dragged(scene):
    on_a_map(scene, "stone-armor", "gate", gear=["sword"])
    swing(scene, "sword", "4 2 2")
    react(scene, action_1="grapple")
    assert "cannot be moved" in str(scene.refused("move.other", creature="wolf", zone="yard"))


def test_28_armor_of_lightness_hampers_nothing_and_gives_a_move(scene):
    armed(scene, "armor-of-lightness", gear=["sword"])
    swing(scene, "sword", "5 6 2")
    assert (freebies(scene), armor_left(scene.state, one(scene))) == (["move"], (2, 0))
    assert arcanum(scene, "armor-of-lightness").agility == 0


def test_29_seamless_armor_is_not_pierced(scene):
    armed(scene, "seamless-armor", gear=["sword"], wolf={"piercing": 2})
    swing(scene, "sword", "4 2 2")
    react(scene)
    assert one(scene).hp == 10


def test_29_seamless_armor_averts_one_status_a_fight(scene):
    armed(scene, "seamless-armor")
    scene.act("status.add", creature="mara", status="mauled")
    scene.will_roll(*SAFE)
    scene.take("Mara avoids being mauled (a splinter)")
    assert (one(scene).statuses, one(scene).splinters) == ([], 1)
    scene.act("status.add", creature="mara", status="mauled")
    assert "Mara avoids being mauled (a splinter)" not in scene.offers()


def test_41_mirror_shield_sends_back_what_armor_blocked(scene):
    on_a_map(scene, "mirror-shield", "hall", wolf={"range": 3, "damage": 3, "deals": "magical"})
    scene.act("turn.end", character="mara")
    react(scene)
    scene.will_roll(*SAFE)
    scene.take("Mara reflects the shot (Mirror Shield)")
    assert (one(scene).hp, one(scene, "wolf").hp) == (10, 17)


def test_72_ribbon_armor_gives_a_step_and_a_die_to_grapple(scene):
    on_a_map(scene, "ribbon-armor", "hall")
    scene.act("move", character="mara", zone="hall")
    scene.act("maneuver", character="mara", maneuver="grapple", target="wolf")
    assert pool(scene) == 4


def test_79_living_armor_bites_another_foe(scene):
    armed(scene, "living-armor", gear=["sword"], others=["Rat"])
    swing(scene, "sword", "5 6 2")
    assert (one(scene, "wolf").hp, one(scene, "rat").hp) == (16, 17)


def test_28_armor_of_lightness_leaves_a_crowd_for_nothing(scene):
    on_a_map(scene, "armor-of-lightness", "gate", others={"Rat": "gate"}, gear=["sword"])
    swing(scene, "sword", "5 6 4")
    scene.act("move", character="mara", zone="yard")
    assert (freebies(scene), one(scene).zone, one(scene).fatigue) == ([], "yard", 0)
