"""The odds of a sum of many dice, each kind by whichever method is the least work."""

from collections.abc import Iterable
from itertools import accumulate
from operator import itemgetter, sub

from oddtable.dice.notation.weights import (
    Weights,
    Work,
    certain,
    from_row,
    is_sparse,
    product_steps,
    row_of,
    span,
)
from oddtable.dice.powers import Recurrence, exploding_power, fair_power, times

_FEW = 3  # dice, which are added sooner than a recurrence is set up
_RUNS = {0: 1, 1: -1}  # 1 - x, which cancels all but the ends of a run of equal weights


def add_all(work: Work, addends: Iterable[tuple[Weights[int], int]]) -> Weights[int]:
    """The sum of so many of each. Fair dice go in last, by running sums."""
    parts, fair = [], []
    for each, count in addends:
        if _is_fair(each):
            fair.append((each, count))
        else:
            parts.append(repeated(work, each, count))
    if not parts:
        return _add_fair(work, None, fair)
    total = parts[0]
    for part in parts[1:]:
        total = work.add(total, part)
    if fair and (len(total.of) == 1 or is_sparse(total)):
        return work.add(_add_fair(work, None, fair), total)
    return _add_fair(work, total, fair) if fair else total


def repeated(work: Work, die: Weights[int], count: int) -> Weights[int]:
    """The sum of so many of one die, or of a part of one."""
    if count <= 1:
        return die if count else certain(0)
    if _is_fair(die):
        totals, bits = count * die.total, count * die.bits
        work.spend(totals * (2 + bits / 1000), bits)
        return from_row(fair_power(count, die.total), count * min(die.of), die.total**count)
    if count > _FEW and len(die.of) > 1 and not is_sparse(die):
        return _by_recurrence(work, die, count)
    half = repeated(work, die, count // 2)
    doubled = work.add(half, half)
    return work.add(doubled, die) if count % 2 else doubled


def exploding(work: Work, count: int, sides: int, explosions: int) -> Weights[int]:
    """The sum of dice that explode on their top face."""
    throws = count * (explosions + 1)
    total = sides**throws
    bits = total.bit_length()
    work.spend(count * throws * sides * (0.6 + bits / 4000), bits)
    return from_row(exploding_power(count, sides, explosions)[count:], count, total)


def _by_recurrence(work: Work, die: Weights[int], count: int) -> Weights[int]:
    low, bits = min(die.of), count * die.bits
    shifted = {value - low: weight for value, weight in die.of.items()}
    divisors = [times(die.echo, _RUNS)] if die.echo else [{0: 1}, _RUNS]
    work.spend(4 * len(shifted) * sum(map(len, divisors)))
    best = min((Recurrence(shifted, each) for each in divisors), key=lambda each: len(each.lags))
    work.spend(count * span(die) * (len(best.lags) + 3) * product_steps(bits, die.bits) / 3, bits)
    return from_row(best.power(count), count * low, die.total**count)


def _add_fair(
    work: Work, start: Weights[int] | None, fair: list[tuple[Weights[int], int]]
) -> Weights[int]:
    if start is None:
        *fair, most = sorted(fair, key=itemgetter(1))
        start = repeated(work, *most)
    dice = sorted((die for die, count in fair for _ in range(count)), key=span)
    if not dice:
        return start
    spans = accumulate((die.total - 1 for die in dice), initial=span(start))
    work.spend(sum(spans) * (1 + start.bits / 2000))
    low, total, row = min(start.of), start.total, row_of(start)
    for die in dice:
        sides = die.total
        running = list(accumulate(row + [0] * (sides - 1)))
        row = running[:sides] + list(map(sub, running[sides:], running))
        low, total = low + min(die.of), total * sides
    return from_row(row, low, total)


def _is_fair(die: Weights[int]) -> bool:
    return len(die.of) == die.total == span(die) > 1
