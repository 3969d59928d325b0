from oddtable.games.haunted_matter.world import Condition
from tests.games.haunted_matter.conjuring import (
    SAFE,
    conjure,
    conjurer,
    pass_turn,
    wolf_waits,
    zone_of,
)
from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.skirmish import one, react, strike


def test_echo_costs_a_move_and_2_or_the_action_and_1_up_to_the_trait(scene):
    conjurer(scene, "echo", "will", 2)
    copy = conjure(scene, "echo", "yard")
    assert (one(scene).fatigue, one(scene).turn.moves, one(scene).turn.acted) == (2, 0, False)
    assert (one(scene, copy).hp, one(scene, copy).armor) == (1, 0)
    scene.act("power.echo", character="mara", of="wolf")
    assert [each.id for each in scene.question().fields[0].options] == ["hall", "yard", "crypt"]
    scene.answer(choice="crypt")
    wolf_waits(scene)
    assert one(scene).fatigue == 3
    assert "no more than 2" in str(scene.refused("power.echo", character="mara"))
    scene.let_pass(60)
    assert not scene.state.bodies


def test_copies_move_only_when_their_owner_does(scene):
    conjurer(scene, "echo", "will", fight=False, wolf_in="crypt")
    beside = conjure(scene, "echo", "gate")
    ahead = conjure(scene, "echo", "yard", first=False)
    scene.act("fight.start")
    assert "only when Mara does" in str(scene.refused("body.move", body=ahead, zone="hall"))
    scene.act("move", character="mara", zone="yard")
    assert (zone_of(scene, beside), zone_of(scene, ahead)) == ("yard", "yard")
    assert "only 1 zone" in str(scene.refused("body.move", body=beside, zone="hall"))
    scene.act("body.move", body=beside, zone="gate")
    scene.act("body.move", body=ahead, zone="hall")
    assert (zone_of(scene, beside), zone_of(scene, ahead)) == ("gate", "hall")


def test_one_action_reaches_from_a_copy_and_not_from_its_owner(scene):
    conjurer(scene, "echo", "will", wolf_in="yard")
    conjure(scene, "echo", "yard")
    scene.refused("attack", character="mara", weapon="sword", target="wolf")
    scene.take("Act from here")
    scene.act("place", creature="wolf", zone="gate")
    scene.refused("attack", character="mara", weapon="sword", target="wolf")
    scene.act("place", creature="wolf", zone="yard")
    strike(scene, "6 2")
    assert (one(scene, "wolf").hp, one(scene).zone) == (18, "gate")
    scene.refused("attack", character="mara", weapon="sword", target="wolf")


def test_a_copy_makes_up_the_numbers(scene):
    conjurer(scene, "echo", "will", wolf_in="gate")
    conjure(scene, "echo", "gate")
    strike(scene, "6 4")
    assert one(scene, "wolf").hp == 14  # two dice of 2 + 1


def test_swapping_costs_1_fatigue(scene):
    conjurer(scene, "echo", "will")
    copy = conjure(scene, "echo", "yard")
    scene.take("Swap (1 fatigue)")
    assert (one(scene).zone, zone_of(scene, copy), one(scene).fatigue) == ("yard", "gate", 3)


def test_only_a_copy_at_hand_can_be_spent_as_armor(scene):
    conjurer(scene, "echo", "will", fight=False, wolf_in="gate")
    far = conjure(scene, "echo", "yard")
    conjure(scene, "echo", "gate", first=False)
    scene.act("fight.start")
    scene.act("damage", creature="mara", amount=2, type="mental")
    assert not any(label.startswith("Spend Copy") for label in scene.offers())
    scene.act("damage", creature="mara", amount=2)
    assert one(scene).hp == 2
    scene.take("Spend Copy of Mara 2 to stop 2")
    assert (one(scene).hp, list(scene.state.bodies)) == (4, [far])
    assert not any(label.startswith("Spend Copy") for label in scene.offers())


def test_a_copy_vanishes_at_0_hp(scene):
    conjurer(scene, "echo", "will", wolf_in="yard")
    copy = conjure(scene, "echo", "yard")
    scene.act("turn.end", character="mara")
    react(scene, target=copy)
    assert (scene.state.bodies, one(scene).hp) == ({}, 8)


def test_a_shadow_shares_hp_and_armor(scene):
    conjurer(scene, "echo", "will", wolf_in="yard")
    shadow = conjure(scene, "echo", "yard")
    with scene.arranging() as world:
        world.bodies[shadow].shares_life = True
        world.characters["mara"].scene.temporary_armor = 1
    for hp in (8, 6):  # the armor stops the first blow
        scene.act("damage", creature=shadow, amount=2)
        assert (one(scene).hp, one(scene, shadow).hp, one(scene).scene.armor_spent) == (hp, hp, 1)


def test_with_no_map_a_foe_can_strike_a_copy(scene):
    hero(scene, powers=["echo"], gear=["sword"])
    foe(scene)
    scene.act("fight.start")
    scene.will_roll(*SAFE)
    scene.take("Copy (move, 2 fatigue)")
    scene.answer("chooses for good")
    strike(scene, "2 3")
    react(scene, target=next(iter(scene.state.bodies)))
    assert (scene.state.bodies, one(scene).hp) == ({}, 8)


def test_a_copy_that_is_held_stays_behind(scene):
    conjurer(scene, "echo", "will", fight=False)
    copy = conjure(scene, "echo", "gate")
    with scene.arranging() as world:
        world.bodies[copy].conditions["entangled"] = Condition(turns=1)
    scene.act("fight.start")
    scene.act("move", character="mara", zone="yard")
    assert scene.refused("body.move", body=copy, zone="yard").rule == "condition.entangled"
    assert zone_of(scene, copy) == "gate"
    pass_turn(scene)
    assert one(scene, copy).conditions == {}  # its owner's turns are its own
