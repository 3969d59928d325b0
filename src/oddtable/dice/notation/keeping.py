"""The odds of keeping some values and dropping the others."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import comb, prod
from operator import neg

from oddtable.dice.notation.adding import repeated
from oddtable.dice.notation.tree import Keep
from oddtable.dice.notation.weights import (
    Weights,
    Work,
    certain,
    from_row,
    is_sparse,
    product_steps,
    span,
    unpack,
    width_of,
)

Bag = tuple[int, ...]  # values, from the lowest up
_KEPT_FOR_A_DROP = 8  # from here on it is less work to think of the dice that are dropped


def ranks_kept(count: int, keeps: Sequence[Keep]) -> range:
    """Places among so many values, where the lowest is 0."""
    ranks = range(count)
    for keep in keeps:
        ranks = ranks[keep.kept(len(ranks))]
    return ranks


def sum_of_ranks(work: Work, die: Weights[int], count: int, ranks: range) -> Weights[int]:
    """The sum of the dice at these ranks, among alike dice."""
    kept = len(ranks)
    if kept in (0, count):
        return repeated(work, die, kept)
    if is_sparse(die) or (ranks.start and ranks.stop < count):
        return worth_of_ranks(work, die, count, ranks, certain)
    if not ranks.start:  # the lowest are the highest, upside down
        mirrored = sum_of_ranks(work, work.map(die, neg), count, range(count - kept, count))
        return work.map(mirrored, neg)
    if ranks.start <= kept // _KEPT_FOR_A_DROP:
        return _without_lowest(work, die, count, ranks.start)
    return _highest(work, die, count, kept)


def _highest(work: Work, die: Weights[int], count: int, kept: int) -> Weights[int]:
    """By the value of the lowest die kept, and how many are above it.

    Each distribution is packed into one long integer, so that multiplying two convolves them.
    """
    total, spare, low = die.total**count, count - kept, min(die.of)
    width = width_of(total.bit_length())
    values = span(die)
    length = values * width
    products = comb(kept, 2) * min(length**2 / 2500, length**1.585 / 350)
    steps = kept * (4 + length / 100) + products
    if steps > kept * (100 + kept * kept * values / 5):  # a wide die, whose weights pack loosely
        return worth_of_ranks(work, die, count, range(spare, count), certain)
    work.spend(len(die.of) * steps, 8 * width)
    packed, above, below, previous = 0, 0, die.total, max(die.of)
    for value, weight in sorted(die.of.items(), reverse=True):
        above <<= 8 * width * (previous - value)
        within, below = below, below - weight
        # `ways` counts how the dice that are not above can fall, with `spare` at most below.
        ways, too_many, excess = within**spare, below ** (spare + 1), 0
        for others in range(spare, count):
            ways = ways * within - comb(others, spare) * too_many
            too_many *= weight
            excess = excess * above + comb(count, others + 1) * ways
        packed += excess << 8 * width * kept * (value - low)
        above, previous = above + weight, value
    return from_row(unpack(packed, width), kept * low, total)


def _without_lowest(work: Work, die: Weights[int], count: int, dropped: int) -> Weights[int]:
    """By the value of the highest die dropped, and how many are below it. For a few of many."""
    found: defaultdict[int, int] = defaultdict(int)

    def sums(values: dict[int, int]) -> list[dict[int, int]]:
        """Of all the dice, of all but one, and so on, where each shows one of these values."""
        part = Weights(values, sum(values.values()))
        return [repeated(work, part, count - n).of if values else {} for n in range(dropped)]

    def include(totals: dict[int, int], ways: int, less: int) -> None:
        work.spend(len(totals) * product_steps(count * die.bits, ways.bit_length()))
        for total, weight in totals.items():
            found[total - less] += ways * weight

    rest, below = dict(sorted(die.of.items())), 0
    at_least = sums(rest)
    for value in list(rest):
        weight = rest.pop(value)
        above = sums(rest)
        for under in range(dropped):
            ways = comb(count, under) * below**under
            include(at_least[under], ways, value * (dropped - under))
            # Less the rolls in which too few dice show this value for it to be the one dropped.
            for level in range(dropped - under):
                short = ways * comb(count - under, level) * weight**level
                include(above[under + level], -short, value * (dropped - under - level))
        at_least, below = above, below + weight
    return Weights({total: n for total, n in found.items() if n}, die.total**count)


def worth_of_ranks(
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
