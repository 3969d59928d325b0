"""The cheat sheet edition's zones."""

from types import SimpleNamespace

import pytest

from oddtable.games.haunted_matter.magic.moments import SHAPING
from oddtable.games.haunted_matter.moments import effect
from oddtable.games.haunted_matter.world import Condition
from tests.games.haunted_matter.skirmish import one, pool, react, strike
from tests.games.haunted_matter.terrain import ARCHER, battle, move, settle, shoot


@pytest.fixture(autouse=True)
def cheat_sheet(scene):
    scene.act("house_rules", edition="cheat-sheet")


def test_cover_blocks_one_die_until_the_next_turn(scene):
    battle(scene, wolf="b", a="covered", has=ARCHER, foe_has={"range": 2, "damage": 3})
    for hp in (7, 4):
        shoot(scene)
        scene.roll("3 2")
        react(scene, action_2="nothing")
        assert one(scene).hp == hp


def test_cover_takes_no_die_from_a_shot_and_serves_once(scene):
    battle(scene, wolf="b", b="covered", has=ARCHER)
    shoot(scene)
    scene.roll("6 4")
    assert one(scene, "wolf").hp == 18
    assert [each.effect for each in one(scene, "wolf").lasting] == ["sheet.zone-covered/spent"]


def test_the_key_to_the_map_follows_the_edition(scene):
    battle(scene, b="covered")
    assert "temporary armor" in str(scene.view())


@pytest.mark.parametrize(
    ("faces", "zone", "dice"), [("6 2", "b", 3), ("4 2", "b", 2), ("3 2", "a", 0)]
)
def test_a_climb_is_a_test(scene, faces, zone, dice):
    battle(scene, wolf="b", b="elevated")
    move(scene, "b")
    scene.answer("take a climb")
    scene.roll(faces, "climbs")
    assert one(scene).zone == zone
    if dice:
        scene.act("attack", character="mara", weapon="sword", target="wolf")
        assert pool(scene) == dice


def test_high_ground_always_helps_a_shot(scene):
    battle(scene, wolf="b", a="elevated", b="elevated", has=ARCHER)
    shoot(scene)
    scene.roll("6 2 3")
    settle(scene)
    assert one(scene, "wolf").zone == "b"  # a main die of 6 is its failure to climb


def test_a_narrow_zone_keeps_its_damage_and_its_diagonals(scene):
    battle(scene, wolf="e", e="narrow")
    move(scene, "e")
    strike(scene, "6 4")
    assert one(scene, "wolf").hp == 16


@pytest.mark.parametrize(
    ("faces", "penalty", "left"),
    [("3 2", "damage", (6, 0)), ("4 2", "damage", (8, 0)), ("4 2", "fatigue", (9, 1))],
)
def test_a_dangerous_zone_is_tested_as_the_turn_ends(scene, faces, penalty, left):
    battle(scene, a="dangerous")
    strike(scene, "1 6 2")  # its full success, so the wolf is unharmed
    settle(scene)
    scene.answer("Which trait", trait="endurance")
    scene.roll(faces, "Mara faces")
    scene.answer("What does it cost", choice=penalty)
    assert (one(scene).hp, one(scene).fatigue, one(scene, "wolf").hp) == (*left, 18)


def test_an_enemy_reads_its_test_off_the_main_die(scene):
    battle(scene, wolf="b", b="dangerous", has=ARCHER)
    shoot(scene)
    scene.roll("6 2")
    react(scene, zone="b")
    scene.answer("What does it cost Wolf")
    assert one(scene, "wolf").hp == 20 - 2 - 4


def test_a_restricting_zone_takes_no_action_in_payment(scene):
    battle(scene, wolf="c", a="restricting")
    move(scene, "b")
    assert [each.id for each in scene.question().fields[0].options] == ["disadvantage", "fatigue"]
    scene.answer(choice="fatigue")
    assert one(scene).fatigue == 1


@pytest.mark.parametrize(
    ("faces", "penalty", "left"),
    [("3 2", "", (8, True)), ("4 2", "fall", (10, True)), ("4 2", "fatigue", (9, False))],
)
def test_unstable_ground(scene, faces, penalty, left):
    battle(scene, a="unstable")
    strike(scene, "1 6")
    settle(scene)
    scene.roll(faces, "Mara faces")
    if penalty:
        scene.answer("What does it cost", choice=penalty)
    assert (one(scene).hp, "prone" in one(scene).conditions) == left


def test_sharp_ground_cuts_on_a_partial_and_not_on_a_low_main_die(scene):
    battle(scene, a="sharp")
    strike(scene, "1 6 2")
    settle(scene)
    assert (one(scene).hp, one(scene, "wolf").hp) == (10, 18)
    strike(scene, "4 2 3")
    react(scene, action_1="nothing")
    assert (one(scene).hp, one(scene, "wolf").hp) == (9, 15)


def test_an_obscured_zone_gives_the_hidden_a_move_but_hiding_still_tires(scene):
    battle(scene, wolf="i", a="obscured")
    scene.act("hide", character="mara")
    move(scene, "b")
    assert (one(scene).fatigue, one(scene).turn.moves) == (1, 1)


def test_an_obscured_zone_helps_stealth(scene):
    battle(scene, wolf="i", a="obscured", has={"conditions": {"hidden": Condition(2)}})
    scene.act("roll", character="mara", trait="stealth")
    assert pool(scene) == 3


@pytest.mark.parametrize(
    ("faces", "penalty", "left"),
    [("3 2", "", ("b", True)), ("4 2", "pulled", ("b", False)), ("4 2", "fatigue", ("a", False))],
)
def test_a_pull_is_tested_as_the_turn_ends(scene, faces, penalty, left):
    battle(scene, b="pulling")
    strike(scene, "1 6 2")
    settle(scene)
    scene.answer("Which trait")
    scene.roll(faces, "Mara faces")
    if penalty:
        scene.answer("What does it cost", choice=penalty)
    assert (one(scene).zone, "prone" in one(scene).conditions) == left


def test_a_wall_stops_shots_but_not_steps(scene):
    battle(scene, wolf="b", a={"kinds": ["separating"], "walls": ["east"]}, has=ARCHER)
    assert scene.refused("attack", character="mara", weapon="bow", target="wolf").rule == (
        "zone.separating"
    )
    move(scene, "b")
    assert (one(scene).zone, one(scene).turn.acted) == ("b", False)


def test_an_affective_zone_only_tires(scene):
    battle(scene, wolf="i", a="affective")
    scene.act("turn.wait", character="mara")
    assert one(scene).fatigue == 1
    casting = SimpleNamespace(world=scene.state, character=one(scene))
    assert effect.gather(SHAPING, ["zone.affective/spell"], casting) == []
    casting.world.house_rules.edition = "full-rules"
    assert len(effect.gather(SHAPING, ["zone.affective/spell"], casting)) == 1
