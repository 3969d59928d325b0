import pytest

from oddtable.analysis.asking import question, written_question
from oddtable.dice.odds import TooManyBranches, allowance, forget
from oddtable.errors import BadInput


def names(text):
    return [asked.name for asked in written_question(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2d6 vs d12\r\n\n d4 # dagger", ["2d6", "1d12", "1d4 # dagger"]),
        ("d6 vs 3 + d4 vs max(d4, d6)", ["1d6", "3+1d4", "max(1d4,1d6)"]),
        ("d20+5 vs the ogre", ["1d20+5 # vs the ogre"]),
        ("d20+5 vs 15", ["1d20+5 # vs 15"]),
        ("1..3d6kh", ["1d6kh1", "2d6kh1", "3d6kh1"]),
        ("d20+0..1>=15 vs 2d4..d8", ["1d20+0>=15", "1d20+1>=15", "2d4", "2d6", "2d8"]),
        ("d6+1..2 # days 1..3", ["1d6+1 # days 1..3", "1d6+2 # days 1..3"]),
        ("d6[1..3] days 1..3", ["1d6[1..3] # days 1..3"]),
        ("d20 # mine vs d12", ["1d20 # mine vs d12"]),
        ("d20 vs guard-and-control save score=9", ["1d20", "guard-and-control save score=9"]),
    ],
)
def test_rolls_are_compared_and_comments_are_kept(text, expected):
    assert names(text) == expected


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("haunted-matter test advantage=-1..1 dice=2", ["-1", "0", "1"]),
        ("brighter-worlds save die=d6..d12", ["d6", "d8", "d10", "d12"]),
    ],
)
def test_a_range_is_a_roll_for_each_point(text, points):
    assert [asked.point.partition("=")[2] for asked in written_question(text)] == points


def test_a_house_rule_holds_for_its_own_line():
    ruled, plain = written_question(
        "action-points save --rule average_dc=10 score=0\naction-points save score=0"
    )
    assert ruled.name == "action-points save score=0 --rule average_dc=10"
    assert ruled.results() == question(["action-points", "save", "score=0", "dc=10"])[0].results()
    assert ruled.results() != plain.results()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("haunted-matter test dice=6..1", "not a range"),
        ("haunted-matter test dice=1..", "not a range"),
        ("brighter-worlds save die=d4..d7", "not a range"),
        ("haunted-matter test dice=1..7", "from 1 to 6"),
        ("haunted-matter test dice=1..2 madness=0..1", "Only one key"),
        ("haunted-matter test dice=1..9999999", "9,999,999 rolls"),
        ("haunted-matter test dise=1..2", "Did you mean 'dice'"),
        ("haunted-matter test dice=1 vs", "Say what to roll"),
        ("6..1d6", "not a range"),
        ("1..2d6+1..2", "Only one number"),
        ("d6\n" * 25, "24 at most"),
        ("d6 vs d8 --rule average_dc=3", "no house rules"),
    ],
)
def test_a_bad_question_is_told_why(text, cause):
    with pytest.raises(BadInput, match=cause):
        written_question(text)


@pytest.mark.parametrize("text", ["10d10kh3", "haunted-matter group pools=2,3"])
def test_an_allowance_is_shared_by_every_roll_inside_it_and_then_ends(text):
    (asked,) = written_question(text)
    with allowance(2000):
        asked.results()
        with pytest.raises(TooManyBranches):
            for _ in range(2000):
                forget()
                asked.results()
    assert sum(p for _, p in asked.results()) == 1
