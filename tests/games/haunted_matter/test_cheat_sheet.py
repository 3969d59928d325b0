"""The cheat sheet edition in a fight. Each scenario comes out otherwise under the full rules."""

import pytest

from oddtable.games.haunted_matter.game import GAME
from oddtable.games.haunted_matter.moments import effect
from oddtable.games.haunted_matter.tables import RULES
from oddtable.games.haunted_matter.world import Condition, Dropped, FoePower, HouseRules, Item
from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.skirmish import card, choices, one, pool, react, skirmish, strike
from tests.games.haunted_matter.terrain import battle, lay_out, move, settle


@pytest.fixture(autouse=True)
def cheat_sheet(request):
    if "scene" in request.fixturenames:
        request.getfixturevalue("scene").act("house_rules", edition="cheat-sheet")


def having(*names):
    return {"conditions": {name: Condition() for name in names}}


def test_the_overlay_names_only_what_exists():
    assert effect.dropped_in_vain() == []
    assert {id for rule in RULES.values() for id in rule.changes} <= RULES.keys()


def test_a_soft_move_is_the_usual_attack(scene):
    skirmish(scene)
    strike(scene, "4 2 3")
    assert card(scene) == {"hard": "soft", "action-1": "attack", "bought": "nothing"}
    react(scene)
    assert one(scene).hp == 10 - 2 * 2


@pytest.mark.parametrize(("faces", "hp"), [("4 2", 10), ("3 2", 10 - 3 * 2)])
def test_a_hard_move_after_a_partial_allows_a_test(scene, faces, hp):
    skirmish(scene)
    strike(scene, "4 4 2")
    scene.draft("reacts", hard="heavy")
    assert card(scene) == {"hard": "heavy", "extra": 1, "trait": "endurance"}
    react(scene, extra=2, trait="dexterity")
    scene.roll(faces, "avoid")
    assert one(scene).hp == hp


def test_a_failure_allows_two_soft_moves(scene):
    skirmish(scene)
    strike(scene, "3 2 2")
    react(scene, action_2="blind")
    assert (one(scene).hp, [*one(scene).conditions]) == (6, ["blinded"])


def test_a_hard_move_after_a_failure_just_lands(scene):
    skirmish(scene, powers=[FoePower(1, 2, "It breathes fire", "blinded")])
    strike(scene, "3 2 2")
    assert choices(scene, "hard") == ["soft", "heavy", "physical", "mental", "0"]
    react(scene, hard="0")
    assert (one(scene).hp, [*one(scene).conditions]) == (10, ["blinded"])
    strike(scene, "3")
    scene.will_roll(1)
    react(scene, hard="physical")
    assert one(scene).statuses == ["weakened"]


def test_a_roll_with_no_failures_still_leaves_the_enemy_a_die(scene):
    skirmish(scene)
    scene.act("attack", character="mara", weapon="sword", target="wolf")
    scene.roll("4 4 5")
    react(scene)
    assert one(scene).hp == 8


@pytest.mark.parametrize(
    ("has", "taken"),
    [({}, 3 * 2), ({"resists": ["physical"]}, 2 * 2), ({"statuses": ["mauled"]}, 3 * 3)],
    ids=["plain", "resistant", "mauled"],
)
def test_a_heavy_hit_is_an_attack_of_one_die_more(scene, has, taken):
    skirmish(scene, hero_has=has)
    strike(scene, "3 2 2")
    scene.draft("reacts", hard="heavy")
    assert f"would take {taken} after armor" in str(scene.question("reacts"))
    react(scene)
    assert one(scene).hp == 10 - taken


def test_a_defender_takes_a_heavy_hit_one_die_weaker(scene):
    hero(scene, "Ben", powers=["defender"])
    skirmish(scene)
    scene.act("power.defender", character="ben")
    scene.act("turn.end", character="ben")
    react(scene, action_1="nothing")
    strike(scene, "3 2 2")
    scene.draft("reacts", hard="heavy")
    scene.draft("reacts", target="mara")
    assert "Ben would face a heavy hit" in str(scene.question("reacts"))
    react(scene, extra=2)
    assert (one(scene).hp, one(scene, "ben").hp) == (10, 10 - 1 - (2 + 2 - 1) * 2)


def test_a_huge_enemy_hits_its_whole_zone_heavily(scene):
    battle(scene, foe_has={"size": "huge", "damage": 1})
    hero(scene, "Ben", zone="a")
    strike(scene, "3 2 2")
    react(scene, hard="heavy")
    assert (one(scene).hp, one(scene, "ben").hp) == (7, 7)


def test_a_power_that_harms_nobody_is_not_tested_against(scene):
    skirmish(scene, powers=[FoePower(1, 1, heals=1)])
    strike(scene, "4 2 2")
    react(scene, hard="0")
    assert (one(scene, "wolf").hp, scene.questions()) == (20 - 2 + 1, [])


def pack_of(scene, first, *tiers):
    """A fight in which the clock has started, on the foe at that place in its track."""
    hero(scene, gear=["sword"], traits={"melee": 3})
    for place, tier in enumerate(tiers):
        foe(scene, "ABCDEF"[place], tier=tier)
    scene.act("fight.start")
    scene.will_roll(first)
    strike(scene, "6 2 3", target="a")
    settle(scene)
    return scene.state.fight.clock


def test_the_first_reaction_is_random(scene):
    clock = pack_of(scene, 3, "strong", "strong", "strong", "strong")
    assert (clock.foe, clock.step, clock.lap) == ("c", 1, 1)


def test_the_track_promises_no_first_reaction(scene):
    foe(scene, "Ogre", tier="powerful")
    skirmish(scene)
    foes = scene.view().state.foes
    assert [(each.owed, any(step.face for step in each.clock)) for each in foes] == [(0, 0)] * 2


def test_a_critical_doubles_the_whole_step(scene):
    pack_of(scene, 1, "strong", "strong", "strong")
    strike(scene, "2 6 6", target="a")
    settle(scene)
    clock = scene.state.fight.clock
    assert (clock.foe, clock.step) == ("c", 1)  # step 1, and (2 + 1) x 2 more


def test_a_powerful_enemy_is_owed_a_turn_in_the_first_lap(scene):
    skirmish(scene)
    foe(scene, "Ogre", tier="powerful")
    scene.will_roll(2)
    strike(scene, "6 2 3")
    settle(scene)
    strike(scene, "2 4 4")  # past the end, and no die picks the restart
    assert card(scene)["foe"] == "ogre"
    react(scene)


@pytest.mark.parametrize("on_a_map", [True, False])
def test_a_powerful_enemy_makes_its_zone_dangerous_the_same_way(scene, on_a_map):
    if on_a_map:
        battle(scene, foe_has={"tier": "powerful"})
    else:
        skirmish(scene, tier="powerful")
    strike(scene, "2 6 4")  # a main die that would give a status under the full rules
    settle(scene)
    scene.answer("Which trait")
    scene.roll("3 2", "faces the danger")
    scene.answer("cost", choice="damage")
    assert (one(scene).hp, one(scene).statuses, scene.questions()) == (10 - 4, [], [])


def test_the_main_die_acts_before_the_move(scene):
    battle(scene, wolf="b", has={"gear": ["bow"]}, foe_has={"powers": [FoePower(1, 2, damage=3)]})
    scene.act("attack", character="mara", weapon="bow", target="wolf")
    scene.roll("2 4")
    assert card(scene)["power-0"] is False  # it is still a zone away
    react(scene, power_0=True)
    heard = scene.heard("gm")
    assert heard.index("uses a power") < heard.index("Wolf moves") < heard.index("Wolf attacks")
    assert one(scene).hp == 10 - 3 - 2


@pytest.mark.parametrize(("faces", "hp"), [("3 6", 7), ("4 6", 10)])
def test_a_character_who_flees_is_struck_on_a_low_main_die(scene, faces, hp):
    battle(scene, has={"gear": ["bow"]})
    foe(scene, "Cub", zone="a", tier="strong")
    move(scene, "b")
    scene.act("attack", character="mara", weapon="bow", target="wolf")
    scene.will_roll(1)  # where the clock starts
    scene.roll(faces)
    assert (one(scene).hp, one(scene).fatigue, one(scene).lasting) == (hp, 0, [])


@pytest.mark.parametrize(("face", "hp"), [(4, 14), (3, 17)])
def test_whoever_prompted_a_fleeing_enemy_strikes_at_it(scene, face, hp):
    lay_out(scene)
    hero(scene, "Ben", zone="a")
    skirmish(scene, hero_has={"zone": "a"}, zone="a")
    strike(scene, "6 2 3")  # 2, and 1 for greater numbers
    scene.will_roll(face)
    react(scene, zone="b")
    assert "Mara's opportunity attack" in scene.heard("gm")
    assert one(scene, "wolf").hp == hp


def test_being_pushed_out_provokes_nothing(scene):
    lay_out(scene)
    hero(scene, "Ben", zone="a")
    skirmish(scene, hero_has={"zone": "a"}, zone="a")
    scene.act("maneuver", character="mara", maneuver="push", target="wolf")
    scene.roll("6 2 3")
    scene.answer("pushed", choice="b")
    assert (one(scene, "wolf").zone, one(scene, "wolf").hp) == ("b", 20)


@pytest.mark.parametrize(
    ("weapon", "cost", "moves", "hp"),
    [("one-handed", "opportunity", 1, 7), ("one-handed", "move", 0, 10), ("none", "move", 0, 7)],
)
def test_picking_up(scene, weapon, cost, moves, hp):
    skirmish(scene)
    with scene.arranging() as world:
        world.dropped["thing"] = Dropped(Item("Heirloom", id="thing", weapon=weapon), "")
    scene.refused("item.take", character="mara", item="thing", cost="fatigue")
    scene.act("item.take", character="mara", item="thing", cost=cost)
    assert one(scene).turn.moves == moves
    strike(scene, "2 6 4")
    assert one(scene).hp == hp


def test_standing_up_takes_a_move_and_provokes(scene):
    skirmish(scene, hero_has=having("prone"))
    assert "Stand up (1 fatigue)" not in scene.offers()
    scene.refused("stand", character="mara", cost="fatigue")
    scene.take("Stand up (a move)")
    assert (one(scene).hp, one(scene).turn.moves) == (10, 0)
    strike(scene, "1 6 4")
    assert one(scene).hp == 7


def test_an_enemy_that_stands_up_provokes(scene):
    skirmish(scene, **having("prone"))
    scene.act("turn.end", character="mara")
    scene.will_roll(6)
    react(scene)
    assert (one(scene, "wolf").hp, one(scene, "wolf").conditions) == (17, {})


def test_morale_waits_until_two_thirds_are_down(scene):
    hero(scene, gear=["sword"], traits={"melee": 3})
    for name in "ABCDEF":
        foe(scene, name, hp=1, tier="weak")
    scene.act("fight.start")
    for name in "abc":
        scene.will_roll(1)  # where the clock restarts
        strike(scene, "6 2 3", target=name)
        assert not any("morale" in each.title for each in scene.questions())
        settle(scene)
    strike(scene, "6 2 3", target="d")
    scene.will_roll(2)
    scene.answer("Two thirds")
    assert scene.state.enemies == []


def fell(scene, face):
    skirmish(scene, hero_has={"hp": 3})
    hero(scene, "Ben")
    strike(scene, "5 2 3")
    react(scene)
    assert pool(scene, "critical") == 1
    assert scene.odds("Outcome")["Dying"] == "1/2"
    scene.roll(face, "critical")


def test_one_critical_die_is_rolled(scene):
    fell(scene, "4")
    assert (one(scene).hp, one(scene).fatigue, one(scene).critical_dice) == (1, 3, 2)


def test_dying_costs_nothing_more_and_a_partial_saves(scene):
    fell(scene, "3")
    assert (one(scene).state, one(scene).fatigue, one(scene).critical_dice) == ("dying", 0, 3)
    scene.act("critical.stabilize", character="ben", ally="mara")
    scene.roll("4 2")
    assert one(scene).state == "stable"


def test_effects_can_always_be_bought_and_may_come_first(scene):
    scene.act("house_rules", buy_effects=False)
    skirmish(scene)
    strike(scene, "6 4 4")
    scene.take("Spend 2 spare successes (1 fatigue each)")
    scene.answer("to spare", effects=["disarm"])
    scene.answer("When does", choice="before")
    assert (one(scene, "wolf").hp, one(scene).fatigue) == (20 - 2 * (2 + 1), 1)


def test_any_repeat_of_a_maneuver_has_disadvantage(scene):
    skirmish(scene)
    scene.act("maneuver", character="mara", maneuver="blind", target="wolf")
    scene.roll("6 2 3")
    strike(scene, "6 2 3")
    scene.act("maneuver", character="mara", maneuver="blind", target="wolf")
    assert pool(scene) == 2
    scene.roll("6 2")


def test_powerful_enemies_resist_conditions_but_not_maneuvers(scene):
    skirmish(scene, tier="powerful", hero_has={"gear": ["bow"]})
    scene.act("maneuver", character="mara", maneuver="knock-down", target="wolf")
    scene.roll("3 6 2")
    assert "prone" in one(scene, "wolf").conditions
    react(scene, stand=False)
    scene.answer("Which trait")
    scene.roll("6 2", "faces the danger")
    scene.act("attack", character="mara", weapon="bow", target="wolf")
    scene.roll("4 6 2")
    scene.answer("overcome", choice="no")
    assert "slowed" not in one(scene, "wolf").conditions


@pytest.mark.parametrize(("tier", "base"), [("strong", 1), ("powerful", 2)])
def test_base_damage(scene, tier, base):
    skirmish(scene, tier=tier)
    strike(scene, "4 4 2")
    react(scene)
    assert one(scene).hp == 10 - 2 - base
    assert scene.view().state.foes[0].numbers.base_damage == base


def test_untrained_fists_deal_nothing(scene):
    skirmish(scene)
    scene.act("attack", character="mara", weapon="unarmed", target="wolf")
    scene.roll("6 4 4")
    assert one(scene, "wolf").hp == 20


def test_a_five_breaks_a_sustained_effect_for_nothing(scene):
    skirmish(scene, sustains="concentration")
    strike(scene, "5 6 2")
    assert (one(scene, "wolf").sustains, one(scene).fatigue) == ("nothing", 0)
    scene.take("Leave Wolf's concentration unbroken (1 fatigue)")
    assert (one(scene, "wolf").sustains, one(scene).fatigue) == ("concentration", 1)


@pytest.mark.parametrize(("pays", "left"), [("yes", ("concentration", 1)), ("no", ("nothing", 0))])
def test_a_character_may_pay_to_keep_an_effect(scene, pays, left):
    skirmish(scene, hero_has={"sustains": "concentration"})
    strike(scene, "2 4 4")
    react(scene)
    scene.answer("keep up", choice=pays)
    assert (one(scene).sustains, one(scene).fatigue) == left
    assert one(scene, "wolf").hp == 16


@pytest.mark.parametrize(("house_rule", "hp"), [(None, 7), (1, 9), (2, 8)])
def test_bleeding_deals_three(scene, house_rule, hp):
    if house_rule:
        scene.act("house_rules", ongoing_damage=house_rule)
    skirmish(scene, hero_has=having("bleeding"))
    strike(scene, "6 2 3")
    assert one(scene).hp == hp


def test_fear_hinders_every_roll(scene):
    skirmish(scene, hero_has=having("frightened"))
    strike(scene, "6 2")
    assert "−1 frightened" in scene.heard("gm")


@pytest.mark.parametrize("name", ["charmed", "grappled"])
def test_a_partial_frees_for_fatigue_and_the_turn(scene, name):
    skirmish(scene, hero_has=having(name))
    scene.act("turn.end", character="mara")
    scene.roll("4 2", "struggles")
    assert (one(scene).conditions, one(scene).fatigue) == ({}, 1)
    assert (one(scene).turn.acted, one(scene).turn.moves) == (True, 0)


def test_a_held_enemy_spends_its_turn_getting_free(scene):
    skirmish(scene, **having("entangled"))
    strike(scene, "4 2 2 3")
    assert (one(scene, "wolf").hp, one(scene, "wolf").conditions, one(scene).hp) == (17, {}, 10)


def test_the_slowed_are_hindered_only_when_they_move(scene):
    battle(scene, has=having("slowed"))
    strike(scene, "6 2 3")
    react(scene, zone="b")
    move(scene, "b")
    strike(scene, "6 2")
    assert one(scene, "wolf").hp == 16


def test_a_slowed_enemy_loses_a_die_by_closing_in(scene):
    battle(scene, wolf="b", has={"gear": ["bow"]}, foe_has=having("slowed"))
    scene.act("attack", character="mara", weapon="bow", target="wolf")
    scene.roll("3 2")
    assert "would take 2" in str(scene.question("reacts"))
    react(scene)
    assert one(scene).hp == 8


def test_the_stunned_give_no_advantage(scene):
    skirmish(scene, **having("stunned"))
    strike(scene, "6 2 3")
    assert one(scene, "wolf").hp == 16


def test_the_hidden_are_attacked_by_perception(scene):
    skirmish(scene, hero_has={"traits": {"melee": 1, "perception": 4}}, **having("hidden"))
    strike(scene, "6 4 4")
    assert one(scene, "wolf").hp == 14


def test_quick_rolls_and_their_odds_follow_the_edition():
    def taken(edition):
        keys = {"dice": "1", "enemy": "powerful"}
        ready = GAME.quick_rolls["attack"].prepare(HouseRules(edition=edition), keys)
        return {k: str(p) for k, p in ready.odds().map(lambda row: dict(row)["taken"])}

    assert taken("full-rules") == {0: "1/2", 3: "1/2"}
    assert taken("cheat-sheet") == {0: "1/6", 4: "5/6"}
