"""Times one case from cold, on each library in turn, and checks that they agree."""

import gc
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from statistics import median
from time import process_time
from typing import Any, NamedTuple

import icepool.math
from icepool.evaluator.multiset_evaluator_base import MultisetEvaluatorBase

from benchmarks.exact_odds import with_dyce, with_icepool
from benchmarks.exact_odds.cases import Case
from oddtable.analysis.asking import one_roll
from oddtable.dice.notation import Notation, exact_odds
from oddtable.dice.odds import Odds

TURNS, MOST_RUNS_A_TURN, SECONDS_A_TURN = 9, 15, 0.1


class Times(NamedTuple):
    """In seconds. The peers are handed code, so reading the words is timed apart."""

    reading: float
    ours: float
    icepool: float
    dyce: float

    @property
    def peer(self) -> float:
        return min(self.icepool, self.dyce)


def measure(case: Case) -> Times:
    words = case.words.split()
    peers = [getattr(module, case.function) for module in (with_icepool, with_dyce)]
    expected = _fractions(_plain(_ours(one_roll(words))))
    for peer in peers:
        if _fractions(peer(*case.arguments)) != expected:
            raise SystemExit(f"{case.name}: {peer.__module__} gives other odds.")

    caches = _caches()
    reading, ours, *theirs = runs = [], [], [], []

    def cold(times: list[float], work: Callable[..., Any], *arguments: Any) -> Any:
        for empty in caches:
            empty()
        gc.disable()  # or one library would pay for another's garbage
        start = process_time()
        result = work(*arguments)
        times.append(process_time() - start)
        gc.enable()
        return result

    # Short turns, so that a change in the machine's load falls on all three alike.
    for _ in range(TURNS):
        # A roll remembers things too, so each is used once.
        for roll in [cold(reading, one_roll, words) for _ in range(MOST_RUNS_A_TURN)]:
            cold(ours, _ours, roll)
        for times, peer in zip(theirs, peers, strict=True):
            end = process_time() + SECONDS_A_TURN
            for _ in range(MOST_RUNS_A_TURN):
                cold(times, peer, *case.arguments)
                if process_time() > end:
                    break
    return Times(*map(median, runs))


def _ours(roll: Any) -> Odds[Any]:
    return exact_odds(roll) if isinstance(roll, Notation) else roll.odds()


def _caches() -> list[Callable[[], None]]:
    """What empties each cache. They are searched for, so that a new one cannot be missed."""
    memoised = type(cache(int))
    found = [icepool.math.comb_row_cache.clear]
    for each in gc.get_objects():
        if type(each) is memoised and each.__module__.startswith(("oddtable", "icepool", "dyce")):
            found.append(each.cache_clear)
        elif MultisetEvaluatorBase in type(each).__mro__:
            found.append(getattr(each, "_cache", {}).clear)
    return found


def _plain(odds: Odds[Any]) -> dict[Any, int]:
    """A quick roll's results without the names of their fields."""

    def values(result: Any) -> Any:
        if isinstance(result, int):
            return result
        return tuple(value for _, value in result) if result[1:] else result[0][1]

    return dict(odds.map(values).weights)


def _fractions(weights: Mapping[Any, int]) -> dict[Any, Fraction]:
    total = sum(weights.values())
    return {result: Fraction(weight, total) for result, weight in weights.items() if weight}
