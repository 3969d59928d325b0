"""Reading notation: what is understood, and how the rest is refused."""

import msgspec
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from oddtable.dice.notation import Sum, hints, keeping_highest, parse, parse_sum, read, roll
from oddtable.dice.notation.bounds import bounds
from oddtable.dice.sources import GivenDice, RandomDice
from oddtable.errors import BadInput

QUICK = settings(max_examples=100, derandomize=True, deadline=None, database=None)


@pytest.mark.parametrize(
    ("text", "understood"),
    [
        ("2D6 + 1", "2d6+1"),
        ("d% − d4", "1d100-1d4"),
        ("-d6+0d8", "-1d6+0d8"),
        ("+ 007d06", "7d6"),
        ("4df+1", "4dF+1"),
        ("4d6k3", "4d6kh3"),
        ("4d6d", "4d6dl1"),
        ("5d6phpl2KL", "5d6dh1dl2kl1"),
        ("d6e+d6x+d6!6+d6e5", "1d6!+1d6!+1d6!+1d6!=5"),
        ("d6ee", "1d6!=6!"),
        ("d6xo+d6!!>4+d10x=10", "1d6xo+1d6!!>4+1d10!"),
        ("d6r+d6r2+d6rr<3+dFro", "1d6ro=1+1d6ro=2+1d6rr<3+1dFro=-1"),
        ("2d6mi2ma5cf<=3", "2d6min2max5cf<=3"),
        ("(d6, d8)kh1 × 2 // MAX (1,d4)", "{1d6,1d8}kh1*2/max(1,1d4)"),
        ("d6!-1", "1d6!-1"),
        ("d6! >= 5", "1d6! >= 5"),
        ("d20 + 1 <= 12", "1d20+1<=12"),
        ("d8[Axe #1]+d4 [ fire ]", "1d8[Axe #1]+1d4[ fire ]"),
        ("10/(2*d6-7)", "10/(2*1d6-7)"),
        ("1/(100d1000!kh9)", "1/(100d1000!kh9)"),
        ("(" * 10 + "1" + ")" * 10, "(" * 10 + "1" + ")" * 10),
        ("1+" * 249 + "1", "1+" * 249 + "1"),
    ],
)
def test_a_roll_is_repeated_as_understood(text, understood):
    assert str(parse(text)) == understood
    assert parse(understood) == parse(text)


@pytest.mark.parametrize(
    ("text", "understood", "comment"),
    [
        ("1d20+6 dex save", "1d20+6", "dex save"),
        ("1d20 please hit", "1d20", "please hit"),
        ("2d20dl1+5 # hi", "2d20dl1+5", "hi"),
        ("d6 it’s dark", "1d6", "it’s dark"),
        ("d20<=12 Mara − İ # x", "1d20<=12", "Mara − İ # x"),
        ("d20 x-ray eyes", "1d20", "x-ray eyes"),
        ("d8 Ma’s axe", "1d8", "Ma’s axe"),
        ("d8#  kh3 +  <b> ", "1d8", "kh3 +  <b>"),
    ],
)
def test_a_comment_keeps_its_text(text, understood, comment):
    assert (str(parse(text)), parse(text).comment) == (understood, comment)


@pytest.mark.parametrize(
    ("text", "position", "fix"),
    [
        ("2d20+5 d1", 8, "Write +d1"),
        ("d20 d6", 5, "Write +d6"),
        ("d20 2d6", 5, "Put + or *"),
        ("4d6 kh3", 5, "must touch its dice"),
        ("5d6+2 k4", 7, "must touch its dice"),
        ("4d6[a]kh3", 7, "must touch its dice"),
        ("3d6x10", 4, "Write *10 to multiply, or x=10"),
        ("3d6 x 10", 5, "Write *10"),
        ("d0", 1, "1 to 1,000 sides"),
        ("d1001", 1, "1 to 1,000 sides"),
        ("2d", 1, "d6, d% or dF"),
        ("101d6", 1, "100 dice at most"),
        ("100d6+100d6+d6", 13, "200 in all"),
        ("1000001", 1, "1,000,000 at most"),
        ("(" * 11 + "1" + ")" * 11, 11, "10 deep"),
        ("100d6!5!6", 1, "fewer dice, explosions"),
        ("d1!", 3, "every face"),
        ("d6rr<7", 3, "every face"),
        ("2d6kh3", 4, "keeps 3 out of only 2"),
        ("4d6kh2dl3", 7, "drops 3 out of only 2"),
        ("{d6,d8}k3", 8, "keeps 3 out of only 2"),
        ("(2d20)kh", 1, "2d20kh1"),
        ("max(2d6)", 1, "two or more"),
        ("d6/0", 4, "can be zero"),
        ("d6/(d6-1)", 4, "can be zero"),
        ("d6/ dF", 5, "can be zero"),
        ("d6/(1/d2)", 4, "can be zero"),
        ("d6/2d6cs6", 4, "can be zero"),
        ("1/(100d1000-100d1000)", 3, "too big to check"),
        ("5d6cs", 4, "cs>=4"),
        ("5d6cs>4kh", 8, "before cs>4"),
        ("d6min", 3, "min2"),
        ("d6!>", 3, ">5"),
        ("1<d6<5", 5, "one test"),
        ("(d6>3)+1", 4, "one test"),
        ("d6+", 4, "Dice or a number"),
        ("(d6", 4, "Close the ( at position 1"),
        ("{d6)", 4, "with }"),
        ("d6[axe", 3, "End the label"),
        ("d6*1.5", 5, "whole"),
        ("d6 – 1", 4, "Write -"),
        ("d20==12", 4, "one of =, <"),
        ("d20=>12", 4, "one of =, <"),
        ("d20≥12", 4, "Write >="),
        ("4d6 k-dF", 5, "must touch its dice"),
        ("d20+5, attack", 6, "put # before it"),
        ("1..6d6", 2, "A range is for odds"),
        ("d6÷2", 3, "Write /"),
        ("d6 🎲", 4, "put # before it"),
    ],
)
def test_a_refusal_gives_the_position_and_a_fix(text, position, fix):
    with pytest.raises(BadInput, match=rf"at position {position}\b") as refused:
        parse(text)
    assert fix in str(refused.value)


@pytest.mark.parametrize(("text", "cause"), [(" ", "No dice"), ("d6 #" + "a" * 497, "500")])
def test_nothing_and_too_much_are_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse(text)


def test_a_test_of_the_sum_hints_at_counting():
    assert "5d6cs>4" in hints(parse("5d6>4"))[0]
    assert not any(hints(parse(text)) for text in ("d20<=12", "2d6>=7", "5d6cs>4>2"))


def test_only_single_dice_joined_by_plus_have_a_highest_reading():
    assert str(keeping_highest(parse("d6+1d8+d6"))) == "{1d6,1d8,1d6}kh1"
    for text in ("d6", "d6+1", "2d6", "2d6+d6", "d6-d6", "d6*d6", "d6!+d6", "dF+dF"):
        assert keeping_highest(parse(text)) is None


def test_a_sum_keeps_the_shape_that_throws_store():
    stored = (
        b'{"terms":[{"sign":1,"count":2,"sides":6},{"sign":-1,"count":1,"sides":0}],"comment":""}'
    )
    assert msgspec.json.encode(parse_sum("2d6 - 1")) == stored
    assert msgspec.json.decode(stored, type=Sum).read(GivenDice([6, 2])) == 7
    with pytest.raises(BadInput, match="'1d6!' cannot be used here"):
        parse_sum("1+d6!")


PIECES = """d6 2d4 3dF d% 0 1 12 k kl2 d ph ! !! x xo e5 r rr <3 >= = cs>2 cf1 mi2 max min(
    ( ) { } , + - − * / [ ] # dex İ"""
SOUP = st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=9).map("".join)
MODIFIERS = st.sampled_from(["kh", "dl", "kl2", "e", "!!", "xo", "e1", "r", "rr<1", "mi2", "ma-1"])
POOLS = st.builds(
    "{}{}{}".format,
    st.sampled_from(["3d6", "4dF", "5D2", "3d%"]),
    st.lists(MODIFIERS, max_size=3).map("".join),
    st.sampled_from(["", "", "cs>1", "[É #]"]),
)
ROLLS = st.recursive(
    POOLS | st.sampled_from(["0", "2", "17"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["{}+{}", "{} − {}", "{}*-{}", "{}/({})", "({},{})kl", "max({}, {})"]),
        inner,
        inner,
    ),
    max_leaves=4,
)


def check_reads_back(text):
    try:
        notation = parse(text)
    except BadInput:
        return None
    assert parse(f"{notation} #{notation.comment}") == notation
    rolled = roll(notation, RandomDice(1))
    assert read(notation, rolled.faces) == rolled
    low, high = bounds(notation.root)
    assert low <= rolled.total <= high
    return notation


@QUICK
@given(SOUP | st.text(max_size=20) | st.builds("{} {}".format, POOLS, SOUP | st.text(max_size=9)))
@example("d6 \ud800")
@example("d٦")
def test_any_text_is_refused_or_reads_back_the_same(text):
    check_reads_back(text)


@QUICK
@given(ROLLS, st.sampled_from(["", " >= 5", " =d6"]), st.text(max_size=20))
def test_a_comment_changes_nothing(text, test, comment):
    if notation := check_reads_back(text + test):
        commented = parse(f"{text}{test} #{comment}")
        assert (commented.root, commented.comment) == (notation.root, comment.strip())
