"""Distributions with integer weights, those of plain dice, and the budget for finding them."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import Generic, TypeVar

from msgspec import Struct

from oddtable.dice.powers import fair_power
from oddtable.dice.sources import Faces
from oddtable.errors import Refusal

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)
V = TypeVar("V", bound=Hashable)

BRANCH_BUDGET = 500_000
PAIRS_IN_A_BRANCH = 10  # that a fold joins, in the time that a rule takes to run
_branches_left: ContextVar[float | None] = ContextVar("branches_left", default=None)


class TooManyBranches(Refusal):
    def __init__(self) -> None:
        super().__init__("Exact odds for this roll would take too long. It can still be rolled.")


class Odds(Struct, Generic[T], frozen=True):
    """Each possible result with an integer weight, out of `total`."""

    weights: tuple[tuple[T, int], ...]
    total: int

    def __iter__(self) -> Iterator[tuple[T, Fraction]]:
        return ((result, Fraction(weight, self.total)) for result, weight in self.weights)

    def map(self, read: Callable[[T], U]) -> "Odds[U]":
        merged: dict[U, int] = {}
        for result, weight in self.weights:
            value = read(result)
            merged[value] = merged.get(value, 0) + weight
        return Odds(tuple(merged.items()), self.total)

    def join(self, other: "Odds[U]", read: Callable[[T, U], V]) -> "Odds[V]":
        """With another roll, which does not depend on this one."""
        afford(len(self.weights) * len(other.weights) / PAIRS_IN_A_BRANCH)
        merged: dict[V, int] = {}
        for first, weight in self.weights:
            for second, times in other.weights:
                value = read(first, second)
                merged[value] = merged.get(value, 0) + weight * times
        return Odds(tuple(merged.items()), self.total * other.total)

    def chance(self, wanted: Callable[[T], bool]) -> Fraction:
        return Fraction(
            sum(weight for result, weight in self.weights if wanted(result)), self.total
        )


@contextmanager
def allowance(branches: int) -> Iterator[None]:
    """One budget for all the odds worked out inside, however many rolls and steps they take."""
    token = _branches_left.set(branches)
    try:
        yield
    finally:
        _branches_left.reset(token)


def charge(branches: float) -> None:
    """Pay for work from the allowance, if there is one."""
    if (left := _branches_left.get()) is not None:
        if branches > left:
            raise TooManyBranches
        _branches_left.set(left - branches)


@lru_cache(maxsize=64)
def every_roll(count: int, sides: int) -> Odds[Faces]:
    """Every sorted roll, weighted by the number of orders in which it can fall."""
    afford(comb(count + sides - 1, count))
    rolls: list[tuple[Faces, int]] = [((), 1)]
    for size in range(1, count + 1):
        rolls = [
            ((*faces, face), orders * size // (faces.count(face) + 1))
            for faces, orders in rolls
            for face in range(faces[-1] if faces else 1, sides + 1)
        ]
    return Odds(tuple(rolls), sides**count)


@lru_cache(maxsize=64)
def totals(count: int, sides: int) -> Odds[int]:
    afford(count * sides / PAIRS_IN_A_BRANCH)
    row = [1] * sides if count == 1 else fair_power(count, sides)
    return Odds(tuple(enumerate(row, count)), sides**count)


def highest_odds(sides: tuple[int, ...]) -> Odds[int]:
    """The odds of `Dice.highest`, from the ways in which no die is over each face."""
    weights, under = [], 0
    for face in range(1, max(sides) + 1):
        ways = 1
        for each in sides:
            ways *= face if face < each else each
        weights.append((face, ways - under))
        under = ways
    return Odds(tuple(weights), under)


def ends_odds(count: int, tops: Faces, read: Callable[[int, int, int], T]) -> Odds[T]:
    """The odds of `Dice.ends`."""
    charge(count * (count + len(tops)))
    sides, middle = tops[-1], tops[1:-1]
    found = {read(count, 1, 0): 1}
    for ones in range(count):
        rest, places, under = count - ones, comb(count, ones), 0
        for top in middle:
            ways, result = places * (top - 1) ** rest, read(ones, top, 0)
            found[result] = found.get(result, 0) + ways - under
            under = ways
        for best in range(1, rest + 1):
            ways, result = comb(rest, best) * (sides - 2) ** (rest - best), read(ones, sides, best)
            found[result] = found.get(result, 0) + places * ways
    return Odds(tuple(found.items()), sides**count)


def tally_odds(count: int, sides: int, read: Callable[..., T]) -> Odds[T]:
    """The odds of `read(ones, twos, ...)`, which is told how many dice show each face."""
    afford(comb(count + sides - 1, count))
    # A roll is a tally of the low faces and one of the high, and there are far fewer of those.
    lows = _tallies(count, sides // 2)
    highs: list[list[tuple[Faces, int]]] = [[] for _ in range(count + 1)]
    for high, left, ways in _tallies(count, sides - sides // 2) if sides % 2 else lows:
        highs[count - left].append((high, ways // comb(count, left)))
    found: dict[T, int] = {}
    for low, left, ways in lows:
        for high, times in highs[left]:
            result = read(*low + high)
            found[result] = found.get(result, 0) + ways * times
    return Odds(tuple(found.items()), sides**count)


def _tallies(count: int, faces: int) -> list[tuple[Faces, int, int]]:
    """How many dice may show each of a few faces, how many that leaves, and in how many ways."""
    tallies: list[tuple[Faces, int, int]] = [((), count, 1)]
    for _ in range(faces):
        tallies = [
            ((*counts, n), left - n, ways * comb(left, n))
            for counts, left, ways in tallies
            for n in range(left + 1)
        ]
    return tallies


def afford(branches: float) -> None:
    if branches > BRANCH_BUDGET:
        raise TooManyBranches
    charge(branches)
