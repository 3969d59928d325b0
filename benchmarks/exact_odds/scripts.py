"""The games' rules as someone would script them for a dice library. Both peers use these.

Each covers only its own case: no keys, effects or explanations. Where just the number of dice that
show a face matters, a face is a digit of one integer, since both peers add integers fastest.
"""

ONE, SIX, HIT, FIVE, THREE = (8**place for place in range(5))
FUMBLE, FAILURE, PARTIAL, FULL, CRITICAL = range(5)
OUTCOMES = ("critical-failure", "failure", "partial", "full", "critical-success")

# Faces that a rule cannot tell apart are one outcome, with their weights added.
TEST_DIE = {ONE: 1, 0: 2, HIT: 2, SIX + HIT: 1}
GROUP_DIE = {ONE: 1, 0: 2, HIT: 1, FIVE + HIT: 1, SIX + FIVE + HIT: 1}
ATTACK_DIE = {ONE: 1, 0: 1, THREE: 1, HIT: 1, FIVE + HIT: 1, SIX + HIT: 1}
MADNESS_DIE = {0: 8, 1: 1, 2: 1}  # the highest counts: a 10, and above that a 1
OVERRIDES = (None, CRITICAL, FUMBLE)


def rung(counts: int) -> int:
    ones, sixes = counts & 7, counts >> 3 & 7
    found = CRITICAL if sixes > 1 else FULL if sixes else PARTIAL if counts >> 6 & 7 else FAILURE
    if ones > 1:
        return found - 1 if sixes and ones <= sixes + 1 else FUMBLE
    return found


def outcome(counts: int) -> str:
    return OUTCOMES[rung(counts)]


def points(counts: int) -> int:
    found = rung(counts)
    return 3 if found > PARTIAL else 0 if found < PARTIAL else 2 if counts >= FIVE else 1


def reading(dice: int, counts: int) -> tuple[int, int, int]:
    """The rung, the successes, and the dice that an enemy may use."""
    hits = counts >> 6 & 7
    spared = counts >> 12 if counts >> 9 & 7 > 1 and not counts >> 3 & 7 else 0
    return rung(counts), hits, dice - hits - spared


def exchange(read: tuple[int, int, int], madness: int = 0) -> tuple[str, int, int]:
    """A one-handed weapon, on a strong enemy with 1 armor. Each side deals 2 a die."""
    found, hits, misses = read
    found = OVERRIDES[madness] if madness else found
    dealt = 2 * max(hits, 1) - 2 if found >= PARTIAL else 0
    usable = 0 if found > PARTIAL else misses if found == PARTIAL else max(misses, 1)
    return OUTCOMES[found], dealt, 2 * min(usable, 3)


def action_points(rolled: int, save: int) -> tuple[bool, int, int, int, str]:
    """On a target with 1 Armor, 3 HP and 10 STR. A miss is rolled as 0."""
    if not rolled:
        return False, 3, 10, 0, "standing"
    hp, excess = max(4 - rolled, 0), max(rolled - 4, 0)
    critical = excess and save + 10 - excess <= 15
    return True, hp, 10 - excess, 0 if hp else 3, "critical" if critical else "standing"


def brighter_worlds(rolled: int, save: int) -> tuple[int, int, str, str]:
    """On a target with 1 Armor, 3 Grit and a d8 of STR."""
    if rolled <= 4:
        return 4 - rolled, 0, "d8", "standing"
    direct = rolled - 4
    fate = "incapacitated" if save < direct else "standing"
    return 0, direct, "d8" if save > direct else "d6", fate


def guard_and_control(rolled: int, save: int) -> tuple[int, int, int, str]:
    """On a target with 1 Armor, 3 Guard and 10 STR."""
    if rolled <= 4:
        return 4 - rolled, 10, 3 if rolled == 4 else 0, "standing"
    strength = 14 - rolled
    return 0, strength, 0, "standing" if save <= strength else "critical"
