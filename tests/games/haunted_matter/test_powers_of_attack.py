"""Combat powers that deal more damage, or deal it elsewhere."""

import pytest

from tests.games.haunted_matter.duel import (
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
from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.skirmish import card, one

CLOCK = 1  # where the reaction clock restarts, once it passes its end


def pack(scene, *gear, rat=None, **more):
    duel(scene, *gear, **more)
    foe(scene, "Rat", **(rat or {}))
    scene.act("fight.start")


def tags(creature):
    return [each.name for each in creature.lasting if each.name]


def test_finesse_ignores_armor_in_the_odds_too_and_costs_more_each_time(scene):
    fight(scene, powers=["finesse"], wolf={"armor": 6})
    aim(scene)
    assert scene.odds("Damage dealt") == {"0": "1"}
    scene.draft(finesse=True)
    assert scene.odds("Damage dealt")["6"] == "1/8"  # three successes
    scene.roll("6 4 4")
    react(scene)
    assert trade(scene, "6 4 2", finesse=True)[0] == 4
    assert (wolf(scene).hp, wolf(scene).scene.armor_spent, mara(scene).fatigue) == (10, 0, 1 + 2)


def test_finesse_is_not_for_a_two_handed_weapon(scene):
    fight(scene, "great-axe", powers=["finesse"])
    aim(scene)
    assert "finesse" not in card(scene, "attacks")


def test_an_item_may_grant_a_combat_power(scene):
    fight(scene, wolf={"armor": 6})
    with scene.arranging() as world:
        world.characters["mara"].items["sword"].grants = ["finesse"]
    assert trade(scene, "6 4 2", finesse=True)[0] == 4


def test_an_assassin_with_the_numbers_rolls_five_dice(scene):
    duel(scene, powers=["assassin"], apart=0, traits={"melee": 1})
    hero(scene, "Bram", zone="gate")
    scene.act("fight.start")
    assert trade(scene, "6 4 4 2 2", assassin=True)[0] == 3 * (2 + 1)
    wait(scene, by="bram")
    trade(scene, "6 2 2 3 3", assassin=True)
    assert mara(scene).fatigue == 1 + 2


@pytest.mark.parametrize(
    ("gear", "ally_in"),
    [(["sword"], "yard"), (["sword", "medium-armor"], "gate"), (["bow"], "gate")],
)
def test_an_assassin_needs_numbers_light_armor_and_melee(scene, gear, ally_in):
    duel(scene, *gear, powers=["assassin"], apart=0)
    hero(scene, "Bram", zone=ally_in)
    scene.act("fight.start")
    aim(scene)
    assert "assassin" not in card(scene, "attacks")


def test_a_swing_must_be_split_and_pierces_each_target(scene):
    pack(scene, powers=["swing", "berserker"], wolf={"armor": 1}, rat={"armor": 1})
    scene.take("Rage (1 fatigue a turn)")
    strike(scene, "4 4 4 2", swing="split")
    question = scene.question("Who is hit").id
    all_on_one = {f"success-{n}": "wolf" for n in (1, 2, 3)}
    assert "two foes" in str(scene.refused("question.answer", question=question, values=all_on_one))
    scene.will_roll(CLOCK)
    scene.answer("Who is hit")
    # The wolf blocks one of its two dice, and the rat's only die pierces.
    assert (wolf(scene).hp, one(scene, "rat").hp, mara(scene).fatigue) == (16, 16, 2)


def test_a_wild_swing_trades_the_full_success_for_a_die(scene):
    pack(scene, powers=["swing"])
    scene.will_roll(CLOCK)
    strike(scene, "6 4 2 2", swing="wild")
    assert (wolf(scene).hp, one(scene, "rat").hp, mara(scene).last.outcome) == (18, 18, "partial")


def test_a_swing_needs_two_foes_in_the_zone(scene):
    pack(scene, powers=["swing"], apart=0, rat={"zone": "yard"})
    aim(scene)
    assert "swing" not in card(scene, "attacks")


def test_an_executioners_kill_deals_four_to_another_foe(scene):
    pack(scene, powers=["executioner"], wolf={"hp": 4})
    foe(scene, "Bat")
    scene.will_roll(CLOCK)
    trade(scene, "6 2 2", executioner=True)
    assert one(scene, "rat").hp == 20
    scene.will_roll(CLOCK)
    strike(scene, "6 2 2", executioner=True)
    scene.answer("killing blow", choice="rat")  # before anyone has had time to flee
    scene.answer("morale", choice="skip")
    assert (wolf(scene).state, one(scene, "rat").hp, mara(scene).fatigue) == ("dead", 16, 1 + 2)


def test_a_foe_that_clings_to_life_was_not_executed(scene):
    pack(scene, powers=["executioner"], wolf={"hp": 2, "tier": "strong"})
    scene.will_roll(6, CLOCK)
    strike(scene, "6 2 2", executioner=True)
    assert (wolf(scene).hp, one(scene, "rat").hp) == (1, 20)


def test_a_tamers_hit_frightens_through_armor_and_works_once_on_a_creature(scene):
    fight(scene, powers=["tamer"], wolf={"armor": 3})
    strike(scene, "2 2 3", tamer=True)
    react(scene, "nothing")
    assert not wolf(scene).conditions
    trade(scene, "6 2 2", tamer=True)
    assert (wolf(scene).hp, wolf(scene).conditions["frightened"].source) == (20, "mara")
    assert mara(scene).fatigue == 2 + 2
    scene.act("scene.end")
    aim(scene)
    assert "tamer" not in card(scene, "attacks")


def test_a_companion_attacks_with_animal_handling_for_three_and_is_a_point_of_armor(scene):
    fight(scene, powers=["animal-companion"], traits={"animal-handling": 4})
    scene.take("Companion attacks (1 fatigue)")
    scene.roll("4 4 2 2")
    react(scene)
    assert (wolf(scene).hp, mara(scene).hp, mara(scene).scene.armor_spent) == (14, 10 - 1 - 2, 1)


def test_a_companion_obeys_for_nothing_outside_a_fight(scene):
    duel(scene, powers=["animal-companion"])
    scene.take("Command the companion", order="fetch the keys")
    assert "obeys: fetch the keys." in scene.heard("gm")
    assert mara(scene).fatigue == 0


def test_a_marksman_ignores_close_quarters(scene):
    fight(scene, "shortbow", powers=["marksman"], apart=0)
    aim(scene)
    assert pool(scene) == 2
    scene.roll("6 4 2", marksman="close")
    assert (wolf(scene).hp, mara(scene).fatigue) == (16, 1)


def test_a_marksmans_hit_pushes_one_zone_and_knocks_prone(scene):
    fight(scene, "shortbow", powers=["marksman"], apart=1)
    strike(scene, "6 2 2", marksman="topple")
    scene.answer("pushed", choice="hall")
    assert (wolf(scene).zone, "prone" in wolf(scene).conditions) == ("hall", True)


def test_a_marksman_outside_a_fight_cannot_miss_and_picks_off_those_who_flee(scene):
    duel(scene, "shortbow", powers=["marksman"])
    arrows = mara(scene).items["shortbow"].uses
    scene.take("A sure shot (1 fatigue)", mark="the bell rope")
    assert mara(scene).items["shortbow"].uses == arrows - 1
    strike(scene, "6 4 4 4", marksman="fleeing")
    assert (wolf(scene).hp, mara(scene).fatigue) == (12, 2)


def shoot(scene, faces, target="wolf"):
    """The foe that reacts stays where it is."""
    strike(scene, faces, target=target)
    stay_put(scene)


def stay_put(scene):
    while open := [e for e in scene.questions() if "react" in e.title]:
        fields = {field.name: field.value for field in open[0].fields}
        id = fields.get("foe") or open[0].title.split()[0].lower()
        still = {"zone": one(scene, id).zone, "action-1": "nothing"}
        scene.answer(open[0].title, **{name: still[name] for name in still if name in fields})


def test_a_hunters_mark_adds_a_die_to_hits_for_two_turns(scene):
    fight(scene, "shortbow", powers=["hunter"], apart=2)
    scene.take("Hunter's mark (1 fatigue)")
    assert tags(wolf(scene)) == ["Mara's quarry"]
    for faces, hp in (("6 2 2", 16), ("6 4 2", 10), ("6 2 2", 8)):
        shoot(scene, faces)
        assert wolf(scene).hp == hp
    assert (tags(wolf(scene)), mara(scene).fatigue) == ([], 1)


def test_a_mark_needs_range_and_ends_with_the_range_or_the_weapon(scene):
    fight(scene, "shortbow", powers=["hunter"], apart=3)
    assert scene.refused("power.hunter", character="mara", target="wolf").rule == "power.hunter"
    scene.act("move", character="mara", zone="yard")
    for zone in ("roof", "yard"):
        scene.act("place", creature="wolf", zone="tower" if zone == "roof" else "hall")
        scene.take("Hunter's mark (1 fatigue)")
        strike(scene, "6 2 2")
        react(scene, zone=zone)
        assert tags(wolf(scene)) == []
    scene.act("place", creature="wolf", zone="hall")
    scene.take("Hunter's mark (1 fatigue)")
    scene.act("item.drop", character="mara", item="shortbow")
    assert tags(wolf(scene)) == []


def test_a_hunter_whose_quarry_dies_moves_and_then_passes_the_mark_on(scene):
    pack(scene, "shortbow", powers=["hunter"], apart=1, wolf={"hp": 4}, rat={"zone": "tower"})
    scene.take("Hunter's mark (1 fatigue)")
    shoot(scene, "6 2 2")
    assert "Pass on the Hunter's mark (free)" not in scene.offers()
    scene.act("move", character="mara", zone="yard")
    scene.take("Pass on the Hunter's mark (free)")
    assert (tags(one(scene, "rat")), mara(scene).fatigue) == (["Mara's quarry"], 1)
    assert mara(scene).turn.moves == 1


def test_a_ranger_deals_two_a_turn_to_marks_that_are_not_the_main_target(scene):
    pack(scene, "shortbow", powers=["ranger"], apart=2, rat={"zone": "hall"})
    for target in ("wolf", "rat"):
        scene.act("power.ranger", character="mara", target=target)
    scene.will_roll(CLOCK, CLOCK)
    shoot(scene, "6 4 4")
    assert (wolf(scene).hp, one(scene, "rat").hp) == (20 - 6, 20 - 2)
    scene.act("turn.end", character="mara")
    stay_put(scene)
    assert (wolf(scene).hp, one(scene, "rat").hp) == (14 - 2, 18 - 2)
    # Both marks ran their time: two moves, and each lets one mark pass to an unmarked zone.
    for zone in ("yard", "gate"):
        scene.act("move", character="mara", zone=zone)
    scene.act("power.ranger", character="mara", target="wolf")
    assert scene.refused("power.ranger", character="mara", target="rat").rule == "power.ranger"
    assert (tags(wolf(scene)), mara(scene).fatigue) == (["Mara's mark"], 2)


@pytest.mark.parametrize(("power", "kept"), [("hunter", ["bat"]), ("ranger", ["rat", "bat"])])
def test_one_mark_too_many_replaces_the_oldest(scene, power, kept):
    pack(scene, "shortbow", powers=[power])
    foe(scene, "Bat")
    for target in ("wolf", "rat", "bat"):
        scene.act(f"power.{power}", character="mara", target=target)
    assert [each.id for each in scene.state.enemies if tags(each)] == kept


def test_the_experienced_follow_even_a_failure_with_a_maneuver_before_the_reaction(scene):
    fight(scene, powers=["experienced"])
    strike(scene, "2 2 3")
    scene.take("Follow up with a maneuver (1 fatigue)")
    scene.answer("maneuver on", choice="blind")
    react(scene)
    assert "blinded" in wolf(scene).conditions
    assert mara(scene).hp == 10 - 1 - 2  # blinded, it uses one die of its two


def test_the_experienced_keep_the_first_die_that_buys_an_effect(scene):
    fight(scene, powers=["experienced"])
    strike(scene, "6 4 4")
    scene.take("Spend 2 spare successes (1 fatigue each)")
    scene.answer("to spare", effects=["knock-down", "blind"])
    assert (wolf(scene).hp, mara(scene).fatigue) == (20 - 2 * 2, 2)


def test_the_odds_of_a_swing_give_one_success_to_the_second_foe(scene):
    pack(scene, powers=["swing"], traits={"melee": 2})
    aim(scene)
    assert scene.odds("Damage dealt") == {"0": "1/4", "2": "1/2", "4": "1/4"}
    scene.draft(swing="split")
    assert scene.odds("Damage dealt") == {"0": "1/4", "2": "3/4"}
    assert scene.odds("Damage to Rat") == {"0": "3/4", "2": "1/4"}


def test_a_mob_counts_by_its_members(scene):
    duel(scene, powers=["assassin", "swing", "executioner"], wolf={"group": "mob"})
    hero(scene, "Bram")
    scene.act("fight.start")
    aim(scene)
    offered = card(scene, "attacks")
    assert ("assassin" in offered, "swing" in offered) == (False, True)
    scene.roll("6 2 2", "attacks", executioner=True)
    assert wolf(scene).hp == 20 - 2 - 4  # a member has 2 HP
