"""What can be known of a roll before any die falls."""

from oddtable.dice.notation.exact import weigh
from oddtable.dice.notation.tree import (
    ARITHMETIC,
    Chain,
    Clamp,
    Comparison,
    Count,
    Explode,
    Group,
    Keep,
    Labelled,
    Negated,
    Node,
    Number,
    Pool,
    Reroll,
)
from oddtable.dice.notation.weights import Work

Bounds = tuple[int, int]


def can_be_zero(node: Node, work: Work) -> bool:
    """Bounds settle most cases at once. The odds settle those with gaps, such as `2*d6-7`."""
    low, high = bounds(node)
    return low <= 0 <= high and 0 in weigh(node, work).of


def most_faces(pool: Pool) -> int:
    dice = faces = pool.count
    for modifier in pool.modifiers:
        if isinstance(modifier, Reroll):
            faces += dice
        elif isinstance(modifier, Explode):
            faces += dice * modifier.times
            dice += 0 if modifier.compounds else dice * modifier.times
    return faces


def bounds(node: Node) -> Bounds:
    """No total lies outside these, though the ends themselves may be out of reach."""
    match node:
        case Number(value):
            return value, value
        case Pool():
            return _of_pool(node)
        case Labelled(inner):
            return bounds(inner)
        case Negated(inner):
            low, high = bounds(inner)
            return -high, -low
        case Group(members, keeps):
            lows, highs = map(sorted, zip(*map(bounds, members), strict=True))
            for keep in keeps:
                kept = keep.kept(len(lows))
                lows, highs = lows[kept], highs[kept]
            return sum(lows), sum(highs)
        case Chain(first, rest):
            so_far = bounds(first)
            for sign, operand in rest:
                so_far = _of_operation(so_far, sign, bounds(operand))
            return so_far
        case Comparison():
            return 0, 1


def _of_operation(left: Bounds, sign: str, right: Bounds) -> Bounds:
    ends = list(right)
    if sign == "/":  # a quotient is largest where the divisor is nearest to zero
        ends = [each for each in (*right, -1, 1) if each and right[0] <= each <= right[1]]
    corners = [ARITHMETIC[sign](a, b) for a in left for b in ends]
    return min(corners), max(corners)


def _of_pool(pool: Pool) -> Bounds:
    bottom, top = pool.die.faces[0], pool.die.faces[-1]
    low, high, fewest, most = bottom, top, pool.count, pool.count
    for modifier in pool.modifiers:
        match modifier:
            case Keep(number, drops=drops):
                fewest, most = (fewest - number, most - number) if drops else (number, number)
            case Explode(compounds=True, times=times):
                low, high = low + min(bottom, 0) * times, high + top * times
            case Explode(times=times):
                low, high, most = min(low, bottom), max(high, top), most * (times + 1)
            case Reroll():
                low, high = min(low, bottom), max(high, top)
            case Clamp():
                low, high = modifier(low), modifier(high)
            case Count():
                low, high = 0, 1
    return _of_operation((low, high), "*", (fewest, most))
