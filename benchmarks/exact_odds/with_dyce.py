"""Each case in dyce, in the fastest way that we found."""

from functools import partial

from dyce import H, P

from benchmarks.exact_odds import scripts


def keep_highest(count: int, sides: int, kept: int) -> H:
    return (count @ P(sides)).at(slice(-kept, None))


def add(count: int, sides: int) -> H:
    return count @ H(sides)


def explode(count: int, sides: int) -> H:
    # Written out, and added a die at a time: `explode_n` and `@` are both slower.
    weights = {
        sides * blasts + face: sides ** (20 - blasts)
        for blasts in range(21)
        for face in range(1, sides + (blasts == 20))
    }
    die = H(weights)
    return sum([die] * (count - 1), die)


def test(dice: int) -> H:
    return (dice @ H(scripts.TEST_DIE)).apply(scripts.outcome)


def group(*pools: int) -> H:
    die = H(scripts.GROUP_DIE)
    first, *others = ((dice @ die).apply(scripts.points) for dice in pools)
    return sum(others, first)


def haunted_matter(dice: int, madness: int) -> H:
    read = (dice @ H(scripts.ATTACK_DIE)).apply(partial(scripts.reading, dice))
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
    return _action_points(H(20) + 1 - H(6) - H(20), H(8))


def action_points_crowded() -> H:
    saving = H(4) + H(6) + H(6) + H(8) + H(20)
    return _action_points((4 @ P(20)).at(-1) + 1 - saving, H(10))


def brighter_worlds() -> H:
    return H(6).apply(max, H(8)).apply(scripts.brighter_worlds, H(8))


def guard_and_control() -> H:
    return H(6).apply(max, H(8)).apply(scripts.guard_and_control, H(20))
