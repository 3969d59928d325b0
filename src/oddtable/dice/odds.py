"""Exact odds of any rule, found by running it on every branch of its dice."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, lcm, prod
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from oddtable.dice.sources import Dice, Faces
from oddtable.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)

BRANCH_BUDGET = 500_000
_branches_left: ContextVar[float | None] = ContextVar("branches_left", default=None)


class TooManyBranches(Refusal):
    def __init__(self) -> None:
        super().__init__("Exact odds for this roll would take too long. It can still be rolled.")


@dataclass(frozen=True)
class Odds(Generic[T]):
    """Each possible result with an integer weight, out of `total`."""

    weights: tuple[tuple[T, int], ...]
    total: int

    def __iter__(self) -> Iterator[tuple[T, Fraction]]:
        return ((result, Fraction(weight, self.total)) for result, weight in self.weights)

    def map(self, read: Callable[[T], U]) -> "Odds[U]":
        merged: defaultdict[U, int] = defaultdict(int)
        for result, weight in self.weights:
            merged[read(result)] += weight
        return Odds(tuple(merged.items()), self.total)

    def chance(self, wanted: Callable[[T], bool]) -> Fraction:
        return Fraction(
            sum(weight for result, weight in self.weights if wanted(result)), self.total
        )


def odds(rule: Callable[[Dice], T], *, memoise: bool = True) -> Odds[T]:
    """The distribution of a pure rule's results. Tests turn `memoise` off to check the steps."""
    dice = _EveryBranch(memoise)
    # Branches that roll different dice have different denominators.
    found: defaultdict[tuple[T, int], int] = defaultdict(int)
    for _ in range(BRANCH_BUDGET):
        charge(1)
        result = rule(dice)
        found[result, dice.total] += dice.weight
        if not dice.next_branch():
            break
    else:
        raise TooManyBranches
    total = lcm(*{denominator for _, denominator in found})
    merged: defaultdict[T, int] = defaultdict(int)
    for (result, denominator), weight in found.items():
        merged[result] += weight * (total // denominator)
    return Odds(tuple(merged.items()), total)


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
    _step_odds.cache_clear()
    _multisets.cache_clear()


class _EveryBranch(Dice):
    """Walks the tree of a rule's rolls depth first, one leaf for each run of the rule."""

    def __init__(self, memoise: bool) -> None:
        self._memoise = memoise
        self._forks: list[Odds[Any]] = []
        self._taken: list[int] = []
        self._depth = 0
        self.weight = self.total = 1

    def roll(self, count: int, sides: int) -> Faces:
        if self._depth == len(self._forks):
            self._fork(_multisets(count, sides))
        faces: Faces = self._follow()
        return faces

    def step(self, rule: Callable[Concatenate[Dice, P], T], *args: P.args, **named: P.kwargs) -> T:
        if not self._memoise:
            return rule(self, *args, **named)
        if self._depth == len(self._forks):
            self._fork(_step_odds(rule, args, tuple(named.items())))
        result: T = self._follow()
        return result

    def next_branch(self) -> bool:
        self._depth, self.weight, self.total = 0, 1, 1
        while self._forks:
            self._taken[-1] += 1
            if self._taken[-1] < len(self._forks[-1].weights):
                return True
            self._forks.pop()
            self._taken.pop()
        return False

    def _fork(self, fork: Odds[Any]) -> None:
        self._forks.append(fork)
        self._taken.append(0)

    def _follow(self) -> Any:
        fork = self._forks[self._depth]
        value, weight = fork.weights[self._taken[self._depth]]
        self._depth += 1
        self.weight *= weight
        self.total *= fork.total
        return value


@lru_cache(maxsize=1024)
def _step_odds(rule: Callable[..., T], args: Any, named: Any) -> Odds[T]:
    return odds(lambda dice: rule(dice, *args, **dict(named)))


@lru_cache(maxsize=64)
def _multisets(count: int, sides: int) -> Odds[Faces]:
    """Every sorted roll, weighted by the number of orders in which it can fall."""
    if (rolls := comb(count + sides - 1, count)) > BRANCH_BUDGET:
        raise TooManyBranches
    charge(rolls)
    orders = factorial(count)
    return Odds(
        tuple(
            (faces, orders // prod(map(factorial, Counter(faces).values())))
            for faces in combinations_with_replacement(range(1, sides + 1), count)
        ),
        sides**count,
    )
