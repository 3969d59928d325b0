"""The quick rolls' odds, against a model written with icepool from the book alone."""

from fractions import Fraction

import pytest
from icepool import d, highest

from oddtable.games.guard_and_control.quick import QUICK_ROLLS
from oddtable.games.guard_and_control.world import HouseRules


def exact(name, **keys):
    ready = QUICK_ROLLS[name].prepare(HouseRules(), {key: str(keys[key]) for key in keys})
    return {tuple(value for _, value in fields): p for fields, p in ready.odds()}


@pytest.mark.parametrize(("score", "passes"), [(0, 1), (1, 1), (12, 12), (20, 19)])
def test_save(score, passes):
    assert exact("save", score=score)["success",] == Fraction(passes, 20)


@pytest.mark.parametrize(
    ("weapons", "position", "die"),
    [
        ("d6,d8", "normal", highest(d(6), d(8))),
        ("d8+d8", "normal", highest(d(8), d(8))),
        ("d6+1", "normal", d(6) + 1),
        ("d6,d8", "enhanced", d(12)),
        ("d10", "impaired", d(4)),
    ],
)
@pytest.mark.parametrize(("armor", "guard", "strength"), [(0, 0, 3), (1, 3, 4), (4, 2, 12)])
def test_attack(weapons, position, die, armor, guard, strength):
    def hit(rolled, save):
        damage = max(rolled - min(armor, 3), 0)
        if damage <= guard:
            return guard - damage, strength, damage if damage == guard else 0, "standing"
        left = max(strength + guard - damage, 0)
        return 0, left, 0, "dead" if not left else "standing" if save <= left else "critical"

    model = die.map(lambda rolled: d(20).map(lambda save: hit(rolled, save)))
    found = exact(
        "attack", weapons=weapons, position=position, armor=armor, guard=guard, str=strength
    )
    assert found == {result: model.probability(result) for result in model.outcomes()}
