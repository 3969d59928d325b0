import pytest

from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.skirmish import (
    card,
    corridor,
    one,
    pool,
    react,
    skirmish,
    strike,
)


def apart(scene, zone="crypt", **mara):
    corridor(scene)
    skirmish(scene, hero_has={"zone": "gate"} | mara, zone=zone, range=3)


def test_a_four_and_two_twos_deal_one_die_and_take_two(scene):
    skirmish(scene)
    strike(scene, "4 2 2")
    react(scene)
    assert (one(scene, "wolf").hp, one(scene).hp) == (18, 6)


def test_a_full_success_gives_the_enemy_no_action(scene):
    skirmish(scene)
    strike(scene, "6 2 2")
    assert (scene.questions(), one(scene).hp) == ([], 10)


@pytest.mark.parametrize(("dice", "hp"), [("553", 10), ("552", 8), ("543", 8)])
def test_two_fives_make_threes_harmless(scene, dice, hp):
    skirmish(scene)
    strike(scene, " ".join(dice))
    react(scene)
    assert one(scene).hp == hp


def test_a_turn_crosses_one_zone_and_acts_or_crosses_two(scene):
    apart(scene)
    assert "zone" in str(scene.refused("attack", character="mara", weapon="sword", target="wolf"))
    assert "too few moves" in str(scene.refused("move", character="mara", zone="crypt"))
    scene.act("move", character="mara", zone="hall")
    react(scene)
    assert one(scene).hp == 8  # no roll: one die
    scene.take("Move to Crypt")
    strike(scene, "6 2 2")
    assert one(scene, "wolf").hp == 18


def test_one_draw_is_free_and_the_next_takes_the_move(scene):
    skirmish(scene, hero_has={"gear": ["sword", "torch"]})
    scene.act("item.add", character="mara", gear="great-axe")
    axe = list(one(scene).items)[-1]
    scene.act("item.equip", character="mara", item=axe)
    assert one(scene).turn.moves == 1
    scene.act("item.equip", character="mara", item="sword")
    assert (one(scene).turn.moves, one(scene).turn.acted) == (0, False)
    scene.act("item.use", character="mara", item="torch")
    assert one(scene).turn.acted


def test_a_prepared_attack_deals_three_once_the_foe_is_in_reach(scene):
    corridor(scene)
    skirmish(scene, hero_has={"zone": "gate"}, zone="yard")
    scene.act("prepare", character="mara", trigger="it comes through the gate")
    assert "reach" in str(scene.refused("prepare.spring", character="mara", target="wolf"))
    react(scene)
    scene.take("Now: attack Wolf")
    assert (one(scene, "wolf").hp, one(scene).hp) == (17, 8)


def test_a_prepared_maneuver_lapses_with_the_next_action(scene):
    skirmish(scene)
    scene.act("prepare", character="mara", what="knock-down")
    react(scene)
    assert "Now: knock down Wolf" in scene.offers()
    strike(scene, "6 2 2")
    assert "Now: knock down Wolf" not in scene.offers()


def test_a_prepared_block_stops_a_die(scene):
    skirmish(scene)
    scene.act("prepare", character="mara", what="block-a-die")
    react(scene)
    assert one(scene).hp == 10


def test_the_outnumbered_take_more_and_pay_to_leave(scene):
    corridor(scene)
    foe(scene, "Rat", tier="weak", zone="gate")
    skirmish(scene, hero_has={"zone": "gate"}, zone="gate")
    scene.act("move", character="mara", zone="yard")
    assert one(scene).fatigue == 1
    scene.act("place", creature="mara", zone="gate")
    scene.will_roll(1)  # the clock wraps
    strike(scene, "3 4 2")
    react(scene, foe="wolf")
    assert (one(scene, "wolf").hp, one(scene).hp) == (18, 3)  # 9 − 2 × (2 + 1)


def test_fatigue_in_a_fight_never_drops_what_is_wielded(scene):
    skirmish(scene, hero_has={"gear": ["great-axe", "heavy-armor"]})
    scene.act("fatigue.add", creature="mara", amount=7)  # 3 slots left for 4 of gear
    assert len(one(scene).equipped) == 2


def test_a_maneuver_is_harder_on_the_large_and_when_repeated(scene):
    skirmish(scene, size="large")
    scene.act("maneuver", character="mara", maneuver="blind", target="wolf")
    scene.roll("6 2")  # 3 − 1
    assert (one(scene, "wolf").hp, list(one(scene, "wolf").conditions)) == (20, ["blinded"])
    scene.act("maneuver", character="mara", maneuver="blind", target="wolf")
    assert pool(scene) == 1


@pytest.mark.parametrize(
    ("main", "left", "fatigue"), [(6, "nothing", 0), (5, "nothing", 1), (4, "concentration", 0)]
)
def test_the_main_die_breaks_a_sustained_effect(scene, main, left, fatigue):
    skirmish(scene, sustains="concentration")
    strike(scene, f"{main} 4 2")
    if main == 5:
        scene.answer("break")
    assert (one(scene, "wolf").sustains, one(scene).fatigue) == (left, fatigue)


@pytest.mark.parametrize(("main", "hp"), [(1, 18), (2, 17)])
def test_an_enemy_breaks_one_on_a_low_main_die(scene, main, hp):
    skirmish(scene)
    scene.act("sustain", creature="mara", what="concentration")
    strike(scene, f"{main} 4 3")
    react(scene)
    assert (one(scene).sustains, one(scene, "wolf").hp) == ("nothing", hp)


def test_hiding_lasts_for_stealth_turns_and_once_a_fight(scene):
    apart(scene)
    scene.take("Hide (1 fatigue)")
    for turns in (2, 1):
        assert one(scene).conditions["hidden"].turns == turns
        scene.take("End turn")
        react(scene)
    # 1 fatigue, then two shots at a disadvantage that deal 1 each.
    assert (one(scene).conditions, one(scene).hp) == ({}, 7)
    assert "as often" in str(scene.refused("hide", character="mara"))


def test_nobody_hides_beside_an_enemy(scene):
    apart(scene, "gate")
    assert "zone with enemies" in str(scene.refused("hide", character="mara"))


def test_hiding_at_the_end_of_a_turn_counts_that_turn(scene):
    hero(scene, "Borin")
    skirmish(scene)
    strike(scene, "6 2 2")
    scene.act("hide", character="mara")
    assert one(scene).conditions["hidden"].turns == 1


def test_hidden_turns_buy_a_move_a_success_and_staying_hidden(scene):
    skirmish(scene, hero_has={"traits": {"stealth": 4}})
    scene.act("hide", character="mara")
    scene.take("Trade a hidden turn for a move")
    scene.act("attack", character="mara", weapon="sword", target="wolf")
    scene.draft(sure=True)
    scene.roll("3 2 2", stay=True)  # melee 2, +1 from hiding
    mara = one(scene)
    assert (one(scene, "wolf").hp, mara.turn.moves, mara.conditions["hidden"].turns) == (18, 2, 1)


def test_a_foe_that_never_reacted_moves_at_the_rounds_end(scene):
    corridor(scene)
    foe(scene, "Rat", tier="weak", zone="crypt")
    skirmish(scene, hero_has={"zone": "gate"}, zone="gate")
    scene.will_roll(1)  # the clock wraps, and restarts at the wolf
    strike(scene, "6 2 2")
    react(scene)
    assert card(scene, "Rat has not reacted") == {"zone": "hall"}
    scene.answer("Rat has not reacted")
    assert one(scene, "rat").zone == "hall"


def test_the_best_resists_for_all_at_a_disadvantage(scene):
    hero(scene)
    hero(scene, "Borin", traits={"will": 4})
    scene.act("roll.global", trait="will")
    assert (len(scene.questions()), pool(scene, "Borin")) == (1, 3)
    scene.roll("6 2 2")


def test_a_peaceful_action_gives_the_enemy_one_die(scene):
    skirmish(scene)
    scene.act("roll", character="mara", trait="perception")
    scene.draft(action=True)
    scene.roll("3 2")
    react(scene)
    assert one(scene).hp == 8


def test_an_overwhelming_threat_hinders_every_test_until_the_scene_ends(scene):
    hero(scene)
    scene.act("scene.overwhelm")
    scene.act("roll", character="mara", trait="athletics")
    scene.roll("6")  # 2 − 1
    scene.act("scene.end")
    scene.act("roll", character="mara", trait="athletics")
    assert pool(scene) == 2
