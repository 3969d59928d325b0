"""An attack card's odds, held against playing every way in which its dice can fall."""

from collections import Counter
from copy import deepcopy
from fractions import Fraction
from itertools import product

import pytest

from oddtable.dice.sources import RandomDice
from oddtable.games.haunted_matter.words import OUTCOMES, titled
from oddtable.games.haunted_matter.world import Condition
from tests.games.haunted_matter.duel import aim, duel, fight, mara, react, wolf
from tests.scene import Scene


def held(*names):
    return {name: Condition(turns=2) for name in names}


# Each has a pool of two dice, unless it says otherwise.
ATTACKS = {
    "armor-and-base-damage": (
        ["great-axe", "light-armor"],
        {"traits": {"melee": 3}, "splinters": 1},
        {"tier": "powerful", "damage": 3, "piercing": 1, "armor": 1},
    ),
    "a-bow-that-slows": (["bow"], {"traits": {"aim": 3}}, {"armor": 1}),
    "madness-on-one-die": (["sword"], {"traits": {"melee": 1}, "madness": 1}, {}),
    "statuses-and-a-helmet": (
        ["crossbow", "helmet"],
        {"statuses": ["mauled", "uncertain", "cut-open"]},
        {"vulnerable": ["physical"], "armor": 1},
    ),
    "revealed-or-not": (["shortbow"], {"traits": {"aim": 1}, "conditions": held("hidden")}, {}),
    "a-stunned-foe": (["sword"], {"traits": {"melee": 1}}, {"conditions": held("stunned")}),
    "a-prone-foe": (["sword"], {"traits": {"melee": 1}}, {"conditions": held("prone")}),
    "a-held-foe": (["sword"], {"traits": {"melee": 1}}, {"conditions": held("entangled")}),
    "a-fast-foe-off-balance": (["sword"], {}, {"conditions": held("fast", "pushed")}),
}


@pytest.mark.parametrize("name", ATTACKS)
def test_the_odds_on_the_card_are_what_the_table_does(name):
    gear, hers, its = deepcopy(ATTACKS[name])
    hers["traits"] = {"melee": 2, "aim": 2} | hers.get("traits", {})
    scene = Scene("haunted-matter", RandomDice(seed=0))
    fight(scene, *gear, slots=20, hp=20, wolf={"hp": 40, **its}, **hers)
    aim(scene)
    card, table, entries = scene.question(), scene.table, scene.log.entries
    dice = [range(1, hand.sides + 1) for hand in card.hands for _ in range(hand.count)]
    rolls = list(product(*dice))
    played = {"Outcome": Counter(), "Damage dealt": Counter(), "Damage taken": Counter()}
    for faces in rolls:
        scene.table, scene.log.entries = deepcopy(table), list(entries)
        scene.roll(list(faces))
        played["Outcome"][titled(OUTCOMES[mara(scene).last.outcome])] += 1
        played["Damage dealt"][str(40 - wolf(scene).hp)] += 1
        react(scene)
        played["Damage taken"][str(20 - mara(scene).hp)] += 1
    assert {
        chart.title: {row.label: Fraction(row.p) for row in chart.rows} for chart in card.odds
    } == {
        title: {label: Fraction(times, len(rolls)) for label, times in counts.items()}
        for title, counts in played.items()
    }


def test_the_odds_of_two_dice_are_those_worked_out_by_hand(scene):
    fight(scene, traits={"melee": 2})
    aim(scene)
    # Each die succeeds half the time. One failure counts beside a 4 or a 5: 2 × 2 × 3 of 36.
    assert scene.odds("Damage dealt") == {"0": "1/4", "2": "1/2", "4": "1/4"}
    assert scene.odds("Damage taken") == {"0": "5/12", "2": "1/3", "4": "1/4"}


def test_a_players_odds_leave_out_a_foes_secret_numbers(scene):
    seat = scene.join("Ann")
    duel(scene, holder=seat, traits={"melee": 2}, wolf={"armor": 1})
    aim(scene)
    assert scene.odds("Damage dealt", seat=seat) == {"0": "1/4", "2": "1/2", "4": "1/4"}
    assert "Damage taken" not in [chart.title for chart in scene.question(seat=seat).odds]
    scene.act("foe.edit", foe="wolf", known=True)
    assert scene.odds("Damage dealt", seat=seat) == {"0": "3/4", "2": "1/4"}
