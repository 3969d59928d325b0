"""Distributions with integer weights, those of plain dice, and the budget for finding them."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from functools import lru_cache, partial
from math import comb
from typing import Any, Generic, TypeVar

from msgspec import Struct

from oddtable.dice.powers import fair_power
from oddtable.dice.sources import Faces
from oddtable.errors import Refusal

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)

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


def tally_odds(
    count: int, bands: tuple[int, ...], read: Callable[..., T], args: tuple[Any, ...] = ()
) -> Odds[T]:
    """The odds of `Dice.tally`."""
    *first, low, high = bands
    tallies = [(args, 1, count)]
    for faces in first:
        shorter, tallies = tallies, []
        for counts, ways, left in shorter:
            for n in range(left + 1 if faces else 1):
                tallies.append(((*counts, n), ways * comb(left, n) * faces**n, left - n))
    charge(len(tallies))
    found: dict[T, int] = {}
    splits: dict[int, list[tuple[int, int, int]]] = {}  # of those left, between the last two bands
    for counts, ways, left in tallies:
        if left not in splits:
            splits[left] = []
            for n in range(left + 1):
                if weight := comb(left, n) * low**n * high ** (left - n):
                    splits[left].append((n, left - n, weight))
        given = partial(read, *counts)
        for lower, higher, weight in splits[left]:
            result = given(lower, higher)
            found[result] = found.get(result, 0) + ways * weight
    return Odds(tuple(found.items()), sum(bands) ** count)


def afford(branches: float) -> None:
    if branches > BRANCH_BUDGET:
        raise TooManyBranches
    charge(branches)
