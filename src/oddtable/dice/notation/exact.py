"""The exact odds of a whole roll, built up from those of its parts."""

from collections.abc import Iterator
from functools import partial, reduce
from operator import neg

from oddtable.dice.notation import pool_odds
from oddtable.dice.notation.adding import add_all, repeated
from oddtable.dice.notation.keeping import Bag, extreme, pour, ranks_kept, sum_of_ranks
from oddtable.dice.notation.tree import (
    ARITHMETIC,
    COMPARISONS,
    Chain,
    Comparison,
    Group,
    Labelled,
    Negated,
    Node,
    Notation,
    Number,
    Pool,
)
from oddtable.dice.notation.weights import Weights, Work, certain
from oddtable.dice.odds import Odds


def exact_odds(notation: Notation) -> Odds[int]:
    """Every total, from the lowest up. Raises `TooManyBranches` past the budget of work."""
    work = Work()
    weights = weigh(notation.root, work)
    # Whoever asked will reduce each weight to a fraction, which is work too.
    bits = weights.bits
    work.spend(len(weights.of) * (20 + bits * bits / 100_000), bits)
    return Odds(tuple(sorted(weights.of.items())), weights.total)


def weigh(node: Node, work: Work) -> Weights[int]:
    addends = [pool_odds.addend(node, work)] if type(node) is Pool else list(_addends(node, work))
    return add_all(work, addends) if addends[1:] else repeated(work, *addends[0])


def _addends(node: Node, work: Work) -> Iterator[tuple[Weights[int], int]]:
    """What adds up to the node, and how many of each. Single dice are far cheaper to add in."""
    match node:
        case Number(value):
            yield certain(value), 1
        case Pool():
            yield pool_odds.addend(node, work)
        case Labelled(inner):
            yield from _addends(inner, work)
        case Negated(inner):
            yield from ((work.map(each, neg), count) for each, count in _addends(inner, work))
        case Group(members, ()):
            for member in members:
                yield from _addends(member, work)
        case Group():
            yield _kept(node, work), 1
        case Chain(first, rest) if rest[0][0] in "+-":
            yield from _addends(first, work)
            for sign, operand in rest:
                yield from _addends(operand if sign == "+" else Negated(operand), work)
        case Chain(first, rest):
            so_far = weigh(first, work)
            for sign, operand in rest:
                so_far = work.both(so_far, weigh(operand, work), ARITHMETIC[sign])
            yield so_far, 1
        case Comparison(left, sign, right):
            margin = weigh(Chain(left, (("-", right),)), work)
            yield work.map(margin, lambda value: int(COMPARISONS[sign](value, 0))), 1


def _kept(group: Group, work: Work) -> Weights[int]:
    members = [weigh(member, work) for member in group.members]
    count = len(members)
    ranks = ranks_kept(count, group.keeps)
    if len(ranks) == 1 and ranks[0] in (0, count - 1):
        return extreme(work, members, highest=ranks[0] > 0)
    if all(member == members[0] for member in members):
        return sum_of_ranks(work, members[0], count, ranks)
    singles: list[Weights[Bag]] = [work.map(each, lambda value: (value,)) for each in members]
    bags = reduce(partial(pour, work, next_keep=group.keeps[0]), singles)
    # Pouring leaves bags of one length, which may be short of `count`.
    ranks = ranks_kept(len(next(iter(bags.of))), group.keeps)
    return work.map(bags, lambda bag: sum(bag[ranks.start : ranks.stop]))
