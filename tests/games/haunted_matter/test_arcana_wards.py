"""Arcana that ward off harm, lend life or meddle with a roll."""

import pytest

from oddtable.games.haunted_matter.world import Condition
from tests.games.haunted_matter.bearers import SAFE, arcanum, bearer, refusal, use
from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.skirmish import corridor, one, pool, react, strike
from tests.games.haunted_matter.terrain import move


def fight(scene, *slugs, wolf=None, **mara):
    bearer(scene, *slugs, gear=["sword"], **mara)
    foe(scene, **wolf or {})
    scene.act("fight.start")


def roll(scene, trait="athletics", who="mara"):
    scene.act("roll", character=who, trait=trait)


def test_11_cube_of_pain_stops_all_damage_in_its_zone_for_two_turns(scene):
    corridor(scene)
    bleeding = {"bleeding": Condition()}
    fight(scene, "cube-of-pain", zone="gate", wolf={"zone": "yard"}, conditions=bleeding)
    use(scene, "cube-of-pain")
    move(scene, "yard")
    for _ in range(2):
        strike(scene, "4 2")
        react(scene)
    assert (one(scene).hp, one(scene, "wolf").hp) == (10, 20)
    strike(scene, "4 2")
    assert (one(scene, "wolf").hp, arcanum(scene, "cube-of-pain").charges) == (18, 1)


def test_11_cube_of_pain_leaves_other_zones_alone(scene):
    corridor(scene)
    bearer(scene, "cube-of-pain", zone="gate", gear=["bow"])
    foe(scene, zone="hall")
    use(scene, "cube-of-pain")
    scene.act("attack", character="mara", weapon="bow", target="wolf")
    scene.roll("6 2")
    assert one(scene, "wolf").hp < 20


def test_14_enchanted_coin_turns_the_main_die(scene):
    fight(scene, "enchanted-coin")
    strike(scene, "2 4")
    scene.will_roll(*SAFE)
    scene.take("Mara turns the main die (Enchanted Coin)")
    scene.answer("main die", choice="6")
    assert (one(scene).last.outcome, one(scene, "wolf").hp) == ("full", 16)
    strike(scene, "2 4")
    assert not any("main die" in label for label in scene.offers())


def test_15_mourning_helm_makes_room_for_a_critical_die(scene):
    hero(scene)
    scene.act("arcana.grant", character="mara", arcanum="mourning-helm")
    assert (one(scene).most_critical_dice, one(scene).critical_dice) == (4, 3)
    scene.act("adjust", creature="mara", number="critical_dice")
    scene.act("item.equip", character="mara", item=next(iter(one(scene).items)))
    assert (one(scene).most_critical_dice, one(scene).critical_dice) == (3, 3)


def test_15_mourning_helm_senses_the_dead_once_a_session(scene):
    seat = scene.join("Ann")
    bearer(scene, "mourning-helm", holder=seat)
    use(scene, "mourning-helm", seat=seat)
    scene.answer("senses", words="North, under the hill")
    assert "North, under the hill" in scene.heard(seat)
    assert "once per session" in refusal(scene, "mourning-helm")


def test_30_absorbers_resist_an_element_until_they_let_it_out(scene):
    bearer(scene, "absorbers", gear=["sword"])
    use(scene, "absorbers")
    scene.answer(element="fire", words="The burning barn")
    foe(scene, element="Fire")
    scene.act("fight.start")
    strike(scene, "3 2")
    react(scene)
    assert one(scene).hp == 10 - (2 - 1) * 2
    use(scene, "absorbers", "release", first=False)
    scene.answer(words="The bars glow red")
    react(scene)
    assert one(scene).hp == 8 - 2
    assert "not the moment" in refusal(scene, "absorbers", "release")
    assert "once per session" in refusal(scene, "absorbers")


def test_30_absorbers_cannot_be_disarmed(scene):
    fight(scene, "absorbers")
    strike(scene, "4 2")
    react(scene, action_1="disarm")
    assert ("sword" in one(scene).items, one(scene).conditions) == (True, {})


def test_44_medallion_of_chance_rerolls_for_a_mental_status(scene):
    bearer(scene, "medallion-of-chance")
    roll(scene)
    scene.roll("1 1")
    scene.will_roll(*SAFE, 6, 3, 2)
    scene.take("Mara rolls again (a mental status)")
    mara = one(scene)
    assert (mara.last.outcome, mara.statuses, mara.splinters) == ("full", ["jittery"], 0)
    roll(scene)
    scene.roll("2 2")
    assert not any("rolls again" in label for label in scene.offers())


def test_44_medallion_of_chance_rerolls_critical_dice(scene):
    fight(scene, "medallion-of-chance", hp=1)
    strike(scene, "3 2")
    react(scene)
    scene.roll("1 2 3", "critical")
    scene.will_roll(*SAFE, 6, 1, 1, 2)
    scene.take("Mara rolls again (a mental status)")
    assert (one(scene).state, one(scene).statuses) == ("up", ["jittery"])


def test_45_medallion_of_life_lends_a_slot_and_helps_endurance(scene):
    hero(scene, slots=13, hp=13, development=16)
    scene.act("arcana.grant", character="mara", arcanum="medallion-of-life")
    assert (one(scene).slots, one(scene).hp) == (14, 14)
    assert "beyond 14" not in str(scene.refused("advance.buy", character="mara", gain="slot"))
    scene.act("advance.buy", character="mara", gain="slot", insist=True)
    assert "beyond 14" in str(scene.refused("advance.buy", character="mara", gain="slot"))
    roll(scene, "endurance")
    assert (one(scene).slots, pool(scene)) == (15, 3)
    scene.roll("6 2 2")
    scene.act("item.drop", character="mara", item=next(iter(one(scene).items)), insist=True)
    assert (one(scene).slots, one(scene).hp) == (14, 14)


def test_46_amber_heart_bars_one_status_and_weakens_will(scene):
    bearer(scene, "amber-heart", "diadem-of-whisper", traits={"will": 3})
    use(scene, "amber-heart", "bind", first=False)
    scene.answer(status="jittery")
    use(scene, "diadem-of-whisper")
    scene.will_roll(2)
    scene.answer(choice="someone")
    assert one(scene).statuses == []
    for trait, faces in (("will", "6 2"), ("endurance", "6"), ("mind", "6 2")):
        roll(scene, trait)
        assert pool(scene) == len(faces.split())
        scene.roll(faces)
    assert "part of Mara" in str(scene.refused("item.equip", character="mara", item="amber-heart"))


def test_54_ring_of_venom_trades_an_attack_for_a_critical_die(scene):
    fight(scene, "ring-of-venom")
    strike(scene, "3 2")
    react(scene, action_2="nothing")
    scene.will_roll(*SAFE)
    scene.take("Mara ignores 4 damage (a critical die)")
    assert (one(scene).hp, one(scene).critical_dice) == (10, 2)
    strike(scene, "3 2")
    react(scene)
    assert not any("ignores" in label for label in scene.offers())


@pytest.mark.parametrize(("face", "outcome"), [("3", "failure"), ("4", "full")])
def test_69_gamblers_dice_stake_a_test_on_one_die(scene, face, outcome):
    bearer(scene, "gamblers-dice", traits={"athletics": 4})
    roll(scene)
    scene.draft(**{"arcana-gamblers-dice-use": True})
    assert scene.odds("Outcome") == {"Full success": "1/2", "Failure": "1/2"}
    scene.roll(face)
    mara = one(scene)
    assert (mara.last.outcome, mara.fatigue, mara.critical_dice) == (outcome, 2, 2)


def test_83_sphere_of_blackness_moves_fatigue(scene):
    bearer(scene, "sphere-of-blackness")
    hero(scene, "Bram", fatigue=6)
    hero(scene, "Cole", fatigue=1)
    use(scene, "sphere-of-blackness")
    scene.draft(to="cole")
    scene.answer(amount=4)
    assert [each.fatigue for each in scene.state.party] == [1, 2, 5]
    assert one(scene).critical_dice == 2


def test_84_totem_of_life_heals_allies_in_its_zone(scene):
    corridor(scene)
    bearer(scene, "totem-of-life", zone="gate", hp=5)
    hero(scene, "Bram", zone="gate", hp=5)
    hero(scene, "Cole", zone="yard", hp=5)
    foe(scene, zone="crypt")
    scene.act("fight.start")
    for who in ("mara", "bram", "cole"):
        scene.act("turn.end", character=who)
        react(scene, action_1="nothing")
    assert [each.hp for each in scene.state.party] == [5, 6, 5]


def test_92_blood_sphere_heals_by_touch_or_shatters(scene):
    corridor(scene)
    bearer(scene, "blood-sphere", zone="gate")
    hero(scene, "Bram", zone="gate", hp=1)
    use(scene, "blood-sphere")
    assert (one(scene, "bram").hp, one(scene).fatigue) == (4, 1)
    hero(scene, "Cole", zone="crypt", hp=1)
    scene.will_roll(2, 8)
    use(scene, "blood-sphere", "shatter", first=False)
    assert ([each.hp for each in scene.state.party], one(scene).items) == ([9, 6, 9], {})


def test_96_corpse_pipe_buys_a_critical_with_every_critical_die(scene):
    bearer(scene, "corpse-pipe")
    roll(scene)
    scene.draft(**{"arcana-corpse-pipe-use": True})
    assert scene.odds("Outcome") == {"Critical success": "1"}
    scene.will_roll(1)
    scene.roll("2 3")
    assert (one(scene).last.outcome, one(scene).critical_dice) == ("critical-success", 0)


def test_15_mourning_helm_takes_its_die_along_into_a_catastrophe(scene):
    bearer(scene, "mourning-helm", most_critical_dice=0, critical_dice=0)
    scene.act("adjust", creature="mara", number="fate")
    assert one(scene).most_critical_dice == 1
    scene.will_roll(2, 1, 1, 3)
    use(scene, "mourning-helm", first=False)
    assert (one(scene).items, one(scene).most_critical_dice) == ({}, 0)


def test_45_medallion_of_life_takes_its_slot_to_whoever_is_handed_it(scene):
    hero(scene), hero(scene, "Bram", fatigue=10, state="collapsed")
    scene.act("arcana.grant", character="mara", arcanum="medallion-of-life")
    medallion = next(iter(one(scene).items))
    scene.act("item.move", source="mara", item=medallion, to="bram")
    assert (one(scene).slots, one(scene, "bram").slots, one(scene, "bram").state) == (10, 11, "up")
    scene.act("item.move", source="bram", item=medallion, to="stash")
    assert (one(scene, "bram").slots, one(scene, "bram").state) == (10, "collapsed")


def test_46_amber_heart_is_not_given_up_once_taken_to_heart(scene):
    bearer(scene, "amber-heart", splinters=1)
    use(scene, "amber-heart", "bind", first=False)
    scene.answer(status="jittery")
    refused = scene.refused("splinter.sacrifice", character="mara", item="amber-heart")
    assert "a part of Mara" in str(refused)
