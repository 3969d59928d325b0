from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from oddtable.dice.odds import TooManyBranches, odds
from oddtable.dice.sources import GivenDice


def best(dice, count):
    return max(dice.roll(count, 4), default=0)


def branching(dice):
    first = dice.die(4)
    return first if first == 1 else dice.step(best, first - 2) - dice.step(best, count=2)


@pytest.mark.parametrize("memoise", [True, False])
@pytest.mark.parametrize("rule", [branching, lambda dice: tuple(sorted(dice.roll(5, 4)))])
def test_odds_equal_brute_force(rule, memoise):
    seen = Counter(rule(GivenDice(faces)) for faces in product(range(1, 5), repeat=5))
    assert dict(odds(rule, memoise=memoise)) == {r: Fraction(n, 4**5) for r, n in seen.items()}


def test_too_many_branches_are_refused():
    with pytest.raises(TooManyBranches):
        odds(lambda dice: sum(dice.roll(20, 20)))
