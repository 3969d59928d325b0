"""Forecasts in Guard and Control, against exact answers and against the table."""

from collections import Counter
from copy import copy, deepcopy
from math import sqrt
from random import Random

import pytest

from oddtable.analysis.forecast import studies, wording
from oddtable.analysis.forecast.crew import Crew
from oddtable.analysis.forecast.matchup import match, orders_for
from oddtable.engine.autoplay import Memory
from oddtable.engine.fighting import TACTICS
from oddtable.games import game_named
from oddtable.games.guard_and_control.fight import roll_side
from oddtable.games.guard_and_control.skirmish import Skirmish
from oddtable.games.guard_and_control.tables import GEAR
from oddtable.games.guard_and_control.world import (
    ABILITIES,
    Condition,
    Creature,
    Declared,
    Fight,
    HouseRules,
    Item,
    World,
)
from tests.forecasts.by_the_table import Thorough, assert_as_at_the_table
from tests.games.random_play import RandomPlay

GAME, FIGHTS = "guard-and-control", 800


def fighter(name, *gear, **fields):
    """Gear is ids from the game's list, items, or plain damage."""
    numbers = {"guard": 4} | dict.fromkeys(ABILITIES, 10) | fields
    numbers = {f"max_{each}": numbers[each] for each in ("guard", *ABILITIES)} | numbers
    creature = Creature(id=name.lower(), name=name, **numbers)
    for place, item in enumerate(gear):
        if isinstance(item, str):
            item = GEAR[item].item if item in GEAR else Item(name=item, damage=item)
        item = copy(item)
        item.id, item.equipped = f"{creature.id}-{place}", bool(item.armor)
        creature.items[item.id] = item
    return creature


def foe(name, *gear, **fields):
    return fighter(name, *gear, role="foe", **fields)


def between(*fighters, tactic="", first="party", morale=True, most_rounds=50, **state):
    world = World(**state)
    for each in fighters:
        (world.foes if each.is_foe else world.characters)[each.id] = each
    orders = orders_for(GAME, tactic, first=first, morale=morale, most_rounds=most_rounds)
    return match(GAME, world, orders)


def story(matchup, number=0):
    return [line.text for line in matchup.fight(0, number, Memory(), heard=True).play.lines]


def blow(sides, armor, guard, strength):
    """From the book alone: each `(chance, guard, strength, scar, down)` that an attack can give."""
    for rolled in range(1, sides + 1):
        damage = max(rolled - armor, 0)
        if damage <= guard:
            yield 1 / sides, guard - damage, strength, damage * (damage == guard), False
        else:
            left = max(strength - (damage - guard), 0)
            yield left / 20 / sides, 0, left, 0, False
            yield (1 - left / 20) / sides, 0, left, 0, True


def duel(first, morale):
    """The chance that Ada beats the wolf in each round, and that she loses in it."""
    won, lost = Counter(), Counter()

    def ada_strikes(states, round):
        after = Counter()
        for (ada, wolf, panics), p in states.items():
            for q, guard, strength, _, down in blow(4 if panics else 10, 0, *wolf):
                flees = 1 if down else 12 / 20 if morale and wolf[0] and not guard else 0
                won[round] += p * q * flees
                after[ada, (guard, strength), panics] += p * q * (1 - flees)
        return +after

    def wolf_strikes(states, round):
        after = Counter()
        for (ada, wolf, panics), p in states.items():
            for q, guard, strength, scar, down in blow(8, 1, *ada):
                if down:
                    lost[round] += p * q
                    continue
                # The first scar takes a d6 from her 10 CTRL, and she saves against panic.
                calm = (10 - 3.5) / 20 if scar == 1 else 1
                after[(guard, strength), wolf, panics] += p * q * calm
                after[(guard, strength), wolf, True] += p * q * (1 - calm)
        return +after

    start = ((3, 12), (5, 12), False)
    states, rounds = Counter({start: 1}), range(1, 31)
    if not first:  # whoever passes with DEX acts before the foes, and next after their second turn
        quick = wolf_strikes(ada_strikes({start: 13 / 20}, 1), 1)
        states, rounds = quick + ada_strikes(wolf_strikes({start: 7 / 20}, 1), 1), rounds[1:]
    turns = (ada_strikes, wolf_strikes) if first == "party" else (wolf_strikes, ada_strikes)
    for round in rounds:
        for turn in turns:
            states = turn(states, round)
    return won, lost


def assert_wins(fights, chance):
    margin = 4 * sqrt(chance * (1 - chance) / len(fights))
    won = sum(each.verdict == "won" for each in fights)
    assert won / len(fights) == pytest.approx(chance, abs=margin)


@pytest.mark.parametrize(("first", "morale"), [("party", False), ("foes", True), ("", True)])
def test_a_duel_goes_as_the_markov_chain_says(first, morale):
    ada = fighter("Ada", "d10", guard=3, armor=1, strength=12, dexterity=13)
    wolf = foe("Wolf", "d8", guard=5, strength=12, control=8)
    matchup, memory = between(ada, wolf, first=first, morale=morale), Memory()
    fights = [matchup.fight(1, number, memory) for number in range(FIGHTS)]

    won, lost = duel(first, morale)
    mean = sum(round * p for round, p in (won + lost).items())
    variance = sum((round - mean) ** 2 * p for round, p in (won + lost).items())
    assert_wins(fights, won.total())
    assert sum(each.rounds for each in fights) / FIGHTS == pytest.approx(
        mean, abs=4 * sqrt(variance / FIGHTS)
    )


@pytest.mark.parametrize(("bonus", "chance"), [(False, 11 / 36), (True, 27 / 36)])
def test_a_house_rule_moves_the_result(bonus, chance):
    """It takes 6 damage to kill it in one round: the higher of two d6, with 2 more or without."""
    fighters = fighter("Ada", "d6"), fighter("Bo", "d6"), foe("Imp", guard=5, strength=1)
    rules = HouseRules(group_bonus=bonus)
    matchup, memory = between(*fighters, morale=False, most_rounds=1, house_rules=rules), Memory()
    assert_wins([matchup.fight(1, number, memory) for number in range(200)], chance)


BOMB = Item(name="Bomb", damage="d6", blast=True, ranged=True, uses=2)
FIRE = Condition(id="burning", name="Burning", rule="damage.on-fire", effect="burning")


def rich(tactic, **more):
    return between(
        fighter("Ada", "mace", "d6", BOMB),
        fighter("Bram", "halberd", "sling", guard=8),
        fighter("Cora", "crossbow", omens=1),
        fighter("Dov", "spear", role="hireling"),
        foe("Chief", "halberd", armor=2, leader=True, control=15, on_critical="wound"),
        foe("Archer", "bow", range="out-of-range", conditions={"burning": FIRE}),
        foe("Mob", "d6", detachment=True, range="far", group="mob", notes="Riots."),
        tactic=tactic,
        **{"first": ""} | more,
    )


@pytest.mark.parametrize("tactic", TACTICS)
def test_the_short_cuts_change_nothing(tactic):
    assert_as_at_the_table(rich(tactic), 4)
    assert not [line for line in story(rich(tactic)) if line.startswith("Dropped")]


@pytest.mark.parametrize(
    "fight", [Fight(rolling=["bram", "gone"], quick=["ada"]), Fight(round=4, phase="party")]
)
def test_it_carries_on_from_the_middle_of_a_turn(fight):
    declared = {"ada": Declared(attacker="ada", targets=["chief"])}
    matchup = rich("focus-fire", fight=fight, declared=declared, most_rounds=1)
    assert_as_at_the_table(matchup, 3)
    assert "Ada: d4, unarmed" in story(matchup)
    assert matchup.fight(0, 0, Memory()).rounds == 1


def test_it_starts_from_wherever_random_play_has_got_to():
    table, played = RandomPlay(GAME, 1), 0
    for step in range(60):
        table.step()
        world = deepcopy(table.state)
        if step % 5 == 0 and Skirmish.party(world) and Skirmish.foes(world):
            orders = orders_for(GAME, Random(step).choice([*TACTICS]))
            assert match(GAME, world, orders).fight(0, 0, Memory()).verdict != "undecided"
            played += 1
    assert played


@pytest.mark.parametrize(
    ("tactic", "gear", "targets"),
    [
        ("focus-fire", [], ["Rat", "Rat"]),
        ("spread-out", [], ["Bear", "Rat"]),
        ("spread-out", [BOMB], ["Bear and Rat", "Rat"]),
        ("cautious", [BOMB], ["Rat", "Rat"]),
    ],
)
def test_tactics_aim_as_they_say(tactic, gear, targets):
    party = fighter("Ada", "d8", *gear), fighter("Bo")
    lines = story(between(*party, foe("Bear", guard=9), foe("Rat", guard=1), tactic=tactic))
    assert [line for line in lines if "goes for" in line][:2] == [
        f"Ada goes for {targets[0]}.",
        f"Bo goes for {targets[1]}.",
    ]


@pytest.mark.parametrize(("first", "order"), [("party", "Ada Wolf"), ("foes", "Wolf Ada")])
def test_the_side_that_is_named_opens_every_round(first, order):
    lines = story(between(fighter("Ada", "0"), foe("Wolf", "0"), first=first, most_rounds=2))
    assert [line for line in lines if line.startswith(("Round", "Surprised"))] == [
        f"Round {number}. To act: {name}." for number in (1, 2) for name in order.split()
    ]


def test_a_fight_of_too_many_dice_is_called_off_and_says_so(monkeypatch):
    monkeypatch.setattr("oddtable.engine.autoplay.MOST_STEPS", 60)
    matchup = between(fighter("Ada", "8d2", armor=3), foe("Wall", "d2", guard=99))
    *_, found = studies.forecast(matchup, 0, 2, Crew())
    assert (found.hit_round_limit, max(found.rounds) <= 60 / 8) == (2, True)
    assert "too big to play out" in wording.round_limit(found)


def test_a_far_foe_is_shot_at_or_run_at():
    party = fighter("Ada", "d10", "sling"), fighter("Bo", "d10")
    lines = story(between(*party, foe("Wolf", range="far")))
    assert "Bo moves: Wolf is now close." in lines
    assert next(line for line in lines if line.startswith("Ada: ")) == "Ada: d6"


def test_only_all_out_uses_feats_gambits_and_a_second_weapon():
    def told(tactic):
        fighters = fighter("Ada", "mace", "d6"), fighter("Bo", "d12"), foe("Troll", guard=99)
        return "\n".join(story(between(*fighters, tactic=tactic, most_rounds=5)))

    for words in ("Ada uses a feat: daze", "for a gambit: bolster", "the higher of d8, d6"):
        assert words in told("all-out")
        assert words not in told("focus-fire")


def test_the_cautious_retreat_once_their_guard_is_gone():
    ada = fighter("Ada", "d8", guard=0, max_guard=4, dexterity=18)
    fight = between(ada, foe("Slug", "0"), tactic="cautious").fight(0, 0, Memory())
    assert (fight.verdict, fight.fate(ada)[:4]) == ("lost", (False, False, False, True))


def test_a_blow_that_was_declared_before_they_fled_still_scars():
    ada = fighter("Ada", guard=5, state="fled")
    world = World(characters={"ada": ada}, foes={"ogre": foe("Ogre", "5")})
    world.declared["ogre"] = Declared(attacker="ogre", targets=["ada"], weapons=["ogre-0"])
    Thorough(game_named(GAME), world, Random(0)).do(roll_side, "foes")
    assert (ada.guard, [scar.number for scar in ada.scars]) == (0, [5])


def test_scars_and_what_was_spent_are_counted():
    ada = fighter("Ada", BOMB, guard=5, strength=5)
    fight = between(ada, foe("Giant", "5", guard=50)).fight(0, 0, Memory())
    spent = {"Bomb": 2, "Guard": 5, "Fatigue": 0, "STR": 5, "DEX": 0, "CTRL": 0}
    assert (fight.rounds, fight.fate(ada)) == (2, (True, True, True, False, spent))


def test_what_is_never_used_is_listed():
    def unused(tactic):
        matchup = rich(tactic)
        return Skirmish.unused(matchup.world(), matchup.orders)

    assert unused("all-out") == ["Cora: Omens", "Mob: its notes"]
    assert unused("cautious") == [
        "Ada: the feat of Mace, d6 and Bomb",
        "Bram: the feat of Halberd",
        "Cora: the feat of Crossbow and Omens",
        "Mob: its notes",
    ]
