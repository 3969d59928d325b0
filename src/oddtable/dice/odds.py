"""Exact odds of any rule, found by running it on every branch of its dice."""

from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from math import lcm
from typing import Any, TypeVar, TypeVarTuple

from oddtable.dice.counting import (
    BRANCH_BUDGET,
    PAIRS_IN_A_BRANCH,
    Odds,
    TooManyBranches,
    allowance,
    charge,
    ends_odds,
    every_roll,
    highest_odds,
    totals,
)
from oddtable.dice.sources import Dice, Faces

__all__ = ["Odds", "TooManyBranches", "allowance", "charge", "forget", "odds"]

Args = TypeVarTuple("Args")
A = TypeVar("A", bound=Hashable)
T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)


def odds(rule: Callable[[Dice], T], *, memoise: bool = True) -> Odds[T]:
    """The distribution of a pure rule's results. Tests turn `memoise` off to check the steps."""
    return (_Shortcuts() if memoise else _EveryBranch()).walk(rule)


def forget() -> None:
    """Empty the caches, for benchmarks that want a cold start."""
    for cached in (_step_odds, _fold_odds, totals, every_roll):
        cached.cache_clear()


class _EveryBranch(Dice):
    """Walks the tree of a rule's rolls depth first, one leaf for each run of the rule."""

    def __init__(self) -> None:
        self._path: list[tuple[Any, int]] = []  # each fork's value on this branch, and its weight
        self._ahead: Iterator[tuple[Any, int]] = iter(())  # what this run has yet to pass of it
        # Each fork's untried values, the weight of reaching it, and the denominator past it.
        self._forks: list[tuple[Iterator[tuple[Any, int]], int, int]] = []
        self._branches = 0
        self._weight = self._total = 1

    def walk(self, rule: Callable[..., T], args: tuple[Any, ...] = ()) -> Odds[T]:
        found = {rule(self, *args): self._weight}
        total, path, forks = self._total, self._path, self._forks
        while forks:
            untried, before, denominator = forks[-1]
            self._total, scale = denominator, total // denominator
            for branch in untried:
                path[-1] = branch
                self._ahead, self._weight = iter(path), before * branch[1]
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

    # This runs on every branch, as do its kin below: follow the path, and fork where it ends.
    def roll(self, count: int, sides: int) -> Faces:
        return (next(self._ahead, None) or self._fork(every_roll(count, sides)))[0]

    def _fork(self, fork: Odds[T]) -> tuple[T, int]:
        self._branches += len(fork.weights) - 1
        if self._branches > BRANCH_BUDGET:
            raise TooManyBranches
        charge(len(fork.weights))
        untried = iter(fork.weights)
        branch = next(untried)
        self._total *= fork.total
        self._forks.append((untried, self._weight, self._total))
        self._path.append(branch)
        self._weight *= branch[1]
        return branch


class _Shortcuts(_EveryBranch):
    """Takes a rule at its word that its steps are pure, and makes each of them one fork."""

    def die(self, sides: int) -> int:
        return (next(self._ahead, None) or self._fork(totals(1, sides)))[0]

    def total(self, count: int, sides: int) -> int:
        return (next(self._ahead, None) or self._fork(totals(count, sides)))[0]

    def highest(self, sides: tuple[int, ...]) -> int:
        return (next(self._ahead, None) or self._fork(highest_odds(sides)))[0]

    def ends(self, count: int, tops: Faces, read: Callable[[int, int, int], T]) -> T:
        result: T = (next(self._ahead, None) or self._fork(ends_odds(count, tops, read)))[0]
        return result

    def step(self, rule: Callable[[Dice, *Args], T], *args: *Args) -> T:
        result: T = (next(self._ahead, None) or self._fork(_step_odds(rule, *args)))[0]
        return result

    def against(
        self, test: Callable[[U, A], T], target: A, rule: Callable[..., U], *args: Any
    ) -> T:
        result: T = (next(self._ahead, None) or self._fork(_tested(test, target, rule, args)))[0]
        return result

    def fold(
        self, join: Callable[[T, T], T], rule: Callable[[Dice, A], T], items: tuple[A, ...]
    ) -> T:
        result: T = (next(self._ahead, None) or self._fork(_fold_odds(join, rule, items)))[0]
        return result


@lru_cache(maxsize=1024)
def _step_odds(rule: Callable[..., T], *args: Any) -> Odds[T]:
    return _Shortcuts().walk(rule, args)


def _tested(test: Callable[[U, A], T], target: A, rule: Callable[..., U], args: Any) -> Odds[T]:
    step = _step_odds(rule, *args)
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
        so_far = so_far.join(_step_odds(rule, item), join)
    return so_far
