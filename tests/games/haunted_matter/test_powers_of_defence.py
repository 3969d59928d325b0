"""Combat powers that protect oneself or an ally, many of them out of turn."""

import pytest

from tests.games.haunted_matter.duel import (
    afflict,
    duel,
    fight,
    mara,
    react,
    strike,
    trade,
    wait,
    wolf,
)
from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.skirmish import one


def beside_bram(scene, power, *gear, his=None, **more):
    duel(scene, *gear, powers=[power], **more)
    hero(scene, "Bram", gear=["sword"], **(his or {}))
    scene.act("fight.start")


def bram(scene):
    return one(scene, "bram")


def offered(scene, words):
    return [label for label in scene.offers() if words in label]


def test_armored_regains_up_to_a_d4_for_the_action_and_ever_more_fatigue(scene):
    fight(scene, "sword", "heavy-armor", powers=["armored"], wolf={"tier": "strong"})
    scene.refused("power.armored", character="mara")
    trade(scene, "2 2 3")
    for face, cost, spent in ((1, 1, 2), (4, 2, 0)):
        scene.will_roll(face)
        scene.take(f"Regain 1d4 armor ({cost} fatigue)")
        react(scene, "nothing")
        assert mara(scene).scene.armor_spent == spent
    assert (mara(scene).fatigue, scene.state.fight.round) == (3, 4)


def test_a_bastion_is_beyond_harm_for_a_round_but_cannot_attack_or_repeat_it(scene):
    fight(scene, powers=["bastion"])
    scene.take("Bastion (1 fatigue)")
    refusal = scene.refused("attack", character="mara", weapon="sword", target="wolf")
    assert refusal.rule == "power.bastion"
    scene.act("damage", creature="mara", amount=3)
    afflict(scene, "mara", "burning")
    wait(scene, "attack")
    assert (mara(scene).hp, mara(scene).conditions) == (9, {})
    assert scene.refused("power.bastion", character="mara").rule == "power.bastion"
    wait(scene, "attack")
    assert mara(scene).hp == 7
    scene.take("Bastion (1 fatigue)")
    wait(scene, "knock-down")
    assert not mara(scene).conditions


def test_nobody_attacks_and_then_becomes_a_bastion(scene):
    fight(scene, powers=["bastion"])
    strike(scene, "4 2 2")
    assert scene.refused("power.bastion", character="mara").rule == "power.bastion"


def test_the_unyielding_shrug_off_a_maneuver_after_the_fact_for_ever_more(scene):
    fight(scene, powers=["unyielding"])
    for cost in (1, 2):
        wait(scene, "knock-down")
        assert "prone" in mara(scene).conditions
        scene.take(f"Mara shrugs off being knocked down ({cost} fatigue)")
        assert not mara(scene).conditions
    assert mara(scene).fatigue == 3


def test_the_unyielding_put_off_one_status_until_the_fight_is_over(scene):
    fight(scene, powers=["unyielding"])
    scene.act("status.add", creature="mara", status="weakened")
    scene.take("Mara puts off being weakened (2 fatigue)")
    assert (mara(scene).statuses, mara(scene).fatigue) == ([], 2)
    scene.act("status.add", creature="mara", status="mauled")
    assert not offered(scene, "puts off")
    scene.act("scene.end")
    assert mara(scene).statuses == ["mauled", "weakened"]


def test_nobody_is_invited_to_shrug_themselves_into_a_collapse(scene):
    fight(scene, powers=["unyielding"], fatigue=9)
    wait(scene, "knock-down")
    assert not offered(scene, "shrugs")


def test_a_commanders_orders_cost_more_within_one_turn_whoever_has_it(scene):
    beside_bram(scene, "commander", apart=0, his={"zone": "hall"})
    scene.take("Command an ally (1 fatigue)", ally="bram")
    scene.take("Command an ally (2 fatigue)", ally="bram")
    scene.act("move", character="bram", zone="gate")
    wait(scene)
    scene.take("Command an ally (1 fatigue)", ally="bram", order="maneuver")
    scene.act("maneuver", character="bram", maneuver="knock-down", target="wolf")
    scene.roll("6 2")
    assert "prone" in wolf(scene).conditions
    assert (mara(scene).fatigue, bram(scene).turn.acted, bram(scene).turn.moves) == (4, False, 1)


def test_support_turns_an_allys_failure_into_a_partial_with_one_die(scene):
    beside_bram(scene, "supportive")
    for cost in (1, 2):
        strike(scene, "2 2 3")
        assert not offered(scene, "makes it")  # not for her own roll
        react(scene, "nothing")
        strike(scene, "2 3", by="bram")
        scene.take(f"Mara makes it a partial success ({cost} fatigue)")
        react(scene, target="bram")
    assert (wolf(scene).hp, bram(scene).hp, mara(scene).fatigue) == (20 - 4, 10 - 4, 3)


def test_one_allys_support_closes_the_offer_to_the_others(scene):
    beside_bram(scene, "supportive")
    hero(scene, "Cole", powers=["supportive"])
    strike(scene, "2 3", by="bram")
    assert offered(scene, "Mara makes it")
    scene.take("Cole makes it a partial success (1 fatigue)")
    assert not offered(scene, "makes it")
    assert [each.fatigue for each in scene.state.characters.values()] == [0, 0, 1]


def test_support_is_for_fights_only(scene):
    duel(scene, powers=["supportive"])
    hero(scene, "Bram")
    scene.act("roll", character="bram", trait="will")
    scene.roll("2 3")
    assert not offered(scene, "makes it")


@pytest.mark.parametrize(("shield", "stops"), [("small-shield", 4), ("large-shield", 6)])
def test_a_shieldbearer_gives_up_the_shield_for_an_ally(scene, shield, stops):
    beside_bram(scene, "shieldbearer", shield, wolf={"damage": 7})
    wait(scene, "attack", target="bram")
    scene.take(f"Mara gives up the shield to spare Bram {stops} damage")
    assert (bram(scene).hp, mara(scene).items, mara(scene).scene.weak_grip) == (3 + stops, {}, True)


def test_a_shieldbearer_fends_off_a_maneuver_but_only_in_the_same_zone(scene):
    beside_bram(scene, "shieldbearer", "large-shield", apart=1, his={"zone": "yard"})
    wait(scene, "blind", target="bram")
    assert not offered(scene, "gives up")
    scene.act("place", creature="mara", zone="yard")
    wait(scene, "knock-down", by="bram", target="bram")
    scene.take("Mara gives up the shield, and Bram is not knocked down")
    assert [*bram(scene).conditions] == ["blinded"]


def test_a_hurled_shield_deals_two_a_success_and_lies_where_it_fell(scene):
    fight(scene, "small-shield", powers=["shieldbearer"], apart=1)
    scene.take("Hurl the shield (1 fatigue)")
    scene.roll("6 4 2")
    assert (wolf(scene).hp, mara(scene).fatigue, mara(scene).items) == (16, 1, {})
    assert scene.state.dropped["small-shield"].zone == "yard"


def test_a_shieldbearer_holds_a_border_for_a_move_and_still_acts(scene):
    his = {"zone": "gate"}
    beside_bram(scene, "shieldbearer", "large-shield", apart=2, wolf={"range": 2}, his=his)
    scene.take("Hold a border (a move, 1 fatigue)", facing="yard")
    assert (mara(scene).turn.moves, mara(scene).turn.acted, mara(scene).fatigue) == (0, False, 1)
    wait(scene, "attack", target="bram")
    assert (bram(scene).hp, mara(scene).scene.armor_spent) == (10, 1)


def test_a_small_shield_buys_a_move_as_an_enemys_action_ends(scene):
    beside_bram(scene, "shieldbearer", "small-shield", apart=4, his={"zone": "gate"})
    wait(scene, by="bram")
    scene.take("Mara gives up the shield for a move or maneuver")
    scene.answer("shield buy", choice="move")
    scene.act("move", character="mara", zone="yard")
    assert (mara(scene).items, mara(scene).turn.moves) == ({}, 1)


def test_a_disturbance_keeps_enemies_off_someone_until_the_next_turn(scene):
    beside_bram(scene, "disruptor")
    scene.take("Make a disturbance (1 fatigue)", creature="bram")
    react(scene)
    wait(scene, "attack", by="bram")
    assert (mara(scene).hp, bram(scene).hp) == (10 - 1 - 2 - 2, 10)
    scene.take("Make a disturbance (2 fatigue)", creature="mara", thing="the lantern")
    react(scene, "nothing")
    wait(scene, "attack", by="bram")
    assert (bram(scene).hp, [e.name for e in mara(scene).lasting]) == (8, [])


def test_a_disturbance_carries_two_zones(scene):
    beside_bram(scene, "disruptor", apart=0, his={"zone": "tower"})
    refusal = scene.refused("power.disruptor", character="mara", creature="bram")
    assert refusal.rule == "power.disruptor"


def test_a_disturbance_before_a_fight_buys_one_action_to_which_nobody_reacts(scene):
    duel(scene, powers=["disruptor"])
    scene.take("Make a disturbance (2 fatigue)")
    scene.act("fight.start")
    strike(scene, "4 2 2")
    assert (wolf(scene).hp, mara(scene).fatigue, scene.questions()) == (18, 2, [])
