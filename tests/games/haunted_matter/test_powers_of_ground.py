"""Combat powers that cross, hold or trap the ground."""

import pytest

from tests.games.haunted_matter.duel import (
    aim,
    duel,
    fight,
    mara,
    pool,
    react,
    trade,
    wait,
    wolf,
)
from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.skirmish import choices, one

MARTIAL = ["martial-arts"]


def traps(scene):
    return [zone.id for zone in scene.state.zones.values() for _ in zone.lasting]


def test_the_mobile_cross_two_zones_past_enemies_and_hazards_for_the_action(scene):
    duel(scene, powers=["mobile"], apart=0)
    foe(scene, "Rat", zone="gate")
    with scene.arranging() as world:
        world.zones["yard"].kinds = ["sharp", "restricting"]
    scene.act("fight.start")
    assert scene.refused("power.mobile", character="mara", zone="tower").rule == "power.mobile"
    scene.take("Mobile: dart (1 fatigue, action)")
    scene.will_roll(1)  # the reaction clock
    scene.answer("Where does Mara go", choice="hall")
    assert (mara(scene).zone, mara(scene).fatigue, mara(scene).hp) == ("hall", 1, 9)
    assert (mara(scene).turn.acted, mara(scene).turn.moves) == (True, 1)


def test_the_mobile_keep_the_action_for_a_disadvantage(scene):
    fight(scene, powers=["mobile"], apart=3)
    scene.take("Mobile: dart (1 fatigue, −1 die)", zone="hall")
    scene.act("move", character="mara", zone="tower")
    aim(scene)
    assert pool(scene) == 2


def test_slipping_a_grapple_leaves_one_zone_of_the_two(scene):
    fight(scene, powers=["mobile"], apart=0)
    wait(scene, "grapple")
    scene.roll("2 3", "struggles")
    assert scene.refused("power.mobile", character="mara", zone="hall").rule == "power.mobile"
    scene.take("Mobile: slip free (1 fatigue, action)", zone="yard")
    assert (mara(scene).zone, mara(scene).conditions, wolf(scene).conditions) == ("yard", {}, {})


def test_the_mobile_have_an_advantage_in_a_race(scene):
    duel(scene, powers=["mobile"])
    scene.act("roll", character="mara", trait="athletics")
    scene.roll("2 2 6", mobile=True)
    assert (mara(scene).last.outcome, mara(scene).fatigue) == ("full", 1)


@pytest.mark.parametrize(("stealth", "times"), [(1, 2), (2, 3), (4, 3)])
def test_the_silent_hide_a_turn_longer_and_once_more_up_to_three_times(scene, stealth, times):
    fight(scene, powers=["silent"], apart=2, traits={"stealth": stealth})
    for _ in range(times):
        scene.act("hide", character="mara")
        assert mara(scene).conditions["hidden"].turns == stealth + 1
        scene.act("condition.remove", creature="mara", condition="hidden")
    assert scene.refused("hide", character="mara").rule == "combat.hide"
    assert mara(scene).fatigue == times


def test_the_silent_turn_up_unnoticed_outside_a_fight(scene):
    duel(scene, powers=["silent"])
    scene.take("Turn up unnoticed (1 fatigue)", where="behind the clerk")
    assert mara(scene).fatigue == 1
    assert "unnoticed: behind the clerk." in scene.heard("gm")


def test_a_monks_fists_deal_two_for_nothing_with_a_hand_full(scene):
    fight(scene, powers=["monk"], training=MARTIAL)
    assert (trade(scene, "6 4 2", "unarmed")[0], mara(scene).fatigue) == (4, 0)


def test_a_monks_charge_uses_every_move_and_adds_a_die_for_each_zone_past_the_first(scene):
    fight(scene, powers=["monk"], training=MARTIAL, apart=3)
    scene.take("Charge (1 fatigue)")
    scene.take("Charge (2 fatigue)")
    scene.act("move", character="mara", zone="hall")
    assert scene.refused("prepare", character="mara").rule == "power.monk"
    scene.act("move", character="mara", zone="tower")
    assert trade(scene, "6 2 2", "unarmed")[0] == (1 + 2) * 2
    assert trade(scene, "6 2 2", "unarmed")[0] == 2


def test_a_charge_cannot_end_where_it_has_been(scene):
    fight(scene, powers=["monk"], apart=0)
    scene.take("Charge (1 fatigue)")
    for zone in ("yard", "gate"):
        scene.act("move", character="mara", zone=zone)
    refusal = scene.refused("attack", character="mara", weapon="unarmed", target="wolf")
    assert refusal.rule == "power.monk"


def test_a_monk_pays_one_for_each_turn_on_the_walls(scene):
    fight(scene, powers=["monk"], apart=4)
    scene.take("Run on walls (1 fatigue)")
    scene.act("height", creature="mara", to="wall")
    wait(scene)
    scene.take("Stay up there for another turn (1 fatigue)")
    assert mara(scene).footing.layer == "wall"
    wait(scene)
    assert (mara(scene).footing.layer, mara(scene).lasting, mara(scene).fatigue) == (
        "ground",
        [],
        2,
    )


def set_trap(scene, faces, zone="yard"):
    scene.act("power.trapper", character="mara", zone=zone)
    scene.roll(faces, "sets a trap")


def test_a_trap_takes_the_first_enemy_in_as_its_action_ends_and_may_be_set_anew(scene):
    fight(scene, powers=["trapper"], apart=2, wolf={"range": 1})
    set_trap(scene, "4 2")
    assert traps(scene) == ["yard"]
    react(scene, "attack", zone="yard")
    assert (wolf(scene).hp, [*wolf(scene).conditions], traps(scene)) == (17, ["prone"], [])
    assert mara(scene).hp == 10 - 1 - 2
    scene.take("Mara sets another trap at once (1 fatigue)")
    scene.answer("Where is the trap", choice="gate")
    scene.roll("5 2", "sets a trap")
    assert (traps(scene), mara(scene).fatigue, mara(scene).turn.acted) == (["gate"], 2, False)


@pytest.mark.parametrize(("faces", "prone"), [("3 6", False), ("5 6", True)])
def test_a_powerful_enemy_resists_a_trap_by_the_main_die_that_set_it(scene, faces, prone):
    fight(scene, powers=["trapper"], apart=2, wolf={"tier": "powerful"})
    set_trap(scene, faces)
    react(scene, zone="yard")
    assert (wolf(scene).hp, "prone" in wolf(scene).conditions) == (17, prone)


def test_a_trap_is_useless_on_a_failure_and_otherwise_lasts_two_turns(scene):
    fight(scene, powers=["trapper"], apart=4)
    set_trap(scene, "2 3")
    assert traps(scene) == []
    react(scene, "nothing", zone="roof")
    set_trap(scene, "6 3")
    react(scene, zone="roof")
    for left in (["yard"], []):
        wait(scene, zone="roof")
        assert traps(scene) == left


def test_traps_are_limited_by_skill_and_reach_and_shift_for_a_move(scene):
    fight(scene, powers=["trapper"], apart=4, traits={"stealth": 3})
    assert scene.refused("power.trapper", character="mara", zone="hall").rule == "power.trapper"
    for _ in range(2):
        set_trap(scene, "6 3 3")
        react(scene, zone="roof")
    assert scene.refused("power.trapper", character="mara", zone="gate").rule == "power.trapper"
    scene.take("Shift a trap (a move)")
    scene.answer("Where does a trap go")
    assert (traps(scene), mara(scene).turn.moves) == (["gate", "yard"], 0)


def test_an_enemy_pushed_into_a_trap_is_caught_at_once(scene):
    fight(scene, powers=["trapper"], apart=0)
    set_trap(scene, "6 3")
    react(scene)
    scene.act("maneuver", character="mara", maneuver="push", target="wolf")
    scene.roll("6 2 2")
    scene.answer("pushed", choice="yard")
    assert (wolf(scene).hp, "prone" in wolf(scene).conditions) == (17, True)


def test_a_guardian_bars_the_way_in_and_can_be_struck_across_the_edge(scene):
    duel(scene, powers=["guardian"], apart=1)
    hero(scene, "Bram", zone="gate")
    scene.act("fight.start")
    scene.take("Hold the edge (1 fatigue)")
    wait(scene, "attack", target="mara")
    assert (wolf(scene).zone, mara(scene).hp) == ("yard", 10 - 1 - 2)
    scene.act("turn.end", character="bram")
    scene.draft("reacts", target="bram")
    assert "gate" not in choices(scene, "zone")
    assert "attack" not in choices(scene, "action-1")
    react(scene, "nothing")
    wait(scene, "attack", target="bram")
    assert (wolf(scene).zone, one(scene, "bram").hp) == ("gate", 8)


def test_a_guardian_ignores_maneuvers_and_holds_only_zones_that_touch(scene):
    fight(scene, powers=["guardian"], apart=1)
    scene.act("move", character="mara", zone="yard")
    refusal = scene.refused("power.guardian", character="mara", facing="gate", also="hall")
    assert refusal.rule == "power.guardian"
    with scene.arranging() as world:
        world.zones["hall"].borders.append("gate")
    scene.take("Hold the edge (1 fatigue)", facing="gate", also="hall")
    assert [each.name for each in mara(scene).lasting] == ["Bars Gate", "Bars Hall"]
    wait(scene, "knock-down")
    assert not mara(scene).conditions


def test_with_no_zones_a_charge_crosses_one_for_each_move(scene):
    fight(scene, powers=["monk"], training=MARTIAL)
    scene.take("Charge (1 fatigue)")
    assert trade(scene, "6 2 2", "unarmed")[0] == (1 + 1) * 2


def test_a_monk_who_is_held_cannot_charge(scene):
    fight(scene, powers=["monk"])
    scene.act("turn.wait", character="mara")
    scene.act("condition.add", creature="mara", condition="entangled")
    assert scene.refused("power.monk", character="mara").rule == "condition.entangled"


def test_with_no_zones_the_gm_says_who_steps_into_a_trap(scene):
    ada = scene.join("Ada")
    fight(scene, powers=["trapper"], holder=ada)
    scene.take("Set a trap (1 fatigue)")
    scene.roll("4 2", "sets a trap")
    react(scene, "nothing")
    assert "Wolf steps into Mara's trap" not in scene.offers(ada)
    scene.take("Wolf steps into Mara's trap")
    assert (wolf(scene).hp, [*wolf(scene).conditions], mara(scene).lasting) == (17, ["prone"], [])
