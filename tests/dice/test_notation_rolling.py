import pytest

from oddtable.dice.notation import parse, read, roll, typed_faces
from oddtable.dice.sources import Dice, GivenDice, Hand
from oddtable.errors import BadInput


def with_faces(text, faces):
    return read(parse(text), typed_faces(faces))


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d20dl1+5 # hi", "3,17", 22),
        ("3d10xo", "10,10,4,2,3", 29),
        ("d10xo", "10 10", 20),
        ("4df+1", "-1 0 1 1", 2),
        ("4dF", "- − 0 +", -1),
        ("0d6", "", 0),
        ("5d6dh1kl2", "5 1 4 2 6", 3),
        ("2d6!kh1", "6 5 4", 6),
        ("2d6!!kh1", "6 6 6 2 1", 13),  # in rounds: 6+6+1, and 6+2
        ("2d6kh1!", "6 6 3", 9),
        ("d6!>=5", "5 6 4", 15),
        ("d6r1", "1 1", 1),
        ("d6rr<3", "1 5", 5),
        ("2d6rr<3", "1 2 2 6 4", 10),
        ("d6r1!", "1 6 1", 7),
        ("d6!r1", "6 1 6", 12),
        ("5d6cs>4", "4 5 6 1 5", 3),
        ("5d6cf<=3", "4 5 6 1 3", 2),
        ("3d6min2max5", "1 6 3", 10),
        ("{d6+3,d8}kh", "2 4", 5),
        ("min(d6,d8,3)", "5 4", 3),
        ("{d6,d8}", "2 4", 6),
        ("2+3*4-10/3/2", "", 13),
        ("-d6/2", "5", -3),
        ("d4--2", "1", 3),
        ("d20<=12", "12", 1),
        ("5d6>4", "1 1 1 1 1", 1),
        ("d20>d20", "7 7", 0),
    ],
)
def test_real_dice_give_the_total(text, faces, total):
    assert with_faces(text, faces).total == total


@pytest.mark.parametrize(
    ("text", "faces", "reasons"),
    [
        (
            "3d6r1!kh2",
            "1 6 3 4 2",
            ["3d6ro=1!kh2 rolled 1 (rerolled), 6 (exploded), 3 (dropped), 4, 2 (dropped): 10"],
        ),
        ("d6!!", "6 6 1", ["1d6!! rolled 6 (exploded +6 to 12, exploded +1 to 13): 13"]),
        ("2d6mi3cs3", "1 5", ["2d6min3cs=3 rolled 1 (raised to 3, success), 5: 1"]),
        ("d8[axe]/2>2", "5", ["1d8[axe] rolled 5", "5 / 2 rounds down to 2", "2 > 2 is false"]),
        ("max(d6,4)", "2", ["1d6 rolled 2", "max(1d6,4) had 2 (dropped), 4: 4"]),
    ],
)
def test_the_explanation_says_what_became_of_each_die(text, faces, reasons):
    assert with_faces(text, faces).reasons == reasons


def test_a_throw_marks_its_dice():
    assert with_faces("{2dF,d6!}kh", "1 0 6 2").hands == (
        Hand(2, 3, "fate dropped"),
        Hand(1, 6, "exploded"),
        Hand(1, 6),
    )


@pytest.mark.parametrize(
    ("text", "faces", "cause"),
    [
        ("d6!", "6", "Too few dice: 1 given, and the roll needs a d6 next"),
        ("d6rr<3", "1 2", "Too few"),
        ("d6!", "5 1", "Too many dice: 2 given, and this roll takes 1"),
        ("d6+dF", "2 2", "Die 2 is a dF, which cannot show 2"),
        ("d6", "0", "cannot show 0"),
        ("d6", "1.5", "not a die face"),
    ],
)
def test_real_dice_must_fit(text, faces, cause):
    with pytest.raises(BadInput, match=cause):
        with_faces(text, faces)


class Loaded(Dice):
    def roll(self, count, sides):
        return (sides,) * count


@pytest.mark.parametrize("text", ["2d6!", "2d6!!"])
def test_each_die_explodes_twenty_times_at_most(text):
    assert roll(parse(text), Loaded()).total == 2 * 21 * 6


def test_a_repeating_reroll_draws_once_from_the_allowed_faces():
    assert roll(parse("d6rr<5"), GivenDice([1, 1])).faces == (1, 5)
