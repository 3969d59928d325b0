"""The quick rolls against an icepool model of the book and the rulings, which shares no code."""

from fractions import Fraction
from functools import cache

import icepool
import pytest

from oddtable.games import game_named
from oddtable.games.haunted_matter.pool import chance_of_a_six

LADDER = ["critical-failure", "failure", "partial", "full", "critical-success"]
FUMBLE, FAILURE, PARTIAL, FULL, CRITICAL = range(5)
USABLE_DICE = {"weak": 1, "regular": 2, "strong": 3, "powerful": 4}
# Damage and piercing.
WEAPONS = {
    "one-handed": (2, 0), "dual-wield": (2, 0), "two-handed": (3, 0), "unarmed": (1, 0),
    "improvised": (2, 0), "thrown": (2, 0), "shortbow": (2, 0), "bow": (2, 0), "crossbow": (3, 1),
    "light-crossbow": (2, 1), "repeating-crossbow": (2, 1), "hand-crossbow": (2, 0),
    "musket": (3, 2), "pistol": (2, 2),
}  # fmt: skip


def rolled(dice, advantage=0, madness=0, splinters=0, penalty=0, statuses=""):
    """A die of (rung, successes, failures, main die)."""
    wanted = dice + advantage - ("weakened" in statuses)
    size = max(1, min(wanted, 2 if "broken" in statuses else 6))
    ceiling = max(1, 6 - max(0, 1 - wanted))

    def read(main, rest, mad):
        natural = (main, *rest)
        ones, faces = natural.count(1), sorted(min(face, ceiling) for face in natural)
        for loss in [1] * penalty + [2] * ones * ("cut-open" in statuses):
            faces = sorted([*faces[:-1], max(1, faces[-1] - loss)])
        sixes = faces.count(6)
        hits = sum(face >= (5 if "uncertain" in statuses else 4) for face in faces)
        misses = size - hits - (faces.count(3) if faces.count(5) > 1 and not sixes else 0)
        rung = CRITICAL if sixes > 1 else FULL if sixes else PARTIAL if hits else FAILURE
        if ones > 1:
            rung = rung - 1 if sixes and ones <= sixes + 1 else FUMBLE
        rung = {"1": FUMBLE, "10": CRITICAL, "": rung}[mad]
        if "hallucinating" in statuses:
            rung = min(rung, PARTIAL)
        if splinters and main == 1 and size > 1 and not mad and rung >= PARTIAL:
            rung -= 1
        if rung < PARTIAL:
            return rung, 0, max(misses, 1), main
        return rung, max(hits, 1), misses if rung == PARTIAL else 0, main

    mad = some(icepool.d10, madness).map(
        lambda faces: "1" if 1 in faces else "10" if 10 in faces else "", star=False
    )
    return icepool.map(read, icepool.d6, some(icepool.d6, size - 1), mad, star=False)


@cache
def some(die, count):
    return die.pool(count).expand() if count else icepool.Die([()])


def after_armor(dice, armor, piercing=0):
    return sum(dice) - sum(min(die, 4) for die in dice[piercing:][:armor])


def attacked(weapon="one-handed", armor=0, enemy="regular", enemy_damage=2, enemy_armor=0, **keys):
    damage, piercing = WEAPONS[weapon]
    statuses = keys.get("statuses", "")

    def exchange(rung, successes, failures, main):
        dealt = after_armor([damage] * successes, enemy_armor, piercing)
        # A bow's wound slows on a main die of 4 or 5. A powerful enemy shrugs off the 4.
        slowed = weapon == "bow" and dealt > 0 and main in ((5,) if enemy == "powerful" else (4, 5))
        usable = min(failures - slowed, USABLE_DICE[enemy])
        blows = [enemy_damage + ("mauled" in statuses)] * usable
        if blows and enemy == "powerful":
            blows[0] += 1
        if slowed and failures == 1:
            blows = [1]
        taken = after_armor(blows, 0 if "shocked" in statuses else armor)
        return LADDER[rung], dealt, taken

    return rolled(**keys).map(exchange, star=True)


def exact(die):
    return {result: Fraction(weight, die.denominator()) for result, weight in die.items() if weight}


def ours(roll, keys):
    game = game_named("haunted-matter")
    ready = game.quick_rolls[roll].prepare(game.house_rules(), {k: str(v) for k, v in keys.items()})
    return dict(ready.odds().map(lambda fields: tuple(value for _, value in fields)))


POOLS = [
    *({"dice": dice} for dice in range(1, 7)),
    *({"dice": 2, "advantage": advantage} for advantage in (-9, -5, -4, -3, -2, -1, 2, 7)),
    *({"dice": dice, "splinters": 1} for dice in (1, 2, 4)),
    {"dice": 3, "madness": 1},
    {"dice": 6, "madness": 2, "splinters": 3},
    {"dice": 4, "penalty": 1},
    {"dice": 5, "penalty": 3, "statuses": "cut-open"},
    {"dice": 1, "advantage": -1, "penalty": 1, "madness": 1},
    {"dice": 5, "statuses": "cut-open,uncertain", "splinters": 1},
    {"dice": 4, "statuses": "hallucinating", "splinters": 1, "madness": 1},
    {"dice": 4, "advantage": 1, "statuses": "broken,wounded"},
    {"dice": 1, "statuses": "weakened"},
]
FOES = [
    {},
    {"enemy": "weak", "enemy_armor": 1, "enemy_damage": 3},
    {"enemy": "strong", "armor": 2, "enemy_damage": 5, "enemy_armor": 3},
    {"enemy": "powerful", "armor": 1, "enemy_damage": 4, "enemy_armor": 2},
]
ATTACKS = [
    *(pool | FOES[place % 4] for place, pool in enumerate(POOLS)),
    *({"dice": 4, "weapon": weapon} | foe for weapon in WEAPONS for foe in FOES[2:]),
    {"dice": 5, "statuses": "mauled", "armor": 8, "enemy": "powerful", "enemy_damage": 4},
    *({"dice": 5, "weapon": "bow", "enemy": enemy} for enemy in USABLE_DICE),
    {"dice": 3, "statuses": "shocked", "armor": 3},
]


@pytest.mark.parametrize("keys", POOLS, ids=str)
def test_a_test(keys):
    model = rolled(**keys).map(lambda rung, *_: (LADDER[rung],), star=True)
    assert ours("test", keys) == exact(model)


@pytest.mark.parametrize("keys", ATTACKS, ids=str)
def test_an_attack(keys):
    assert ours("attack", keys) == exact(attacked(**keys))


def test_the_books_table_of_sixes():
    printed = ["16.67%", "30.56%", "42.13%", "51.77%", "59.81%", "66.51%"]
    assert [f"{float(chance_of_a_six(dice)):.2%}" for dice in range(1, 7)] == printed
