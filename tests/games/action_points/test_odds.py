"""The quick rolls against a model in icepool, written from the book."""

from fractions import Fraction

import icepool
import pytest
from icepool import d

from oddtable.errors import BadInput
from oddtable.games import game_named

GAME = game_named("action-points")


def ready(name, **keys):
    given = {key: str(value) for key, value in keys.items()}
    return GAME.quick_rolls[name].prepare(GAME.house_rules(), given)


def exact(roll):
    return {tuple(value for _, value in result): p for result, p in roll.odds()}


@pytest.mark.parametrize(("name", "needed"), [("action", 25), ("save", 26)])
def test_a_check(name, needed):
    total = d(20).lowest(3) + 12 + d(4) + d(4)
    found = exact(ready(name, score=12, dc=25, objects="d4,d4", advantage=-2))
    assert found["success",] == total.probability(">=", needed)


@pytest.mark.parametrize(("hp", "strength"), [(3, 4), (0, 9), (7, 16)])
def test_an_attack(hp, strength):
    def outcome(base, weapon, save, critical):
        if base + 11 + weapon < save:
            return False, hp, strength, 0, "standing"
        left = hp - max(weapon - 1, 0)
        body = max(strength + min(left, 0), 0)
        falls = left < 0 and critical + body <= 15
        state = "dead" if not body else "critical" if falls else "standing"
        return True, max(left, 0), body, hp if left <= 0 and body else 0, state

    model = icepool.map(outcome, d(20).highest(2), d(8), d(20) + 13 + d(4), d(20))
    keys = {"target_score": 13, "target_objects": "d4", "armor": 1, "hp": hp, "str": strength}
    found = exact(ready("attack", score=11, weapon="d8", advantage=1, **keys))
    assert found == {result: Fraction(n, model.denominator()) for result, n in model.items()}


def test_an_attack_takes_a_critical_die_only_when_str_is_lost():
    roll = ready("attack", score=10, target_score=10, hp=3, str=10)
    assert roll.roll((10, 5, 2, 7))[0] == {
        "hit": True, "hp": 0, "str": 8, "scar": 3, "state": "critical",
    }  # fmt: skip
    with pytest.raises(BadInput, match="Too many"):
        roll.hands_of((10, 3, 2, 7))
