import pytest

from tests.games.haunted_matter.duel import (
    afflict,
    aim,
    duel,
    fight,
    mara,
    pool,
    react,
    strike,
    trade,
    wait,
    wolf,
)
from tests.games.haunted_matter.setting import hero


def fight_while(scene, creature, condition, *gear, by=None, **more):
    duel(scene, *gear, **more)
    afflict(scene, creature, condition, **({"by": by} if by else {}))
    scene.act("fight.start")


def grapple(scene):
    scene.act("maneuver", character="mara", maneuver="grapple", target="wolf")
    scene.roll("6 2 2")
    react(scene)


@pytest.mark.parametrize("condition", ["blinded", "deafened"])
def test_a_lost_sense_leaves_one_die_to_attack_with_for_two_turns(scene, condition):
    fight_while(scene, "mara", condition)
    assert trade(scene, "6", modifier=2) == (2, 0)
    assert trade(scene, "6", modifier=-4) == (2, 0)
    assert trade(scene, "6 4 4") == (6, 0)


def test_blinding_again_lasts_longer_and_hurts_but_spares_other_traits(scene):
    hero(scene, gear=["heavy-armor"])
    afflict(scene, "mara", "blinded")
    afflict(scene, "mara", "deafened")
    assert mara(scene).hp == 10
    afflict(scene, "mara", "blinded")
    assert (mara(scene).hp, mara(scene).conditions["blinded"].turns) == (8, 4)
    scene.act("roll", character="mara", trait="will")
    assert pool(scene, "will") == 2


def test_a_blinded_foe_uses_one_die(scene):
    fight_while(scene, "wolf", "blinded")
    assert [trade(scene, "4 2 2")[1] for _ in range(3)] == [2, 2, 4]


def test_a_condition_from_the_reaction_counts_from_the_next_turn(scene):
    fight(scene)
    wait(scene, "blind")
    assert [trade(scene, faces)[0] for faces in ("6", "6", "6 4 4")] == [2, 2, 6]


@pytest.mark.parametrize("condition", ["bleeding", "poisoned", "burning"])
def test_ongoing_damage_is_two_at_each_turns_end_through_armor(scene, condition):
    fight_while(scene, "mara", condition, "sword", "heavy-armor")
    assert [trade(scene, "6 2 2")[1] for _ in range(3)] == [2, 2, 2]


def test_ongoing_conditions_hurt_once_as_they_stack_and_clear_together(scene):
    fight_while(scene, "mara", "bleeding")
    afflict(scene, "mara", "burning")
    assert mara(scene).hp == 8
    assert trade(scene, "6 2 2") == (2, 2)
    scene.take("Deal with the bleeding (the turn)")
    react(scene)
    assert (mara(scene).hp, mara(scene).conditions) == (2, {})  # the wolf has two dice


def test_enduring_costs_a_die_and_goes_by_the_outcome(scene):
    fight_while(scene, "mara", "poisoned")
    trade(scene, "4 4", endure=True)
    assert (mara(scene).hp, mara(scene).fatigue) == (9, 1)
    scene.will_roll(5)
    trade(scene, "2 3", endure=True)
    assert (mara(scene).hp, mara(scene).statuses) == (5, ["shocked"])  # only the wolf's 4
    trade(scene, "6 2", endure=True)
    assert (mara(scene).hp, mara(scene).conditions) == (5, {})


@pytest.mark.parametrize(
    ("main", "lost", "lasts"), [(5, 3, True), (4, 1, True), (2, 1, True), (1, 0, False)]
)
def test_a_burning_foe_suffers_by_the_main_die(scene, main, lost, lasts):
    fight_while(scene, "wolf", "burning")
    faces = [main, 2, 2] if main > 3 else [main, 4, 2]
    assert trade(scene, faces) == (2 + lost, 2)  # its two dice become one
    assert ("burning" in wolf(scene).conditions) is lasts


def test_on_a_six_a_burning_foe_spends_its_turn_and_is_open_to_attack(scene):
    fight_while(scene, "wolf", "burning", statuses=["hallucinating"])
    assert trade(scene, "6 2 2") == (2, 0)  # only a partial, yet it does not strike back
    assert not wolf(scene).conditions
    assert trade(scene, "4 4 4 2") == (6, 2)
    aim(scene)
    assert pool(scene) == 3


def test_the_frightened_cannot_approach_and_lose_a_die_against_the_source(scene):
    fight_while(scene, "mara", "frightened", "bow", by="wolf", apart=2)
    assert scene.refused("move", character="mara", zone="yard").rule == "condition.frightened"
    for faces in ("6 2", "6 2", "6 2 2"):
        strike(scene, faces)
        react(scene, zone="hall")
    assert wolf(scene).hp == 14


def test_fleeing_the_source_of_fear_takes_the_move_and_the_action(scene):
    fight(scene, apart=0)
    scene.act("turn.end", character="mara")
    afflict(scene, "mara", "frightened", by="wolf")
    react(scene, "nothing")
    refusal = scene.refused("attack", character="mara", weapon="sword", target="wolf")
    assert refusal.rule == "condition.frightened"
    scene.act("move", character="mara", zone="yard")
    assert scene.question("reacts")
    assert (mara(scene).zone, mara(scene).turn.acted) == ("yard", True)


def test_a_frightened_foe_flees_instead_of_striking(scene):
    fight_while(scene, "wolf", "frightened", by="mara", apart=0)
    assert trade(scene, "4 2 2") == (2, 0)
    assert wolf(scene).zone == "yard"


def test_a_full_success_breaks_a_charm_and_leaves_a_disadvantage(scene):
    fight_while(scene, "mara", "charmed")
    aim(scene)
    scene.roll("6 2", "struggles")
    scene.roll("6 4", "attacks")
    assert (wolf(scene).hp, mara(scene).conditions) == (16, {})


@pytest.mark.parametrize(("pays", "fatigue"), [("yes", 1), ("no", 0)])
def test_a_partial_loses_the_turn_to_a_charm_and_may_buy_freedom(scene, pays, fatigue):
    fight_while(scene, "mara", "charmed")
    aim(scene)
    scene.roll("4 2", "struggles")
    scene.answer("break free", choice=pays)
    react(scene)
    assert (wolf(scene).hp, mara(scene).hp) == (20, 8 - fatigue)  # it used the one failure
    assert ("charmed" in mara(scene).conditions) is (pays == "no")


def test_a_charmed_foe_does_not_strike_and_a_monster_is_not_charmed(scene):
    fight_while(scene, "wolf", "charmed")
    strike(scene, "4 2 2")
    react(scene, escape=False)
    assert (mara(scene).hp, [*wolf(scene).conditions]) == (10, ["charmed"])
    scene.act("scene.end")
    scene.act("foe.edit", foe="wolf", monster=True)
    afflict(scene, "wolf", "charmed")
    assert not wolf(scene).conditions


def test_being_slowed_twice_costs_one_die_for_four_turns(scene):
    fight_while(scene, "mara", "slowed")
    afflict(scene, "mara", "slowed")
    assert [trade(scene, "6 2")[0] for _ in range(4)] == [2, 2, 2, 2]
    assert trade(scene, "6 4 4") == (6, 0)


def test_the_fast_choose_each_turn_between_a_die_and_a_move(scene):
    fight_while(scene, "mara", "fast", apart=0)
    assert trade(scene, "6 4 4 4") == (8, 0)
    scene.act("place", creature="wolf", zone="hall")
    scene.act("move", character="mara", zone="hall")
    assert trade(scene, "6 4 4") == (6, 0)
    assert not mara(scene).conditions


def test_a_fast_foe_adds_a_die(scene):
    fight_while(scene, "wolf", "fast")
    assert trade(scene, "4 4 2") == (4, 4)


def test_a_grappler_drags_the_held_and_may_let_go(scene):
    fight(scene, apart=0)
    grapple(scene)
    scene.act("move", character="mara", zone="yard")
    assert wolf(scene).zone == "yard"
    assert trade(scene, "6 4 2") == (4, 0)  # one die less for holding, one more against the held
    scene.take("Let go")
    assert mara(scene).conditions == wolf(scene).conditions == {}


def test_a_hold_ends_when_the_two_are_parted(scene):
    fight(scene, apart=0)
    grapple(scene)
    assert [*wolf(scene).conditions] == ["grappled"]
    scene.act("place", creature="wolf", zone="yard")
    assert mara(scene).conditions == wolf(scene).conditions == {}


@pytest.mark.parametrize(("main", "paid", "free"), [(1, 0, True), (3, 1, True), (6, 0, False)])
def test_a_held_foe_struggles_by_the_main_die(scene, main, paid, free):
    fight_while(scene, "wolf", "entangled")
    dealt, _ = trade(scene, [main, 4, 2, 2])
    assert dealt == (4 if main == 6 else 2) + paid
    assert (not wolf(scene).conditions) is free


@pytest.mark.parametrize("condition", ["grappled", "entangled"])
def test_failing_to_break_free_leaves_no_move_and_a_weaker_action(scene, condition):
    fight_while(scene, "mara", condition, apart=0)
    aim(scene)
    scene.roll("2 3", "struggles")
    assert mara(scene).turn.moves == 0
    scene.roll("4 2", "attacks")
    react(scene)
    assert (wolf(scene).hp, mara(scene).hp) == (18, 6)  # one failure, and a die against the held
    assert scene.question("struggles")


@pytest.mark.parametrize(("face", "still_acts"), [(6, True), (4, False)])
def test_breaking_free_on_a_partial_gives_a_move_or_an_action(scene, face, still_acts):
    fight(scene, apart=0)
    wait(scene, "grapple")
    scene.roll([face, 2], "struggles")
    if face < 6:
        scene.answer("break free", choice="yes")
    assert mara(scene).conditions == wolf(scene).conditions == {}
    scene.act("move", character="mara", zone="yard")
    assert (mara(scene).turn.acted, mara(scene).fatigue) == (not still_acts, int(face < 6))


def test_a_stunned_foe_has_no_armor_takes_two_more_a_die_and_loses_its_turn(scene):
    fight_while(scene, "wolf", "stunned", wolf={"armor": 2})
    assert trade(scene, "4 4 2 2") == (8, 0)
    assert trade(scene, "4 4 2") == (0, 2)


def test_a_stunned_character_loses_a_turn_and_is_wide_open(scene):
    fight_while(scene, "mara", "stunned", "sword", "heavy-armor")
    aim(scene)
    react(scene)
    assert (wolf(scene).hp, mara(scene).hp) == (20, 2)  # one die, one for advantage, 4 each
    assert not mara(scene).conditions


def test_a_stun_before_the_action_takes_this_turn_and_not_the_next(scene):
    fight(scene)
    wait(scene)
    afflict(scene, "mara", "stunned")
    refusal = scene.refused("attack", character="mara", weapon="sword", target="wolf")
    assert refusal.rule == "condition.stunned"
    wait(scene)
    assert trade(scene, "6 2 2") == (2, 0)


def test_the_prone_lose_a_die_and_are_easier_to_hit_unless_both_are_down(scene):
    fight_while(scene, "mara", "prone")
    assert trade(scene, "4 2") == (2, 4)
    afflict(scene, "wolf", "prone")
    strike(scene, "4 4 2")
    react(scene, stand=False)
    assert (wolf(scene).hp, mara(scene).hp) == (14, 4)


@pytest.mark.parametrize(
    ("cost", "apart", "hp", "moves"),
    [("a move", 1, 10, 0), ("1 fatigue", 0, 7, 1)],
    ids=["far", "near"],
)
def test_standing_costs_a_move_or_fatigue_and_two_hp_beside_an_enemy(scene, cost, apart, hp, moves):
    fight_while(scene, "mara", "prone", apart=apart)
    scene.take(f"Stand up ({cost})")
    assert (mara(scene).hp, mara(scene).turn.moves, mara(scene).conditions) == (hp, moves, {})


def test_a_prone_foe_is_easier_to_hit_and_is_struck_as_it_rises(scene):
    fight_while(scene, "wolf", "prone", apart=0)
    strike(scene, "4 4 2 2")
    assert "would take 4" in scene.question("reacts").preview[0].text
    react(scene)
    assert (wolf(scene).hp, mara(scene).hp) == (20 - 4 - 2, 6)


def test_a_character_who_is_knocked_down_acts_last(scene):
    duel(scene)
    hero(scene, "Bram")
    scene.act("fight.start")
    wait(scene, "knock-down")
    assert scene.state.fight.order == ["bram", "mara"]


def test_the_disarmed_take_one_more_a_die_until_they_fetch_the_weapon(scene):
    fight(scene, apart=0)
    wait(scene, "disarm")
    assert scene.state.dropped["sword"].zone == "yard"
    assert trade(scene, "4 2 2", "unarmed") == (1, 6)
    scene.act("move", character="mara", zone="yard")
    scene.act("item.take", character="mara", item="sword", cost="fatigue")
    assert (mara(scene).fatigue, mara(scene).conditions) == (1, {})
    scene.act("place", creature="wolf", zone="yard")
    assert trade(scene, "6 4") == (4, 0)


def test_losing_only_a_shield_does_not_disarm(scene):
    fight(scene, "sword", "small-shield")
    wait(scene, "disarm")
    scene.answer("about to be disarmed", choice="no")
    scene.answer("knocked away", choice="small-shield")
    assert ([*mara(scene).items], mara(scene).conditions) == (["sword"], {})


@pytest.mark.parametrize(("zone", "fatigue"), [("yard", 0), ("hall", 1)])
def test_the_pushed_topple_at_the_first_damage_there(scene, zone, fatigue):
    duel(scene, apart=0)
    scene.act("maneuver", character="mara", maneuver="push", target="wolf")
    scene.roll("6 2 2")
    scene.answer("pushed", choice=zone)
    assert (wolf(scene).zone, mara(scene).fatigue) == (zone, fatigue)
    scene.act("damage", creature="wolf")
    assert [*wolf(scene).conditions] == ["prone"]


def test_the_pushed_regain_their_balance_by_leaving(scene):
    duel(scene, apart=0)
    afflict(scene, "mara", "pushed")
    scene.act("move", character="mara", zone="yard")
    scene.act("damage", creature="mara")
    assert (mara(scene).hp, mara(scene).conditions) == (8, {})


@pytest.mark.parametrize("condition", ["hidden", "invisible"])
def test_the_unseen_attack_with_one_more_die_and_are_then_seen(scene, condition):
    fight_while(scene, "mara", condition)
    assert trade(scene, "4 4 2 2") == (4, 4)
    assert not mara(scene).conditions


@pytest.mark.parametrize("condition", ["hidden", "invisible"])
def test_the_unseen_are_harder_to_hit_and_safe_from_magic_shots(scene, condition):
    fight_while(scene, "wolf", condition, "bow")
    scene.act("item.edit", character="mara", item="bow", deals="magical")
    scene.refused("attack", character="mara", weapon="bow", target="wolf")
    assert trade(scene, "6 2", "unarmed") == (1, 0)
    assert trade(scene, "6 2", "unarmed") == (1, 0)
    assert trade(scene, "6 2 2", "bow") == (2, 0)  # two of its turns have passed
