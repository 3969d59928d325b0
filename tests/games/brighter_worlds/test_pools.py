"""Pools whose attacks differ, and what may happen between declaring and rolling."""

import pytest

from oddtable.games.brighter_worlds.world import Item
from tests.games.brighter_worlds.setting import foe, hero, now


def attack(scene, who, weapon, target, **more):
    scene.act("attack", creature=who, weapons=[weapon], targets=[target], **more)


def club_and_net(scene):
    """Two d4s against no Grit. The club would kill, and the net meets a d12 of DEX."""
    hero(scene, gear=[Item(id="club", name="Club", damage="d4")])
    hero(scene, "Bo", gear=[Item(id="net", name="Net", damage="d4", strikes="dexterity")])
    foe(scene, grit=0, strength="0", dexterity="d12")
    scene.act("fight.start")
    attack(scene, "ada", "club", "wolf")
    attack(scene, "bo", "net", "wolf")
    scene.act("turn.end")


def test_the_odds_follow_whichever_die_is_highest(scene):
    club_and_net(scene)
    # The net is higher in 6 of 16: once on a 2, twice on a 3, three times on a 4.
    assert scene.odds("Outcome") == {
        "a graze": "13/48",  # (10 + 2 * 9 + 3 * 8) / (16 * 12)
        "Critical Damage": "1/32",
        "incapacitated": "7/96",  # (1 + 2 * 2 + 3 * 3) / (16 * 12)
        "dead": "5/8",
    }


@pytest.mark.parametrize(
    ("choice", "save", "state", "dexterity"),
    [("ada", [], "dead", "d12"), ("bo", [2], "incapacitated", "d10")],
)
def test_the_attackers_choose_between_equal_highest_dice(scene, choice, save, state, dexterity):
    club_and_net(scene)
    scene.roll("3 3")
    scene.will_roll(*save)
    scene.answer("Whose blow tells?", choice=choice)
    assert (now(scene, "wolf").state, now(scene, "wolf").dexterity) == (state, dexterity)


def test_a_latecomers_attack_is_not_carried_into_the_other_sides_turn(scene):
    hero(scene, gear=["axe"])
    hero(scene, "Bo", gear=["axe"])
    foe(scene, grit=9)
    scene.act("fight.start")
    attack(scene, "ada", "axe", "wolf")
    scene.act("turn.end")
    assert scene.refused("attack", creature="bo", targets=["wolf"]).rule == "combat.simultaneous"
    attack(scene, "bo", "axe", "wolf", insist=True)
    scene.roll("2", "Bo")
    scene.roll("3", "Ada")
    fight = scene.state.fight
    assert (now(scene, "wolf").grit, fight.turn, fight.declared) == (4, "foes", {})


def test_aiming_anew_neither_shakes_off_faltering_nor_gives_a_second_roll(scene):
    hero(scene)
    hero(scene, "Bo")
    foe(scene, gear=["axe"], faltering=True)
    scene.act("fight.start", first="foes")
    attack(scene, "wolf", "axe", "ada")
    attack(scene, "wolf", "axe", "bo")
    assert scene.refused("attack", creature="wolf").rule == "combat.turn"
    scene.act("turn.end")
    assert [hand.sides for hand in scene.question("Wolf attacks Bo").hands] == [4]


def test_a_correction_keeps_the_faces_of_every_pool_and_save(scene):
    hero(scene, gear=[Item(id="pot", name="Pot", damage="d6", blast=True)])
    both = [foe(scene, grit=1), foe(scene, "Rat", grit=1)]
    blast = scene.act("attack", creature="ada", weapons=["pot"], targets=both)
    scene.will_roll(6, 4)
    scene.roll("3")
    scene.roll("5")
    scene.act("log.correct", action=blast)
    scene.answer("Wolf")
    scene.answer("Rat")
    assert [(now(scene, id).grit, now(scene, id).strength) for id in both] == [(0, "d6"), (0, "d4")]
