from collections import Counter
from fractions import Fraction
from itertools import product
from operator import sub

import pytest

from oddtable.dice.counting import tally_odds
from oddtable.dice.face_down import FACE_DOWN, Peeked
from oddtable.dice.odds import TooManyBranches, odds
from oddtable.dice.sources import GivenDice


def best(dice, count):
    return max(dice.roll(count, 4), default=0)


def branching(dice):
    first = dice.die(4)
    return first if first == 1 else dice.step(best, first - 2) - dice.step(best, 2)


def folding(dice):
    return dice.against(sub, dice.fold(sub, best, (1, 2, 1)), best, 1)


def counting(dice):
    return dice.ends(3, (1, 3, 4), lambda *ends: ends), dice.total(2, 4)


@pytest.mark.parametrize("memoise", [True, False])
@pytest.mark.parametrize(
    "rule", [branching, folding, counting, lambda dice: tuple(sorted(dice.roll(5, 4)))]
)
def test_odds_equal_brute_force(rule, memoise):
    seen = Counter(rule(GivenDice(faces)) for faces in product(range(1, 5), repeat=5))
    assert dict(odds(rule, memoise=memoise)) == {r: Fraction(n, 4**5) for r, n in seen.items()}


def test_the_ends_of_a_roll_are_its_ones_its_highest_band_and_its_best_faces():
    assert GivenDice((1, 4, 1)).ends(3, (1, 5, 9, 10), lambda *ends: ends) == (2, 5, 0)
    assert GivenDice((10, 6, 10)).ends(3, (1, 5, 9, 10), lambda *ends: ends) == (0, 10, 2)


@pytest.mark.parametrize("sides", [(1,), (6,), (8, 4, 6), (3, 3)])
def test_the_highest_of_unlike_dice(sides):
    rolls = list(product(*(range(1, each + 1) for each in sides)))
    expected = {face: Fraction(n, len(rolls)) for face, n in Counter(map(max, rolls)).items()}
    assert dict(odds(lambda dice: dice.highest(sides))) == expected


def test_a_tally_is_told_how_many_dice_show_each_face():
    rolls = product((1, 2, 3, 4), repeat=3)
    seen = Counter(tuple(map(faces.count, (1, 2, 3, 4))) for faces in rolls)
    assert dict(tally_odds(3, 4, lambda *counts: counts).weights) == seen


def test_too_many_branches_are_refused():
    with pytest.raises(TooManyBranches):
        odds(lambda dice: sum(dice.roll(20, 20)))


def test_a_total_is_not_limited_by_its_rolls():
    assert odds(lambda dice: dice.total(20, 20)).chance(lambda n: n <= 21) == Fraction(21, 20**20)


@pytest.mark.parametrize(
    "use", [bool, str, lambda n: n in (4, 5), lambda n: n in {1}, lambda n: n > 1, lambda n: 6 - n]
)
def test_any_use_of_a_face_down_die_is_noticed(use):
    with pytest.raises(Peeked):
        use(FACE_DOWN)
