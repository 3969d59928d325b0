"""Each way of finding odds, against every branch of the rolling code and against icepool."""

from fractions import Fraction

import icepool
import pytest
from icepool import d

from oddtable.dice.notation import exact_odds, parse, roll, tree
from oddtable.dice.notation.bounds import bounds
from oddtable.dice.odds import TooManyBranches, odds

SUMS = "7 0d6+d1 0d6! 3d6 2d4-d6+3 -2d3-1 3dF 100*d4+2d3 d4*2+d6 {d4,d6} d6[a]+(d4)[b]"
ARITHMETIC = "d6*d4-d3 (d6-4)/d3 12/(2*d4-5) -d6/2*3 2d4>=5 d6<d6 d4=2 2dF<=0 2d4>3"
EACH_DIE = """d6! 2d3! d3!! d3!<2 2d4xo>2 dF! dF!!<0 2d4r 2d4r<5 2d5rr<3 2dFrr 3d4min2max3 3d4cs>2
    3d4cf1 2d3r1! 2d3!r1 2d3!cs>1 d3!!min3cs>3 2d3min3xo d3xo1xo3 2d3xo!! 3d6r1min2 d4max3!"""
RANKS = """4d4kh3 4d4kl2 4d4dh 4d4dl2 5d3dhdl 5d3kh4kl2 3d4k0 3d4k3 3d4d3 3d4r1kh2 2d3!!kh 4dFkh2
    3d4kh2cs>2 3d3kh2! 3d4kl2r1 3d4max2kh2 4d3dlmin2 3d1kh2"""
BAGS = """2d3!kh2 2d3!kl 2d3!dl 2d3!dh 3d3xokh3kl2 3d3xor1kh2 3d3kh2r1kh 3d3kh2xodl 3d3xokh2cs3
    3d3xokh2r<3 3d3xok0 d3!d0 3d3xodl2 3d3xodh3 2d3!dlcs>1 4d3dlmax2dh"""
LISTS = """{d4,d6}kh min(d4,2d3,3) max(d4-2,dF) {d4,d4,d4}kh2 {d3,d4,d5}kh2 {d3,d4,d5}dh {d4,d6}k0
    {d3,d4,d5,2}kh3kl2 {d3,d4,d5}dldh {d4}kh {d3,d4,2,d2}kl2"""


def exact(text):
    return dict(exact_odds(parse(text)))


@pytest.mark.parametrize("text", " ".join([SUMS, ARITHMETIC, EACH_DIE, RANKS, BAGS, LISTS]).split())
def test_odds_equal_every_branch_of_the_roll(text, monkeypatch):
    monkeypatch.setattr(tree, "MAX_EXPLOSIONS", 3)  # fewer branches; icepool checks the real cap
    notation = parse(text)
    found = exact(text)
    assert found == dict(odds(lambda dice: roll(notation, dice).total))
    low, high = bounds(notation.root)
    assert low <= min(found) <= max(found) <= high


PEERS = {
    "4d6kh3": lambda: d(6).highest(4, 3),
    "10d10kh3": lambda: d(10).highest(10, 3),
    "12d8kl5": lambda: d(8).lowest(12, 5),
    "9d6dh2dl2": lambda: d(6).middle(9, 5),
    "20d6": lambda: 20 @ d(6),
    "100d6": lambda: 100 @ d(6),
    "8d6!": lambda: 8 @ d(6).explode(depth=20),
    "3d6!>=5": lambda: 3 @ d(6).explode([5, 6], depth=20),
    "5d10!!kh3": lambda: d(10).explode(depth=20).highest(5, 3),
    "4d6!kh3": lambda: d(6).explode_to_pool(4, depth=20).highest(3).sum(),
    "2d4!dl1": lambda: d(4).explode_to_pool(2, depth=20).expand().map(lambda bag: sum(bag[1:])),
    "30d6dl1": lambda: d(6).highest(30, 29),
    "28d4r1dh3": lambda: d(4).reroll([1], depth=1).lowest(28, 25),
    "21d2!": lambda: 21 @ d(2).explode(depth=20),
    "5d4!>2": lambda: 5 @ d(4).explode([3, 4], depth=20),
    "5d3!1-5d3!": lambda: 5 @ d(3).explode([1], depth=20) - 5 @ d(3).explode(depth=20),
    "7dF!": lambda: 7 @ (d(3) - 2).explode(depth=20),
    "9d6ro<3": lambda: 9 @ d(6).reroll([1, 2], depth=1),
    "9d6rr<3-4dF": lambda: 9 @ d(6).reroll([1, 2], depth="inf") - 4 @ (d(3) - 2),
    "30d10cs>=8": lambda: 30 @ d(10).map(lambda face: int(face >= 8)),
    "max(5d6,3d10,d20)": lambda: icepool.highest(5 @ d(6), 3 @ d(10), d(20)),
    "{d6,d8,d10,d12}kh2": lambda: icepool.highest(d(6), d(8), d(10), d(12), keep=2),
    "3d6*d8/d4": lambda: (3 @ d(6)) * d(8) // d(4),
}


@pytest.mark.parametrize("text", PEERS)
def test_odds_equal_icepools(text):
    die = PEERS[text]()
    assert exact(text) == {total: Fraction(n, die.denominator()) for total, n in die.items() if n}


def test_known_figures():
    assert sum(total * p for total, p in exact("4d6kh3").items()) == Fraction(15869, 1296)
    assert sum(total * p for total, p in exact("{d6,d6}kh").items()) == Fraction(161, 36)
    assert exact("3d6kh")[6] == Fraction(91, 216)
    assert exact("d20<=12")[1] == Fraction(3, 5)
    assert exact("d6!")[126] == Fraction(1, 6**21)


def test_big_pools_are_within_the_budget():
    dropping = exact_odds(parse("100d6dl1"))
    assert (dropping.weights[-1], dropping.total) == ((594, 1 + 100 * 5), 6**100)
    exploding = exact_odds(parse("50d6!"))
    mean = Fraction(sum(total * n for total, n in exploding.weights), exploding.total)
    assert mean == 50 * sum(Fraction(7, 2) / 6**depth for depth in range(21))


@pytest.mark.parametrize("text", ["100d1000", "100d100!", "d1000*d1000*d1000", "100d1000!cs>5"])
def test_too_much_work_is_refused(text):
    with pytest.raises(TooManyBranches):
        exact(text)
