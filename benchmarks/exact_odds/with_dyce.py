"""Each case in dyce, in the fastest way that we found.

`apply` with a built-in operator takes under half the time of dyce's own `+` and `@`.
"""

import operator
from functools import partial, reduce

from dyce import H, P

from benchmarks.exact_odds import scripts


def _plus(one: H, other: H) -> H:
    return one.apply(operator.add, other)


def _times(count: int, die: H) -> H:
    if count == 1:
        return die
    half = _times(count // 2, die)
    return _plus(_plus(half, half), die) if count % 2 else _plus(half, half)


def keep_highest(count: int, sides: int, kept: int) -> H:
    rolls = (count @ P(sides)).rolls_with_counts(slice(-kept, None))
    return H.from_counts((sum(roll), weight) for roll, weight in rolls)


def add(count: int, sides: int) -> H:
    return _times(count, H(sides))


def explode(count: int, sides: int) -> H:
    # Written out, since `explode_n` is slower.
    weights = {
        sides * blasts + face: sides ** (20 - blasts)
        for blasts in range(21)
        for face in range(1, sides + (blasts == 20))
    }
    return _times(count, H(weights))


def test(dice: int) -> H:
    return _times(dice, H(scripts.TEST_DIE)).apply(scripts.outcome)


def group(*pools: int) -> H:
    die = H(scripts.GROUP_DIE)
    points = {dice: _times(dice, die).apply(scripts.points) for dice in set(pools)}
    return reduce(_plus, map(points.get, pools))


def haunted_matter(dice: int, madness: int) -> H:
    read = _times(dice, H(scripts.ATTACK_DIE)).apply(partial(scripts.reading, dice))
    if not madness:
        return read.apply(scripts.exchange)
    return read.apply(scripts.exchange, _highest(H(scripts.MADNESS_DIE), madness))


def _highest(die: H, count: int) -> H:
    found = die
    for _ in range(count - 1):
        found = found.apply(max, die)
    return found


def _action_points(lead: H, weapon: H) -> H:
    """`lead` is how far the attack is ahead of the Save, before the Weapon Die."""
    rolled = weapon.apply(lambda face, ahead: face if face + ahead >= 0 else 0, lead)
    return rolled.apply(scripts.action_points, H(20))


def action_points() -> H:
    return _action_points(H(range(2, 22)).apply(operator.sub, _plus(H(6), H(20))), H(8))


def action_points_crowded() -> H:
    saving = reduce(_plus, map(H, (range(4), 6, 6, 8, 20)))  # less the 1 between the scores
    return _action_points((4 @ P(20)).at(-1).apply(operator.sub, saving), H(10))


def brighter_worlds() -> H:
    return H(6).apply(max, H(8)).apply(scripts.brighter_worlds, H(8))


def guard_and_control() -> H:
    return H(6).apply(max, H(8)).apply(scripts.guard_and_control, H(20))
