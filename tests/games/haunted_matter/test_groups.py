"""Squads, mobs and swarms."""

import pytest

from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.skirmish import corridor, one, react, strike


def against(scene, kind, where=None, **hero_has):
    hero(scene, **{"gear": ["sword"], "traits": {"melee": 4}} | hero_has)
    scene.act("foe.summon", beast=kind, zone=where)
    scene.act("fight.start")
    return next(iter(scene.state.foes))


def wear_down(scene, id, hp):
    with scene.arranging() as world:
        world.foes[id].hp, world.foes[id].scene.armor_spent = hp, world.foes[id].armor


def test_a_squad_uses_three_dice_and_draws_blood_on_a_one(scene):
    squad = against(scene, "squad")
    strike(scene, "1 2 3 4", target=squad)
    react(scene)
    # 3 dice of 2 and 1 base, then 2 for bleeding as the turn ends.
    assert (one(scene).hp, list(one(scene).conditions)) == (1, ["bleeding"])


def test_a_squad_with_three_dead_has_two_dice_and_can_be_scattered(scene):
    ada = scene.join("Ada")
    squad = against(scene, "squad", holder=ada)
    wear_down(scene, squad, 8)
    assert "Scatter Squad (1 fatigue)" not in scene.offers(ada)
    strike(scene, "4 2 2 3", target=squad, seat=ada)
    react(scene)
    assert (one(scene, squad).dice, one(scene).hp) == (2, 5)
    assert [tag.note for tag in scene.view(ada).state.foes[0].conditions] == ["2 of 5"]

    scene.take("Scatter Squad (1 fatigue)", seat=ada)

    assert (one(scene, squad).state, one(scene).fatigue) == ("fled", 1)


def test_a_squad_cut_down_to_nothing_rolls_for_no_survival(scene):
    squad = against(scene, "squad")
    wear_down(scene, squad, 7)
    strike(scene, "6 4 4 4", target=squad)
    assert one(scene, squad).state == "dead"


@pytest.mark.parametrize(
    ("kind", "hp", "state"),
    [("mob", 7, "up"), ("mob", 6, "fled"), ("swarm", 8, "up"), ("swarm", 7, "fled")],
)
def test_mobs_flee_at_five_dead_and_swarms_at_ten(scene, kind, hp, state):
    group = against(scene, kind)
    wear_down(scene, group, hp)
    strike(scene, "6 2 2 3", target=group)
    assert (one(scene, group).hp, one(scene, group).state) == (hp - 2, state)


def test_a_mob_ignores_maneuvers_and_gives_a_status_on_a_one(scene):
    mob = against(scene, "mob")
    scene.act("maneuver", character="mara", maneuver="knock-down", target=mob)
    scene.roll("1 4 2 3")
    scene.will_roll(1)
    react(scene)
    assert one(scene, mob).conditions == {}
    assert (one(scene).hp, one(scene).statuses) == (6, ["weakened"])


def test_nobody_gets_past_a_mob(scene):
    corridor(scene)
    against(scene, "mob", "yard", zone="gate")
    assert "cannot get past Mob" in str(scene.refused("move", character="mara", zone="hall"))
    scene.act("move", character="mara", zone="yard")
    assert "cannot get past Mob" in str(scene.refused("move", character="mara", zone="hall"))
    scene.act("move", character="mara", zone="gate")
    assert one(scene).zone == "gate"


@pytest.mark.parametrize(("hp", "fatigue"), [(12, 1), (11, 0)])
def test_a_swarm_of_ten_stings_whoever_ends_a_turn_in_it(scene, hp, fatigue):
    swarm = against(scene, "swarm")
    wear_down(scene, swarm, hp)
    strike(scene, "6 2 2 3", target=swarm)
    if scene.questions():
        scene.roll("4 2", "endures")
    assert one(scene).fatigue == fatigue


def test_a_group_takes_any_number_of_an_area_attacks_successes(scene):
    mob = against(scene, "mob", traits={"aim": 3})
    foe(scene)
    wear_down(scene, mob, 14)
    scene.act("attack.area", character="mara", trait="aim")
    scene.roll("6 4 4")
    scene.will_roll(1)  # where the clock restarts
    scene.answer("Who is hit", **{"success-2": mob})
    assert (one(scene, mob).hp, one(scene, "wolf").hp) == (8, 20)
