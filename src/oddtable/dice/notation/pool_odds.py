"""The exact odds of alike dice with modifiers.

Only keeping makes dice depend on each other. So the modifiers are cut into stages at each keep,
and within a stage one die is worked out, along with the dice that it sets off.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache, partial, reduce
from typing import Generic, TypeVar

from oddtable.dice.notation.adding import exploding
from oddtable.dice.notation.keeping import (
    Bag,
    pour,
    pour_but_sum,
    ranks_kept,
    sum_of_ranks,
    worth_of_ranks,
)
from oddtable.dice.notation.tree import Clamp, Count, Die, Explode, Keep, Match, Pool, Reroll
from oddtable.dice.notation.weights import Weights, Work, certain, even

T = TypeVar("T", bound=Hashable)
Stage = Sequence[Explode | Reroll | Clamp | Count]
_MOST_BY_RUNNING_SUMS = 20  # exploding dice; for more, the recurrence is less work


def addend(pool: Pool, work: Work) -> tuple[Weights[int], int]:
    """A distribution, and how many of it add up to the pool."""
    if not pool.count:
        return certain(0), 0
    fresh = even(pool.die.faces)
    if not pool.modifiers:
        return fresh, pool.count
    only = None if pool.modifiers[1:] else pool.modifiers[0]
    if isinstance(only, Keep):
        return sum_of_ranks(work, fresh, pool.count, ranks_kept(pool.count, [only])), 1
    if isinstance(only, Explode):
        usual = only.match == Match("=", pool.die.sides) and not pool.die.fate
        if usual and pool.count <= _MOST_BY_RUNNING_SUMS:
            return exploding(work, pool.count, pool.die.sides, only.times), 1
    return _by_stages(pool, fresh, work)


def _by_stages(pool: Pool, fresh: Weights[int], work: Work) -> tuple[Weights[int], int]:
    stages: list[list[Explode | Reroll | Clamp | Count]] = [[]]
    keeps: list[Keep] = []
    for modifier in pool.modifiers:
        if isinstance(modifier, Keep):
            keeps.append(modifier)
            stages.append([])
        else:
            stages[-1].append(modifier)
    adds_dice = any(isinstance(each, Explode) and not each.compounds for each in stages[0])
    if not (keeps and adds_dice) and not any(stages[1:-1]):
        die = _sums(work, pool.die).through(fresh, stages[0]) if stages[0] else fresh
        if not keeps:
            return die, pool.count
        ranks = ranks_kept(pool.count, keeps)
        if not stages[-1]:
            return sum_of_ranks(work, die, pool.count, ranks), 1
        return worth_of_ranks(work, die, pool.count, ranks, _worth(work, pool, stages[-1])), 1
    if len(keeps) == 1 and keeps[0].drops and not stages[-1]:
        join = partial(pour_but_sum, work, drop=keeps[0])
        one = _Gather[Bag](work, pool.die, (0,), lambda v: (0, v), join).through(fresh, stages[0])
        # Starting from nothing settles a lone die too, where none is to be dropped.
        empty: Weights[Bag] = certain((0,))
        return work.map(reduce(join, [one] * pool.count, empty), lambda bag: bag[0]), 1
    bags = _kept_bags(work, pool, stages[:-1], keeps)
    if not stages[-1]:
        return work.map(bags, sum), 1
    return _sums(work, pool.die).of_bags(bags, _worth(work, pool, stages[-1])), 1


def _worth(work: Work, pool: Pool, stage: Stage) -> Callable[[int], Weights[int]]:
    """What a kept die comes to, by its value."""
    return cache(partial(_sums(work, pool.die).through_value, stage=stage))


def _kept_bags(work: Work, pool: Pool, stages: Sequence[Stage], keeps: list[Keep]) -> Weights[Bag]:
    """Where the number of dice varies, or they change between keeps, follow the sorted values."""
    bags: Weights[Bag] = certain(())
    for place, (stage, keep) in enumerate(zip(stages, keeps, strict=True)):
        gather = _Gather[Bag](work, pool.die, (), _alone, partial(pour, work, next_keep=keep))
        if place == 0:
            one = gather.through(even(pool.die.faces), stage)
            bags = reduce(gather.join, [one] * pool.count)
        else:
            bags = gather.of_bags(bags, cache(partial(gather.through_value, stage=stage)))
        bags = work.map(bags, partial(_kept, keep))
    return bags


def _echo(again: Weights[T]) -> dict[int, int] | None:
    """One less the part of a die that explodes, if that always adds to a sum."""
    added: dict[int, int] = {
        value: -n for value, n in again.of.items() if isinstance(value, int) and value > 0
    }
    return {0: again.total, **added} if len(added) == len(again.of) else None


def _alone(value: int) -> Bag:
    return (value,)


def _kept(keep: Keep, bag: Bag) -> Bag:
    return bag[keep.kept(len(bag))]


def _sums(work: Work, die: Die) -> "_Gather[int]":
    return _Gather(work, die, 0, int, work.add)


@dataclass(frozen=True)
class _Gather(Generic[T]):
    """Follows dice through a stage, and gathers them into a sum or into a bag."""

    work: Work
    die: Die
    nothing: T
    single: Callable[[int], T]
    join: Callable[[Weights[T], Weights[T]], Weights[T]]

    def through(self, values: Weights[int], stage: Stage) -> Weights[T]:
        work = self.work
        for place, modifier in enumerate(stage, 1):
            match modifier:
                case Clamp() | Count():
                    values = work.map(values, modifier)
                case Reroll():
                    hit, missed = work.split(values, modifier.match)
                    again = even(modifier.allowed(self.die))
                    values = work.either([(missed, 1, 1), (again, hit.mass, hit.total)])
                case Explode(compounds=True):
                    values = _sums(work, self.die).explode(values, modifier, ())
                case Explode():
                    return self.explode(values, modifier, stage[place:])
        return work.map(values, self.single)

    def through_value(self, value: int, stage: Stage) -> Weights[T]:
        return self.through(certain(value), stage)

    def explode(self, values: Weights[int], explode: Explode, later: Stage) -> Weights[T]:
        """A case for each length of the chain, whose last die may not explode."""

        def parts(die: Weights[int]) -> list[Weights[T]]:
            return [self.through(part, later) for part in self.work.split(die, explode.match)]

        fresh = even(self.die.faces)
        (again, ends), (chain, missed) = parts(fresh), parts(values)
        cases = [missed]
        for _ in range(explode.times - 1):
            cases.append(self.join(chain, ends))
            chain = self.join(chain, again)
        cases.append(self.join(chain, self.through(fresh, later)))
        found = self.work.either((case, 1, 1) for case in cases)
        if not explode.once:
            found.echo = _echo(again)
        return found

    def of_bags(self, bags: Weights[Bag], each: Callable[[int], Weights[T]]) -> Weights[T]:
        return self.work.either(
            (reduce(self.join, map(each, bag), certain(self.nothing)), weight, bags.total)
            for bag, weight in bags.of.items()
        )
