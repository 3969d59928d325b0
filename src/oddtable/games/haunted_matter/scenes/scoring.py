"""Scoring a group roll. Pure, so it also gives the exact odds and the quick roll."""

from collections.abc import Iterable
from operator import add
from typing import Annotated

from msgspec import Struct

from oddtable.dice.sources import Dice, Faces, GivenDice, Hand
from oddtable.engine.explanation import Line, count, n_dice, why
from oddtable.engine.parameters import Label
from oddtable.engine.quick import Ready
from oddtable.errors import BadInput
from oddtable.games.haunted_matter.pool import MOST_DICE
from oddtable.games.haunted_matter.result import Result, Roll
from oddtable.games.haunted_matter.words import OUTCOMES, Outcome
from oddtable.games.haunted_matter.world import HouseRules

POINTS = "group.points"
FATIGUE_FOR_A_STEP = 4
MOST_FATIGUE_EACH = 3
MOST_STEPS = 3
MOST_POOLS = 20


def points_of(result: Result, pool: Faces, raw: bool) -> int:
    """By the final grade; or, with `raw`, by the top die as it fell, whatever became of it."""
    if raw:
        return max(max(pool) - 3, 0)
    return _points(result.outcome, result.highest)


def _points(outcome: Outcome, highest: int) -> int:
    if outcome == "partial":
        return 2 if highest >= 5 else 1
    return 3 if outcome in ("full", "critical-success") else 0


def steps_for_sale(threshold: int, purses: Iterable[int]) -> int:
    """How far fatigue can lower a threshold. A purse is what one roller has room for."""
    spare = [min(each, MOST_FATIGUE_EACH) for each in purses]
    above_the_floor = threshold - (2 * len(spare) - 4)
    return max(min(MOST_STEPS, above_the_floor, sum(spare) // FATIGUE_FOR_A_STEP), 0)


class Share(Struct, frozen=True):
    """One pool of a group roll, and what its result is worth."""

    roll: Roll
    raw: bool = False
    extras: tuple[tuple[Outcome, int], ...] = ()  # points besides, by outcome

    def worth(self, result: Result, pool: Faces) -> int:
        return points_of(result, pool, self.raw) + self.extra(result.outcome)

    def extra(self, outcome: Outcome) -> int:
        return dict(self.extras).get(outcome, 0)


class Pools(Struct, frozen=True):
    """Several people's dice, read as the sum of their points."""

    shares: tuple[Share, ...]

    @property
    def hands(self) -> tuple[Hand, ...]:
        return tuple(hand for each in self.shares for hand in each.roll.hands)

    def read(self, dice: Dice) -> int:
        return dice.fold(add, _worth, self.shares) if self.shares else 0


def _worth(dice: Dice, share: Share) -> int:
    roll = share.roll
    if not share.raw:
        outcome, highest = roll.glance(dice)
        return _points(outcome, highest) + share.extra(outcome)
    pool = dice.roll(1, 6) + dice.roll(roll.dice - 1, 6)
    return share.worth(roll.read(dice, GivenDice(pool)), pool)


def group(
    house_rules: HouseRules,
    pools: Annotated[str, Label("pools", hint="each character's dice, such as 1,2,3")],
) -> Ready[int]:
    """A group roll, and the points that it scores."""
    shares = tuple(Share(Roll(size), house_rules.group_raw_dice) for size in _sizes(pools))

    def explain(faces: Faces, points: int) -> list[Line]:
        fallen, lines = GivenDice(faces), []
        for share in shares:
            own = fallen.roll(share.roll.dice, 6)
            result = share.roll.read(GivenDice(own))
            read = f"the top die is {max(own)}" if share.raw else OUTCOMES[result.outcome]
            shown = f"{n_dice(len(own))}, {' '.join(map(str, own))}"
            worth = count(share.worth(result, own), "point")
            lines.append(why(f"{shown}: {read}, for {worth}", POINTS))
        usual = f"The usual threshold is {2 * len(shares) - 1}."
        return [*lines, Line(f"{count(points, 'point')}. {usual}", ("group.threshold",))]

    return Ready(Pools(shares), lambda points: {"points": points}, explain)


def _sizes(pools: str) -> list[int]:
    words = [word.strip() for word in pools.split(",")]
    for word in words:
        if word not in map(str, range(1, MOST_DICE + 1)):
            raise BadInput(f"pools: each must be a number from 1 to {MOST_DICE}, not {word!r}.")
    if len(words) > MOST_POOLS:
        raise BadInput(f"pools: there may be {MOST_POOLS} at most.")
    return [int(word) for word in words]
