"""Quick rolls, against a model written apart from them in icepool."""

from fractions import Fraction

import icepool
import pytest

from oddtable.errors import BadInput
from oddtable.games import game_named
from oddtable.games.brighter_worlds.rolls import die_for, step

positions = pytest.mark.parametrize("position", ["normal", "enhanced", "impaired"])


def prepare(roll, **keys):
    game = game_named("brighter-worlds")
    return game.quick_rolls[roll].prepare(game.house_rules(), {k: str(v) for k, v in keys.items()})


def ours(roll, **keys):
    return {tuple(value for _, value in result): p for result, p in prepare(roll, **keys).odds()}


def exact(die):
    return {tuple(result): Fraction(n, die.denominator()) for result, n in die.items()}


def pool(sides, position):
    sides = {"normal": sides, "enhanced": [*sides, 12], "impaired": [4]}[position]
    return icepool.map(lambda *faces: max(faces), *map(icepool.d, sides))


@positions
@pytest.mark.parametrize(("against", "model"), [(4, 4), (7, 7), ("d10", icepool.d10)])
def test_a_save_agrees_with_icepool(position, against, model):
    def outcome(own, other):
        return ("win" if own > other else "lose" if own < other else "tie",)

    expected = exact(icepool.map(outcome, pool([8], position), model))
    assert ours("save", die="d8", against=against, position=position) == expected


@positions
@pytest.mark.parametrize(("sides", "lower"), [(0, "0"), (4, "0"), (8, "d6")])
def test_an_attack_agrees_with_icepool(position, sides, lower):
    die = f"d{sides}" if sides else "0"

    def outcome(damage, save):
        over = max(damage - 1, 0) - 2
        if over <= 0:
            return (-over, 0, die, "standing")
        if not sides:
            return (0, over, die, "dead")
        return (
            0,
            over,
            die if save > over else lower,
            "incapacitated" if save < over else "standing",
        )

    expected = exact(icepool.map(outcome, pool([8, 6], position), icepool.d(sides or 1)))
    assert ours("attack", weapons="d8,d6", position=position, armor=1, grit=2, str=die) == expected


def test_real_dice_are_just_those_that_the_roll_uses():
    ready = prepare("attack", weapons="d8", grit=3, str="d6")
    assert (len(ready.hands_of((3,))), len(ready.hands_of((5, 2)))) == (1, 2)
    for faces in ((3, 2), (5,)):
        with pytest.raises(BadInput):
            ready.hands_of(faces)


def test_the_track_stops_at_both_ends_and_scores_fall_into_bands():
    assert [step("0", -1), step("d4", -1), step("d6", 1), step("d12", 1)] == ["0", "0", "d8", "d12"]
    dice = [die_for(score) for score in (7, 8, 10, 11, 14, 15, 17, 18)]
    assert dice == ["d4", "d6", "d6", "d8", "d8", "d10", "d10", "d12"]
