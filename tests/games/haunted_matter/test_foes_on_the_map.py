"""A foe pays for the ground, and profits by it, as a character does."""

import pytest

from tests.games.haunted_matter.skirmish import card, choices, one, react, strike
from tests.games.haunted_matter.terrain import ARCHER, battle, move, settle, shoot


def wait(scene):
    """A turn with no roll: the wolf has a move, and one action with one die."""
    scene.act("turn.end", character="mara")


def climber(scene, wolf):
    battle(scene, "a", wolf, foe_has={"tier": "strong"})
    scene.act("foe.trait", foe="wolf", trait="climbing")


def test_a_foe_passing_through_a_connecting_zone_has_its_free_step(scene):
    battle(scene, "a", "c", e="connecting")
    wait(scene)
    react(scene)
    assert (one(scene, "wolf").zone, one(scene).hp) == ("a", 10 - 2)


def test_a_connecting_zone_gives_a_held_foe_no_step(scene):
    battle(scene, "a", "b", b="connecting")
    scene.act("condition.add", creature="wolf", condition="stunned")
    wait(scene)
    assert one(scene, "wolf").zone == "b"
    assert "Wolf reacts: no move and no action" in "\n".join(scene.transcript)


def test_a_foe_breaks_free_with_one_of_its_two_actions(scene):
    battle(scene, "a", "b", has=ARCHER, b="restricting")
    shoot(scene)
    scene.roll("3 3")
    scene.draft("reacts", **{"break-free": True})
    assert "action-2" not in card(scene)
    react(scene)
    wolf = one(scene, "wolf")
    assert (wolf.zone, wolf.hp, one(scene).hp) == ("a", 20, 10 - 2 * 2)


def test_under_the_cheat_sheet_no_action_buys_a_way_out(scene):
    battle(scene, "a", "b", b="restricting")
    scene.act("house_rules", edition="cheat-sheet")
    wait(scene)
    assert "break-free" not in card(scene)


def test_a_foe_is_not_asked_for_its_last_hp(scene):
    battle(scene, "a", "b", foe_has={"hp": 1}, b="restricting")
    wait(scene)
    react(scene)
    assert (one(scene, "wolf").zone, one(scene).hp) == ("a", 10 - 1)  # its one die is blunted


def test_a_wall_gives_a_foe_one_more_move(scene):
    climber(scene, "c")
    wait(scene)
    assert "a" not in choices(scene, "zone")
    react(scene, climb="wall")
    wolf = one(scene, "wolf")
    assert (wolf.zone, wolf.footing.layer, one(scene).hp) == ("a", "wall", 10 - 2)


def test_the_ceiling_takes_a_foe_a_move_and_striking_down_costs_it_1_hp(scene):
    climber(scene, "b")
    wait(scene)
    scene.draft("reacts", climb="ceiling")
    assert "g" not in choices(scene, "zone")  # only the one step along the ceiling is left
    react(scene)
    wolf = one(scene, "wolf")
    assert (wolf.zone, wolf.footing.layer, wolf.hp, one(scene).hp) == ("a", "ceiling", 19, 10 - 2)
    refusal = scene.refused("attack", character="mara", weapon="sword", target="wolf")
    assert refusal.rule == "optional.ceiling-fighting"


@pytest.mark.parametrize(
    ("trait", "switch", "field"),
    [("climbing", "wall_walking", "climb"), ("flying", "flight", "soar")],
)
def test_a_trait_follows_its_switch_off_and_on(scene, trait, switch, field):
    battle(scene, foe_has={"tier": "strong"})
    scene.act("house_rules", **{switch: False})
    scene.act("foe.trait", foe="wolf", trait=trait)
    strike(scene, "3 4 2")
    assert field not in card(scene)
    scene.act("house_rules", **{switch: True})
    assert field in card(scene)


def test_of_two_ways_as_short_the_one_without_a_toll_is_taken(scene):
    battle(scene, "a", "i", b="elevated")
    move(scene, "c")
    assert ["reacts" in each.title for each in scene.questions()] == [True]
    assert (one(scene).zone, one(scene).scene.next_roll) == ("c", [])


def test_a_die_rolled_for_a_foes_condition_wakes_no_zone(scene):
    battle(scene, a="dangerous")
    scene.act("condition.add", creature="wolf", condition="bleeding")
    scene.dice.faces = [6]
    wait(scene)
    settle(scene)
    assert one(scene, "wolf").hp == 20  # on a 6 it binds the wound
