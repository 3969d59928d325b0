"""Forecasts in Brighter Worlds, against exact answers and against the table."""

from collections import Counter
from copy import deepcopy
from math import sqrt
from random import Random

import pytest

from oddtable.analysis.forecast.matchup import match, orders_for
from oddtable.engine.autoplay import Memory
from oddtable.engine.fighting import TACTICS
from oddtable.games.brighter_worlds.skirmish import Skirmish
from oddtable.games.brighter_worlds.tables import GEAR, MAGIC
from oddtable.games.brighter_worlds.world import (
    ATTRIBUTES,
    Creature,
    Declared,
    Fight,
    HouseRules,
    World,
)
from tests.forecasts.by_the_table import assert_as_at_the_table
from tests.games.random_play import RandomPlay

GAME, FIGHTS = "brighter-worlds", 800


def fighter(name, *gear, spells=(), **fields):
    numbers = {"grit": 4} | dict.fromkeys(ATTRIBUTES, "d6") | fields
    numbers = {f"max_{each}": numbers[each] for each in ("grit", *ATTRIBUTES)} | numbers
    creature = Creature(id=name.lower(), name=name, **numbers)
    for id in gear:
        item = creature.items[id] = deepcopy(GEAR[id].item)
        item.id, item.equipped = id, bool(item.armor)
    for id in spells:
        creature.items[gear[-1]].magic[id] = spell = deepcopy(MAGIC[id])
        spell.id = id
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


def blow(sides, armor, grit, strength):
    """From the book alone: each `(chance, grit, strength, hurt, down)` that one attack can give."""
    for rolled in range(1, sides + 1):
        direct = max(rolled - armor, 0) - grit
        if direct <= 0:
            yield 1 / sides, -direct, strength, False, False
        elif not strength:
            yield 1 / sides, 0, 0, True, True
        for save in range(1, strength + 1) if direct > 0 else ():
            left = strength if save > direct else {8: 6, 6: 4, 4: 0}[strength]
            yield 1 / sides / strength, 0, left, True, save < direct


def duel(first, morale, to_beat):
    """The chance that Ada beats the wolf in each round, and that she loses in it."""
    won, lost = Counter(), Counter()

    def ada_strikes(states, round):
        after = Counter()
        for (ada, wolf, tested, _), p in states.items():
            for q, *left, hurt, down in blow(8, 0, *wolf):
                if down:
                    won[round] += p * q
                elif hurt and morale and not tested:  # its WIL is a d8
                    won[round] += p * q * (to_beat - 1) / 8
                    after[ada, tuple(left), True, True] += p * q / 8
                    after[ada, tuple(left), True, False] += p * q * (8 - to_beat) / 8
                else:
                    after[ada, tuple(left), tested, False] += p * q
        return after

    def wolf_strikes(states, round):
        after = Counter()
        for (ada, wolf, tested, falters), p in states.items():
            for q, *left, _, down in blow(4 if falters else 10, 1, *ada):
                if down:
                    lost[round] += p * q
                else:
                    after[tuple(left), wolf, tested, False] += p * q
        return after

    start = ((4, 8), (5, 8), False, False)
    states = Counter({start: 1})
    if not first:  # her d6 of DEX wins or ties against its d8 in 21 of 48 rolls
        states = ada_strikes({start: 21 / 48}, 1) + Counter({start: 27 / 48})
    turns = (ada_strikes, wolf_strikes) if first == "party" else (wolf_strikes, ada_strikes)
    for round in range(1, 31):
        for turn in turns:
            states = turn(states, round)
    return won, lost


@pytest.mark.parametrize(
    ("first", "morale", "to_beat"),
    [("party", False, 4), ("foes", True, 4), ("", True, 4), ("party", True, 8)],
)
def test_a_duel_goes_as_the_markov_chain_says(first, morale, to_beat):
    ada = fighter("Ada", "axe", armor=1, strength="d8")
    wolf = foe("Wolf", "longsword", grit=5, strength="d8", dexterity="d8", willpower="d8")
    rules = HouseRules(save_target=to_beat)
    matchup, memory = between(ada, wolf, first=first, morale=morale, house_rules=rules), Memory()
    fights = [matchup.fight(1, number, memory) for number in range(FIGHTS)]

    won, lost = duel(first, morale, to_beat)
    chance, ended = won.total(), won + lost
    mean = sum(round * p for round, p in ended.items())
    variance = sum((round - mean) ** 2 * p for round, p in ended.items())
    assert sum(each.verdict == "won" for each in fights) / FIGHTS == pytest.approx(
        chance, abs=4 * sqrt(chance * (1 - chance) / FIGHTS)
    )
    assert sum(each.rounds for each in fights) / FIGHTS == pytest.approx(
        mean, abs=4 * sqrt(variance / FIGHTS)
    )
    if to_beat != 4:  # the house rule moves it by more than that tolerance
        assert chance - duel(first, morale, 4)[0].total() > 0.07


def rich(tactic, **more):
    return between(
        fighter("Ada", "axe", "stiletto", "firepot"),
        fighter("Bram", "longsword", "spear", "shield"),
        fighter("Cora", "staff", "grimoire", spells=["ember-dart", "leaden-eyes"], willpower="d8"),
        fighter("Dov", "bow", "arrows", "scroll", spells=["hailburst"], role="hireling"),
        foe("Chief", "war-hammer", "plate", grit=7, willpower="d10"),
        foe("Thug", "flail", "firepot", willpower="d8"),
        foe("Thug 2", "flail", willpower="d8"),
        tactic=tactic,
        ammunition_short=True,
        **{"first": ""} | more,
    )


@pytest.mark.parametrize("tactic", TACTICS)
def test_the_short_cuts_change_nothing(tactic):
    assert_as_at_the_table(rich(tactic), 4)


def test_it_carries_on_from_the_middle_of_a_turn():
    declared = Declared(attacker="ada", targets=["thug"], means="Axe", dice=["d8"])
    fight = Fight(round=7, acted=["ada"], declared={"ada": declared})
    matchup = rich("focus-fire", fight=fight, most_rounds=1)
    assert_as_at_the_table(matchup, 3)
    lines = story(matchup)
    assert not any(line.startswith("Ada goes for") for line in lines)
    assert "Ada: Axe, d8" in lines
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
    ("tactic", "targets"), [("focus-fire", ["Rat", "Rat"]), ("spread-out", ["Bear", "Rat"])]
)
def test_tactics_aim_as_they_say(tactic, targets):
    party, foes = [fighter("Ada", "axe"), fighter("Bo")], [foe("Bear", grit=9), foe("Rat", grit=1)]
    assert story(between(*party, *foes, tactic=tactic))[1:3] == [
        f"Ada goes for {targets[0]} with Axe.",
        f"Bo goes for {targets[1]} with bare hands.",
    ]


@pytest.mark.parametrize(
    ("tactic", "gear", "grit", "means"),
    [
        ("spread-out", ["staff", "axe"], 4, "Axe"),
        ("all-out", ["staff", "axe"], 4, "Axe and Staff"),
        ("all-out", ["staff", "axe", "shield"], 4, "Axe"),
        ("spread-out", ["axe", "longsword", "shield"], 4, "Longsword"),
        ("cautious", ["axe", "longsword", "shield"], 4, "Axe"),
        ("spread-out", ["axe", "firepot"], 4, "Firepot"),
        ("cautious", ["axe", "firepot"], 4, "Axe"),
        ("spread-out", ["axe", "grimoire"], 4, "Ember Dart"),
        ("spread-out", ["longsword", "grimoire"], 4, "Longsword"),
        ("spread-out", ["axe", "grimoire"], 0, "Axe"),
        ("cautious", ["axe", "grimoire"], 4, "Axe"),
    ],
)
def test_tactics_choose_their_means(tactic, gear, grit, means):
    ada = fighter("Ada", *gear, spells=["ember-dart"] * ("grimoire" in gear), grit=grit)
    lines = story(between(ada, foe("Wolf"), foe("Fox"), tactic=tactic))
    assert next(line for line in lines if "goes for" in line).endswith(f"with {means}.")


def test_all_out_casts_without_grit():
    ada = fighter("Ada", "axe", "grimoire", spells=["ember-dart"], grit=0)
    assert story(between(ada, foe("Wolf"), tactic="all-out"))[1] == "Ada reads Ember Dart aloud."


def test_the_cautious_run_once_their_grit_is_gone():
    ada = fighter("Ada", "axe", grit=0, max_grit=4, dexterity="d12")
    fight = between(ada, foe("Slug", dexterity="0"), tactic="cautious").fight(0, 0, Memory())
    assert (fight.verdict, fight.rounds, fight.fate(ada)[:4]) == ("lost", 1, (0, 0, 0, 1))


def test_the_dead_stay_down_and_what_they_spent_is_counted():
    ada = fighter("Ada", "firepot", grit=1, strength="0")
    giant = foe("Giant", "axe", grit=50)
    giant.items["axe"].damage = "9"
    fight = between(ada, giant).fight(0, 0, Memory())
    assert fight.verdict == "lost"
    assert fight.fate(ada) == (True, True, False, False, {"Firepot": 1, "Grit": 1})


def test_what_is_never_used_is_listed():
    def unused(tactic):
        matchup = rich(tactic)
        return Skirmish.unused(matchup.world(), matchup.orders)

    assert unused("spread-out") == ["Ada: Stiletto", "Bram: Spear", "Cora: Leaden Eyes"]
    assert unused("all-out") == ["Bram: Spear", "Cora: Leaden Eyes"]
    assert unused("cautious") == [
        "Ada: Stiletto and Firepot",
        "Bram: Longsword",
        "Cora: Ember Dart and Leaden Eyes",
        "Dov: Hailburst",
    ]


def test_foes_come_and_go_for_a_what_if():
    hurt = foe("Wolf 2", grit=0, max_grit=4, strength="d4", max_strength="d8")
    matchup = between(fighter("Ada"), hurt, foe("Lurker", hidden=True))
    foes = matchup.having("Wolf", 2).having("Wolf", 3).world().foes.values()
    assert [(each.name, each.grit, each.strength) for each in foes] == [
        ("Wolf 2", 0, "d4"),
        ("Wolf", 4, "d8"),
        ("Wolf 3", 4, "d8"),
    ]
    assert between(fighter("Ada"), foe("Lurker", hidden=True)).kinds() == {"Lurker": 1}
