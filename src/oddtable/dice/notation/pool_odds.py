"""The exact odds of alike dice with modifiers.

Only keeping makes dice depend on each other. So the modifiers are cut into stages at each keep,
and within a stage one die is worked out, along with the dice that it sets off.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache, partial, reduce
from typing import Generic, TypeVar

from oddtable.dice.notation.keeping import Bag, pour, pour_but_sum, ranks_kept, sum_of_ranks
from oddtable.dice.notation.tree import Clamp, Count, Die, Explode, Keep, Pool, Reroll
from oddtable.dice.notation.weights import Weights, Work, certain, even

T = TypeVar("T", bound=Hashable)
Stage = Sequence[Explode | Reroll | Clamp | Count]


def addend(pool: Pool, work: Work) -> tuple[Weights[int], int]:
    """A distribution, and how many of it add up to the pool."""
    if not pool.count:
        return certain(0), 0
    stages: list[list[Explode | Reroll | Clamp | Count]] = [[]]
    keeps: list[Keep] = []
    for modifier in pool.modifiers:
        if isinstance(modifier, Keep):
            keeps.append(modifier)
            stages.append([])
        else:
            stages[-1].append(modifier)
    sums, fresh = _sums(work, pool.die), even(pool.die.faces)
    if not keeps:
        return sums.through(fresh, stages[0]), pool.count
    worth = cache(partial(sums.through_value, stage=stages[-1]))
    adds_dice = any(isinstance(each, Explode) and not each.compounds for each in stages[0])
    if not adds_dice and not any(stages[1:-1]):
        die, ranks = sums.through(fresh, stages[0]), ranks_kept(pool.count, keeps)
        return sum_of_ranks(work, die, pool.count, ranks, worth), 1
    if len(keeps) == 1 and keeps[0].drops and not stages[-1]:
        join = partial(pour_but_sum, work, drop=keeps[0])
        one = _Gather[Bag](work, pool.die, (0,), lambda v: (0, v), join).through(fresh, stages[0])
        # Starting from nothing settles a lone die too, where none is to be dropped.
        empty: Weights[Bag] = certain((0,))
        return work.map(reduce(join, [one] * pool.count, empty), lambda bag: bag[0]), 1
    bags = _kept_bags(work, pool, stages[:-1], keeps)
    if not stages[-1]:
        return work.map(bags, sum), 1
    return sums.of_bags(bags, worth), 1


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
        """Builds the chain backwards from its last die, which may not explode."""

        def parts(die: Weights[int]) -> list[Weights[T]]:
            return [self.through(part, later) for part in self.work.split(die, explode.match)]

        fresh = even(self.die.faces)
        chain = self.through(fresh, later)
        for hit, missed in [parts(fresh)] * (explode.times - 1) + [parts(values)]:
            chain = self.work.either([(missed, 1, 1), (self.join(hit, chain), 1, 1)])
        return chain

    def of_bags(self, bags: Weights[Bag], each: Callable[[int], Weights[T]]) -> Weights[T]:
        return self.work.either(
            (reduce(self.join, map(each, bag), certain(self.nothing)), weight, bags.total)
            for bag, weight in bags.of.items()
        )
