"""Exact odds of any rule, found by running it on every branch of its dice."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from functools import lru_cache, partial
from math import comb, lcm
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from msgspec import Struct

from oddtable.dice.powers import fair_power
from oddtable.dice.sources import Dice, Faces
from oddtable.errors import Refusal

P = ParamSpec("P")
A = TypeVar("A", bound=Hashable)
T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)

BRANCH_BUDGET = 500_000
_PAIRS_IN_A_BRANCH = 10  # that a fold joins, in the time that a rule takes to run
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


def odds(rule: Callable[[Dice], T], *, memoise: bool = True) -> Odds[T]:
    """The distribution of a pure rule's results. Tests turn `memoise` off to check the steps."""
    return (_Shortcuts() if memoise else _EveryBranch()).walk(rule)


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


def forget() -> None:
    """Empty the caches, for benchmarks that want a cold start."""
    for cached in (_step_odds, _fold_odds, _tally_odds, _totals, _every_roll):
        cached.cache_clear()


class _EveryBranch(Dice):
    """Walks the tree of a rule's rolls depth first, one leaf for each run of the rule."""

    def __init__(self) -> None:
        self._path: list[Any] = []  # what each fork gives on this branch
        # Each fork's untried values, the weight of reaching it, and the denominator past it.
        self._forks: list[tuple[Iterator[tuple[Any, int]], int, int]] = []
        self._depth = self._branches = 0
        self._weight = self._total = 1

    def walk(self, rule: Callable[..., T], args: tuple[Any, ...] = ()) -> Odds[T]:
        found = {rule(self, *args): self._weight}
        total, path, forks = self._total, self._path, self._forks
        while forks:
            untried, before, denominator = forks[-1]
            self._total, scale = denominator, total // denominator
            for path[-1], weight in untried:
                self._depth, self._weight = 0, before * weight
                result = rule(self, *args)
                if forks[-1][0] is untried:
                    found[result] = found.get(result, 0) + self._weight * scale
                    continue
                # It forked again, and branches that roll other dice have other denominators.
                if (scale := lcm(total, self._total) // total) > 1:
                    found, total = {each: n * scale for each, n in found.items()}, total * scale
                found[result] = found.get(result, 0) + self._weight * (total // self._total)
                break
            else:
                del forks[-1], path[-1]
        return Odds(tuple(found.items()), total)

    # These run on every branch, so each follows the path itself and saves a call.
    def roll(self, count: int, sides: int) -> Faces:
        depth = self._depth
        self._depth = depth + 1
        if depth == len(self._path):
            self._fork(_every_roll(count, sides))
        faces: Faces = self._path[depth]
        return faces

    def _fork(self, fork: Odds[Any]) -> None:
        self._branches += len(fork.weights) - 1
        if self._branches > BRANCH_BUDGET:
            raise TooManyBranches
        charge(len(fork.weights))
        untried = iter(fork.weights)
        value, weight = next(untried)
        self._total *= fork.total
        self._forks.append((untried, self._weight, self._total))
        self._path.append(value)
        self._weight *= weight


class _Shortcuts(_EveryBranch):
    """Takes a rule at its word that its steps are pure, and makes each of them one fork."""

    def die(self, sides: int) -> int:
        depth = self._depth
        self._depth = depth + 1
        if depth == len(self._path):
            self._fork(_totals(1, sides))
        face: int = self._path[depth]
        return face

    def total(self, count: int, sides: int) -> int:
        depth = self._depth
        self._depth = depth + 1
        if depth == len(self._path):
            self._fork(_totals(count, sides))
        total: int = self._path[depth]
        return total

    def tally(self, count: int, bands: tuple[int, ...], read: Callable[..., T], *args: Any) -> T:
        depth = self._depth
        self._depth = depth + 1
        if depth == len(self._path):
            self._fork(_tally_odds(count, bands, read, args))
        result: T = self._path[depth]
        return result

    def step(self, rule: Callable[Concatenate[Dice, P], T], *args: P.args, **named: P.kwargs) -> T:
        depth = self._depth
        self._depth = depth + 1
        if depth == len(self._path):
            self._fork(_step_odds(rule, *args, **named))
        result: T = self._path[depth]
        return result

    def against(
        self, test: Callable[[U, A], T], target: A, rule: Callable[..., U], *args: Any
    ) -> T:
        depth = self._depth
        self._depth = depth + 1
        if depth == len(self._path):
            self._fork(_tested(_step_odds(rule, *args), test, target))
        result: T = self._path[depth]
        return result

    def fold(
        self, join: Callable[[T, T], T], rule: Callable[[Dice, A], T], items: tuple[A, ...]
    ) -> T:
        depth = self._depth
        self._depth = depth + 1
        if depth == len(self._path):
            self._fork(_fold_odds(join, rule, items))
        result: T = self._path[depth]
        return result


@lru_cache(maxsize=1024)
def _step_odds(rule: Callable[..., T], /, *args: Any, **named: Any) -> Odds[T]:
    return _Shortcuts().walk(partial(rule, **named) if named else rule, args)


def _tested(step: Odds[U], test: Callable[[U, A], T], target: A) -> Odds[T]:
    charge(len(step.weights) / _PAIRS_IN_A_BRANCH)
    found: dict[T, int] = {}
    for value, weight in step.weights:
        result = test(value, target)
        found[result] = found.get(result, 0) + weight
    return Odds(tuple(found.items()), step.total)


@lru_cache(maxsize=256)
def _fold_odds(join: Callable[[T, T], T], rule: Callable[..., T], items: Any) -> Odds[T]:
    so_far = _step_odds(rule, items[0])
    for item in items[1:]:
        another = _step_odds(rule, item)
        _afford(len(so_far.weights) * len(another.weights) / _PAIRS_IN_A_BRANCH)
        found: defaultdict[T, int] = defaultdict(int)
        for one, weight in so_far.weights:
            for other, times in another.weights:
                found[join(one, other)] += weight * times
        so_far = Odds(tuple(found.items()), so_far.total * another.total)
    return so_far


@lru_cache(maxsize=64)
def _every_roll(count: int, sides: int) -> Odds[Faces]:
    """Every sorted roll, weighted by the number of orders in which it can fall."""
    _afford(comb(count + sides - 1, count))
    rolls: list[tuple[Faces, int]] = [((), 1)]
    for size in range(1, count + 1):
        rolls = [
            ((*faces, face), orders * size // (faces.count(face) + 1))
            for faces, orders in rolls
            for face in range(faces[-1] if faces else 1, sides + 1)
        ]
    return Odds(tuple(rolls), sides**count)


@lru_cache(maxsize=64)
def _totals(count: int, sides: int) -> Odds[int]:
    _afford(count * sides / _PAIRS_IN_A_BRANCH)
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
    for counts, ways, left in tallies:
        given = partial(read, *counts)
        for n in range(left + 1):
            if weight := comb(left, n) * low**n * high ** (left - n):
                result = given(n, left - n)
                found[result] = found.get(result, 0) + ways * weight
    return Odds(tuple(found.items()), sum(bands) ** count)


_tally_odds = lru_cache(maxsize=256)(tally_odds)


def _afford(branches: float) -> None:
    if branches > BRANCH_BUDGET:
        raise TooManyBranches
    charge(branches)
