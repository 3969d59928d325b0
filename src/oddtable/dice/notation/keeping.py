"""The odds of keeping some values and dropping the others."""

from collections.abc import Callable, Sequence
from functools import reduce
from math import comb, prod

from oddtable.dice.notation.tree import Keep
from oddtable.dice.notation.weights import Weights, Work, certain

Bag = tuple[int, ...]  # values, from the lowest up


def ranks_kept(count: int, keeps: Sequence[Keep]) -> range:
    """Places among so many values, where the lowest is 0."""
    return reduce(lambda ranks, keep: ranks[keep.kept(len(ranks))], keeps, range(count))


def sum_of_ranks(
    work: Work, die: Weights[int], count: int, ranks: range, worth: Callable[[int], Weights[int]]
) -> Weights[int]:
    """The worth of the dice at these ranks, among alike dice.

    Goes through the values from the nearer end, deciding how many dice show each. All that it must
    remember is how many are placed, and once the kept ranks are filled the rest is one weight.
    """
    if not ranks:
        return certain(0)
    from_top = count - ranks.start < ranks.stop
    first, last = (
        (count - ranks.stop, count - ranks.start) if from_top else (ranks.start, ranks.stop)
    )
    placed, finished, beyond = {0: certain(0)}, [], die.total
    for value in sorted(die.of, reverse=from_top):
        weight, one = die.of[value], worth(value)
        beyond -= weight
        worths = [certain(0), one]
        while len(worths) <= len(ranks):
            worths.append(work.add(worths[-1], one))
        reached: dict[int, list[tuple[Weights[int], int, int]]] = {}
        for done, so_far in placed.items():
            left, start = count - done, max(done, first)
            work.spend((last - done) * (5 + (die.bits * count) ** 2 / 90_000), die.bits * count)
            filling = (weight + beyond) ** left
            for now in range(done, last):
                ways = comb(left, now - done) * weight ** (now - done)
                filling -= ways * beyond ** (count - now)
                if beyond:
                    more = work.add(so_far, worths[now - start]) if now > start else so_far
                    reached.setdefault(now, []).append((more, ways, 1))
            finished.append((work.add(so_far, worths[last - start]), filling, die.total**count))
        placed = {now: work.either(ways) for now, ways in reached.items()}
    return work.either(finished)


def extreme(work: Work, members: Sequence[Weights[int]], *, highest: bool) -> Weights[int]:
    """The highest or lowest of unlike totals, from the chance that none goes past each value."""
    values = sorted({value for each in members for value in each.of}, reverse=not highest)
    total = prod(each.total for each in members)
    work.spend(len(values) * len(members) * (2 + total.bit_length() / 500), total.bit_length())
    within, before, found = [0] * len(members), 0, {}
    for value in values:
        within = [
            so_far + each.of.get(value, 0) for so_far, each in zip(within, members, strict=True)
        ]
        if (now := prod(within)) > before:
            found[value], before = now - before, now
    return Weights(found, total)


def pour(work: Work, a: Weights[Bag], b: Weights[Bag], next_keep: Keep) -> Weights[Bag]:
    """Two bags as one, less the values that the coming keep can no longer want."""

    def join(one: Bag, other: Bag) -> Bag:
        bag = tuple(sorted(one + other))
        return bag if next_keep.drops else bag[next_keep.kept(len(bag))]

    longest = max(map(len, a.of), default=0) + max(map(len, b.of), default=0)
    return work.both(a, b, join, effort=5 + longest // 8)


def pour_but_sum(work: Work, a: Weights[Bag], b: Weights[Bag], drop: Keep) -> Weights[Bag]:
    """For a drop that ends a roll. Each bag is a sum of safe values, then those still at risk."""

    def join(one: Bag, other: Bag) -> Bag:
        values = sorted(one[1:] + other[1:], reverse=drop.highest)
        return (one[0] + other[0] + sum(values[drop.number :]), *values[: drop.number])

    return work.both(a, b, join, effort=6 + drop.number // 4)
