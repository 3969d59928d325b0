from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from oddtable.dice.notation import parse
from oddtable.dice.sources import GivenDice, sides_of
from oddtable.errors import BadInput


@pytest.mark.parametrize(
    ("text", "understood", "comment"),
    [
        ("2D6 + 1", "2d6+1", ""),
        ("d% − d4", "1d100-1d4", ""),
        ("-d6+0d8", "-1d6+0d8", ""),
        ("d20+6 dex save", "1d20+6", "dex save"),
        ("d8#  kh3 +  <b> ", "1d8", "kh3 +  <b>"),
    ],
)
def test_sums_are_read_with_their_comment(text, understood, comment):
    assert (str(parse(text)), parse(text).comment) == (understood, comment)


LATER_GRAMMAR = "kh3 k kl dl d ph ! !! e x xo x10 r ro rr<3 cs>=4 cf min2 ma5 khr1 *2 /2 <=12 [axe]"


@pytest.mark.parametrize("gap", ["", " "])
@pytest.mark.parametrize("tail", [*LATER_GRAMMAR.split(), "d6", "dF", "– 1", "÷2", ".5", "+", ",4"])
def test_nothing_is_half_read(gap, tail):
    with pytest.raises(BadInput, match=f"position {4 + len(gap)} "):
        parse(f"4d6{gap}{tail}")


@pytest.mark.parametrize(
    "text", ["", "4dF", "(d6)", "{d6,d8}kh", "d0", "d1001", "101d6", "100d6+100d6+d6", "1000001"]
)
def test_other_forms_and_too_much_are_refused(text):
    with pytest.raises(BadInput):
        parse(text)


@pytest.mark.parametrize("text", ["3d6", "2d4-d6+3", "-2d3-1", "0d6+d1", "7"])
def test_odds_equal_brute_force(text):
    roll = parse(text)
    rolls = list(product(*(range(1, sides + 1) for sides in sides_of(roll.hands))))
    totals = Counter(roll.read(GivenDice(faces)) for faces in rolls)
    assert dict(roll.odds()) == {total: Fraction(n, len(rolls)) for total, n in totals.items()}
