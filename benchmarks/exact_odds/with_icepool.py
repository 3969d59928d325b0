"""Each case in icepool, in the fastest way that we found."""

from functools import partial

import icepool
from icepool import Die, d

from benchmarks.exact_odds import scripts


def keep_highest(count: int, sides: int, kept: int) -> Die:
    return d(sides).highest(count, kept)


def add(count: int, sides: int) -> Die:
    return count @ d(sides)


def explode(count: int, sides: int) -> Die:
    return count @ d(sides).explode(depth=20)


def test(dice: int) -> Die:
    return (dice @ Die(scripts.TEST_DIE)).map(scripts.outcome, star=False)


def group(*pools: int) -> Die:
    die = Die(scripts.GROUP_DIE)
    points = {dice: (dice @ die).map(scripts.points, star=False) for dice in set(pools)}
    first, *others = map(points.get, pools)
    return sum(others, first)


def haunted_matter(dice: int, madness: int) -> Die:
    read = (dice @ Die(scripts.ATTACK_DIE)).map(partial(scripts.reading, dice), star=False)
    mad = [Die(scripts.MADNESS_DIE).highest(madness)] if madness else []
    return icepool.map(scripts.exchange, read, *mad, star=False)


def _action_points(lead: Die, weapon: Die) -> Die:
    """`lead` is how far the attack is ahead of the Save, before the Weapon Die."""
    hits = {face: weight * lead.quantity(">=", -face) for face, weight in weapon.items()}
    rolled = Die({0: lead.denominator() * weapon.denominator() - sum(hits.values()), **hits})
    return icepool.map(scripts.action_points, rolled, d(20), star=False)


def action_points() -> Die:
    return _action_points(d(20) + 1 - d(20) - d(6), d(8))


def action_points_crowded() -> Die:
    saving = d(20) + d(4) + d(6) + d(6) + d(8)
    return _action_points(d(20).highest(4) + 1 - saving, d(10))


def brighter_worlds() -> Die:
    return icepool.map(scripts.brighter_worlds, icepool.highest(d(6), d(8)), d(8), star=False)


def guard_and_control() -> Die:
    return icepool.map(scripts.guard_and_control, icepool.highest(d(6), d(8)), d(20), star=False)
