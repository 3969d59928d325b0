import pytest

from oddtable.games.haunted_matter.powers.using import is_used_directly
from oddtable.games.haunted_matter.tables import POWERS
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


def bram(scene):
    return scene.state.characters["bram"]


def fight_beside_bram(scene, power, *, his=None, **more):
    duel(scene, powers=[power], **more)
    hero(scene, "Bram", gear=["sword"], **(his or {}))
    scene.act("fight.start")


def test_a_power_costs_one_fatigue_and_several_fit_in_a_turn(scene):
    fight(scene, powers=["brutal", "finesse"], wolf={"armor": 2})
    assert trade(scene, "6 4 2", brutal=True, finesse=True) == (6, 2)
    assert mara(scene).fatigue == 2
    scene.refused("power.bastion", character="mara")


def test_brutal_adds_one_a_success_and_costs_more_each_time_in_a_scene(scene):
    fight(scene, powers=["brutal"], wolf={"hp": 30})
    assert trade(scene, "6 4 2", brutal=True)[0] == 6
    assert trade(scene, "6 4 2")[0] == 4
    assert trade(scene, "6 4 4", brutal=True)[0] == 9
    assert mara(scene).fatigue == 1 + 2
    scene.act("scene.end")
    scene.act("attack.area", character="mara", trait="aim")
    scene.roll("6 2 2", brutal=True)
    assert (wolf(scene).hp, mara(scene).fatigue) == (30 - 19 - 3, 3 + 1)


def test_a_rage_adds_a_die_and_deals_four_but_drops_armor_and_full_successes(scene):
    fight(scene, "sword", "heavy-armor", powers=["berserker"], wolf={"armor": 2})
    scene.take("Rage (1 fatigue a turn)")
    assert trade(scene, "6 4 2 2") == (4, 4)  # one die pierces, the other is blocked
    assert mara(scene).fatigue == 1


def test_a_rage_is_paid_for_or_ended_at_the_start_of_each_turn(scene):
    fight(scene, powers=["berserker", "brutal"], wolf={"hp": 40})
    scene.take("Rage (1 fatigue a turn)")
    trade(scene, "4 4 4 4")
    scene.answer("rage on", choice="yes")
    trade(scene, "4 4 4 4", brutal=True)
    scene.answer("rage on", choice="no")
    assert (wolf(scene).hp, mara(scene).fatigue) == (40 - 16 - 20, 3)
    assert trade(scene, "6 2 2") == (2, 0)


def test_a_berserkers_first_critical_roll_has_one_more_die_and_costs_none(scene):
    fight(scene, powers=["berserker"])
    scene.take("Rage (1 fatigue a turn)")
    scene.act("damage", creature="mara", amount=5)
    scene.act("damage", creature="mara", amount=5)
    scene.roll("2 2 2 6", "critical")
    assert (mara(scene).hp, mara(scene).critical_dice) == (1, 3)
    scene.act("damage", creature="mara", amount=2)
    scene.roll("2 2 6", "critical")
    assert mara(scene).critical_dice == 2


def test_a_rage_ends_at_exactly_no_hp(scene):
    fight(scene, powers=["berserker"])
    scene.take("Rage (1 fatigue a turn)")
    scene.will_roll(3)  # the scar
    scene.act("damage", creature="mara", amount=9)
    assert trade(scene, "6 2 2") == (2, 0)


def test_a_defender_takes_the_next_blow_for_an_ally_one_die_weaker(scene):
    fight_beside_bram(scene, "defender")
    scene.take("Defend allies (1 fatigue)")
    trade(scene, "6 2 2")
    strike(scene, "2 3", by="bram")
    react(scene, "attack", "knock-down", target="bram")
    assert (mara(scene).hp, mara(scene).fatigue, bram(scene).hp) == (10 - 1 - 2, 1, 10)
    assert [*bram(scene).conditions] == ["prone"]  # only the first action is intercepted


def test_a_defender_blocks_a_maneuver_and_is_immune_until_their_next_turn(scene):
    fight_beside_bram(scene, "defender")
    scene.take("Defend allies (1 fatigue)")
    wait(scene, "knock-down", target="bram")
    wait(scene, "knock-down", by="bram", target="mara")
    assert mara(scene).conditions == bram(scene).conditions == {}
    wait(scene, "knock-down", target="mara")
    assert [*mara(scene).conditions] == ["prone"]


def test_a_defender_stops_what_was_bought_with_the_blow(scene):
    fight_beside_bram(scene, "defender", traits={"melee": 4}, wolf={"tier": "strong"})
    scene.take("Defend allies (1 fatigue)")
    strike(scene, "4 2 2 3")
    react(scene, target="bram", bought="knock-down")
    # Of three dice, one buys the maneuver and the defender takes away another.
    assert (mara(scene).hp, bram(scene).hp, wolf(scene).hp) == (10 - 1 - 2, 10, 20 - 2 - 1)
    assert mara(scene).conditions == bram(scene).conditions == {}


def test_a_defender_guards_nobody_in_another_zone(scene):
    fight_beside_bram(scene, "defender", apart=1, his={"zone": "yard"})
    scene.take("Defend allies (1 fatigue)")
    wait(scene, "attack", target="bram")
    assert (mara(scene).hp, bram(scene).hp) == (9, 8)


def test_defending_out_of_turn_costs_two_fatigue_and_a_status_once_a_fight(scene):
    fight_beside_bram(scene, "defender")
    trade(scene, "6 2 2")
    strike(scene, "2 3", by="bram")
    scene.will_roll(5)
    scene.take("Defend now (2 fatigue, a status)")
    react(scene, target="bram")
    assert (mara(scene).hp, mara(scene).statuses, bram(scene).hp) == (10 - 2 - 2, ["shocked"], 10)
    trade(scene, "6 2 2")
    strike(scene, "2 3", by="bram")
    assert scene.refused("power.defender", character="mara").rule == "power.defender"


def test_a_defender_may_step_in_after_the_blow_has_been_seen(scene):
    fight_beside_bram(scene, "defender")
    trade(scene, "6 2 2")
    strike(scene, "2 3", by="bram")
    react(scene, target="bram")
    assert bram(scene).hp == 6
    scene.will_roll(5)
    scene.take("Mara takes it for Bram (2 fatigue, a status)")
    assert (mara(scene).hp, mara(scene).statuses, bram(scene).hp) == (10 - 2 - 2, ["shocked"], 10)
    trade(scene, "6 2 2")
    wait(scene, "attack", by="bram", target="bram")
    assert not any("takes it for" in label for label in scene.offers())


def test_defending_before_the_reaction_to_ones_own_roll_is_still_in_turn(scene):
    fight_beside_bram(scene, "defender")
    strike(scene, "4 2 2")
    scene.take("Defend allies (1 fatigue)")
    react(scene, target="bram")
    assert (mara(scene).hp, mara(scene).statuses, bram(scene).hp) == (10 - 1 - 2, [], 10)


@pytest.mark.parametrize(("face", "hp"), [(4, 9), (6, 10)])
def test_a_medic_heals_a_d6_up_to_the_maximum_for_the_action(scene, face, hp):
    fight_beside_bram(scene, "medic", his={"hp": 5})
    afflict(scene, "mara", "hidden")
    scene.will_roll(face)
    scene.act("power.medic", character="mara", ally="bram")
    react(scene)
    assert (bram(scene).hp, mara(scene).fatigue, mara(scene).hp) == (hp, 1, 10 - 1 - 2)
    assert not mara(scene).conditions


def test_a_medic_removes_two_fatigue_from_an_ally_in_the_same_zone_only(scene):
    fight_beside_bram(scene, "medic", apart=4, his={"zone": "yard", "fatigue": 3})
    scene.refused("power.medic", character="mara", ally="mara")
    assert scene.refused("power.medic", character="mara", ally="bram").rule == "power.medic"
    scene.refused("power.medic", character="bram", ally="mara")
    scene.act("move", character="mara", zone="yard")
    scene.act("power.medic", character="mara", ally="bram", care="remove-fatigue")
    assert (bram(scene).fatigue, mara(scene).fatigue) == (1, 1)


def test_using_a_power_presses_its_own_button_or_says_where_it_is(scene):
    fight_beside_bram(scene, "berserker")
    for power in ("monk", "brutal", "medic"):
        scene.act("power.set", character="mara", power=power)
    scene.act("power.use", character="mara", power="berserker")
    scene.act("power.use", character="mara", power="monk")
    scene.answer("Mara uses Monk", choice="1")
    assert "power.berserker" in mara(scene).scene.stances
    assert (mara(scene).fatigue, mara(scene).turn.moves) == (2, 1)
    assert "attack's card" in str(scene.refused("power.use", character="mara", power="brutal"))
    assert "treat an ally" in str(scene.refused("power.use", character="mara", power="medic"))


def test_every_power_without_a_use_button_says_where_it_is_used():
    assert [e.id for e in POWERS.values() if is_used_directly(e) == bool(e.text)] == []


def test_a_rage_ends_with_the_item_that_lent_it(scene):
    fight(scene)
    with scene.arranging() as world:
        world.characters["mara"].items["sword"].grants = ["berserker"]
    scene.take("Rage (1 fatigue a turn)")
    scene.act("item.drop", character="mara", item="sword")
    assert not mara(scene).scene.stances


def test_a_defender_among_several_allies_may_name_one(scene):
    fight_beside_bram(scene, "defender")
    assert "Defend one ally (1 fatigue)" not in scene.offers()
    hero(scene, "Cato")
    scene.take("Defend one ally (1 fatigue)", ally="cato")
    assert mara(scene).scene.stances == {"power.defender": "cato"}


def test_a_defender_may_brace_out_of_turn_against_a_maneuver_of_which_they_are_the_target(scene):
    fight_beside_bram(scene, "defender")
    scene.act("turn.end", character="bram")
    react(scene, "knock-down", target="mara")
    assert "prone" in mara(scene).conditions
    scene.will_roll(1)
    scene.take("Mara braces as a Defender (2 fatigue, a status)")
    assert (mara(scene).conditions, mara(scene).fatigue, len(mara(scene).statuses)) == ({}, 2, 1)


def test_a_medic_has_a_button_only_with_the_action_and_an_ally_in_reach(scene):
    fight_beside_bram(scene, "medic", apart=1, his={"zone": "yard"})
    assert "Medic: treat an ally" not in scene.offers()
    scene.act("move", character="mara", zone="yard")
    assert "Medic: treat an ally" in scene.offers()
