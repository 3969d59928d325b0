"""Exact odds of any rule, found by running it on every branch of its dice."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from math import lcm
from typing import Any, Concatenate, ParamSpec, TypeVar

from oddtable.dice.counting import (
    BRANCH_BUDGET,
    PAIRS_IN_A_BRANCH,
    Odds,
    TooManyBranches,
    afford,
    allowance,
    charge,
    every_roll,
    tally_odds,
    totals,
)
from oddtable.dice.sources import Dice, Faces

__all__ = ["Odds", "TooManyBranches", "allowance", "charge", "forget", "odds", "tally_odds"]

P = ParamSpec("P")
A = TypeVar("A", bound=Hashable)
T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)


def odds(rule: Callable[[Dice], T], *, memoise: bool = True) -> Odds[T]:
    """The distribution of a pure rule's results. Tests turn `memoise` off to check the steps."""
    return (_Shortcuts() if memoise else _EveryBranch()).walk(rule)


def forget() -> None:
    """Empty the caches, for benchmarks that want a cold start."""
    for cached in (_step_odds, _fold_odds, _tally_odds, totals, every_roll):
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
            self._fork(every_roll(count, sides))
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
            self._fork(totals(1, sides))
        face: int = self._path[depth]
        return face

    def total(self, count: int, sides: int) -> int:
        depth = self._depth
        self._depth = depth + 1
        if depth == len(self._path):
            self._fork(totals(count, sides))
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
            whole: Any = (_by_name, rule, args, tuple(named.items())) if named else (rule, *args)
            self._fork(_step_odds(*whole))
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
def _step_odds(rule: Callable[..., T], *args: Any) -> Odds[T]:
    return _Shortcuts().walk(rule, args)


def _by_name(dice: Dice, rule: Callable[..., T], args: Any, named: Any) -> T:
    return rule(dice, *args, **dict(named))


def _tested(step: Odds[U], test: Callable[[U, A], T], target: A) -> Odds[T]:
    charge(len(step.weights) / PAIRS_IN_A_BRANCH)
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
        afford(len(so_far.weights) * len(another.weights) / PAIRS_IN_A_BRANCH)
        found: defaultdict[T, int] = defaultdict(int)
        for one, weight in so_far.weights:
            for other, times in another.weights:
                found[join(one, other)] += weight * times
        so_far = Odds(tuple(found.items()), so_far.total * another.total)
    return so_far


_tally_odds = lru_cache(maxsize=256)(tally_odds)
