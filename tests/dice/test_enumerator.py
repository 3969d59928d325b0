from collections import Counter
from fractions import Fraction
from itertools import product
from operator import sub

import pytest

from oddtable.dice.face_down import FACE_DOWN, Peeked
from oddtable.dice.odds import TooManyBranches, odds
from oddtable.dice.sources import GivenDice


def best(dice, count):
    return max(dice.roll(count, 4), default=0)


def branching(dice):
    first = dice.die(4)
    return first if first == 1 else dice.step(best, first - 2) - dice.step(best, count=2)


def folding(dice):
    return dice.against(sub, dice.fold(sub, best, (1, 2, 1)), best, 1)


def counting(dice):
    return dice.tally(3, (1, 0, 2, 1), lambda *counts: counts, "first"), dice.total(2, 4)


@pytest.mark.parametrize("memoise", [True, False])
@pytest.mark.parametrize(
    "rule", [branching, folding, counting, lambda dice: tuple(sorted(dice.roll(5, 4)))]
)
def test_odds_equal_brute_force(rule, memoise):
    seen = Counter(rule(GivenDice(faces)) for faces in product(range(1, 5), repeat=5))
    assert dict(odds(rule, memoise=memoise)) == {r: Fraction(n, 4**5) for r, n in seen.items()}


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
