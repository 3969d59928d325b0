"""Arithmetic on distributions with integer weights, within a budget of work."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import lcm
from operator import add, sub
from typing import Generic, TypeVar

from oddtable.dice.notation.limits import MAX_STEPS
from oddtable.dice.odds import TooManyBranches, charge

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)

_MOST_BITS = 14_000  # Python refuses to print a longer integer
_STEPS_IN_A_BRANCH = 30
_CALL = 20  # steps that an operation costs, however small its operands


@dataclass(slots=True)
class Weights(Generic[T]):
    """A weight above zero for each value. Those of a part fall short of `total`."""

    of: dict[T, int]
    total: int = 1

    @property
    def bits(self) -> int:
        return self.total.bit_length()

    @property
    def mass(self) -> int:
        return sum(self.of.values())


def certain(value: T) -> Weights[T]:
    return Weights({value: 1})


def even(values: Sequence[int]) -> Weights[int]:
    return Weights(dict.fromkeys(values, 1), len(values))


class Work:
    """Each operation is paid for before it runs, so one that is too big never starts."""

    def __init__(self) -> None:
        self._left: float = MAX_STEPS

    def spend(self, steps: float, bits: int = 0) -> None:
        self._left -= steps + _CALL
        if self._left < 0 or bits > _MOST_BITS:
            raise TooManyBranches
        charge((steps + _CALL) / _STEPS_IN_A_BRANCH)

    def map(self, weights: Weights[T], read: Callable[[T], U]) -> Weights[U]:
        self.spend(2 * len(weights.of))
        found: defaultdict[U, int] = defaultdict(int)
        for value, weight in weights.of.items():
            found[read(value)] += weight
        return Weights(found, weights.total)

    def split(
        self, weights: Weights[T], test: Callable[[T], bool]
    ) -> tuple[Weights[T], Weights[T]]:
        """The part that passes, and the part that fails."""
        self.spend(2 * len(weights.of))
        passed: dict[T, int] = {}
        failed: dict[T, int] = {}
        for value, weight in weights.of.items():
            (passed if test(value) else failed)[value] = weight
        return Weights(passed, weights.total), Weights(failed, weights.total)

    def either(self, parts: Iterable[tuple[Weights[T], int, int]]) -> Weights[T]:
        """Cases that exclude each other, each with the numerator and denominator of its share."""
        cases = [(part, share, part.total * out_of) for part, share, out_of in parts if share]
        total = lcm(*{out_of for _, _, out_of in cases})
        found: defaultdict[T, int] = defaultdict(int)
        for part, share, out_of in cases:
            scale = share * (total // out_of)
            self.spend(len(part.of) * _product(part.bits, scale.bit_length()), total.bit_length())
            for value, weight in part.of.items():
                found[value] += weight * scale
        return Weights(found, total)

    def both(
        self, a: Weights[T], b: Weights[T], join: Callable[[T, T], T], effort: int = 1
    ) -> Weights[T]:
        """Every pair of two independent values. `effort` is the steps that `join` takes."""
        pairs = len(a.of) * len(b.of)
        self.spend(pairs * (effort + _product(a.bits, b.bits)), a.bits + b.bits)
        found: defaultdict[T, int] = defaultdict(int)
        for x, weight in a.of.items():
            for y, other in b.of.items():
                found[join(x, y)] += weight * other
        return Weights(found, a.total * b.total)

    def add(self, a: Weights[int], b: Weights[int]) -> Weights[int]:
        """Convolution. Dense weights are packed into two long integers, and multiplied at once."""
        if b.total == len(b.of) == 1:
            (shift,) = b.of
            self.spend(len(a.of))
            return Weights({value + shift: weight for value, weight in a.of.items()}, a.total)
        if min(len(a.of), len(b.of)) < 4 or _is_sparse(a) or _is_sparse(b):
            return self.both(a, b, add, effort=0)
        width = (a.bits + b.bits + 7) // 8
        short, long = sorted((_span(a), _span(b)))
        karatsuba = long / short * (short * width) ** 1.585 / 150
        self.spend(karatsuba + 4 * (short + long), a.bits + b.bits)
        packed = (_pack(a, width) * _pack(b, width)).to_bytes((short + long) * width, "little")
        sums = (packed[at : at + width] for at in range(0, len(packed), width))
        weights = enumerate(
            (int.from_bytes(each, "little") for each in sums), min(a.of) + min(b.of)
        )
        return Weights({value: weight for value, weight in weights if weight}, a.total * b.total)

    def add_all(self, addends: Iterable[tuple[Weights[int], int]]) -> Weights[int]:
        """The sum of so many of each. Fair dice go in last, and smallest first, by running sums."""
        total, fair = certain(0), []
        for each, count in addends:
            if len(each.of) == each.total == _span(each) > 1:
                fair += [each] * count
            else:
                total = self.add(total, repeated(each, count, self.add, certain(0)))
        fair.sort(key=_span)
        if fair and _is_sparse(total):
            return self.add(total, self._add_fair(certain(0), fair))
        return self._add_fair(total, fair) if fair else total

    def _add_fair(self, start: Weights[int], dice: list[Weights[int]]) -> Weights[int]:
        spans = accumulate((die.total - 1 for die in dice), initial=_span(start))
        self.spend(sum(spans) * (1 + start.bits / 2000))
        low, total, row = min(start.of), start.total, _row(start)
        for die in dice:
            sides = die.total
            running = list(accumulate(row + [0] * (sides - 1)))
            row = running[:sides] + list(map(sub, running[sides:], running))
            low, total = low + min(die.of), total * sides
        return Weights({value: weight for value, weight in enumerate(row, low) if weight}, total)


def repeated(
    one: Weights[T],
    count: int,
    join: Callable[[Weights[T], Weights[T]], Weights[T]],
    none: Weights[T],
) -> Weights[T]:
    """So many of one thing, joined by doubling."""
    if count <= 1:
        return one if count else none
    half = repeated(one, count // 2, join, none)
    return join(join(half, half), one) if count % 2 else join(half, half)


def _product(bits: int, other: int) -> float:
    """The steps in multiplying two weights of these lengths."""
    return 1 + (bits + other) / 2000 + bits * other / 90_000


def _span(weights: Weights[int]) -> int:
    return max(weights.of) - min(weights.of) + 1


def _is_sparse(weights: Weights[int]) -> bool:
    return _span(weights) > 4 * len(weights.of)


def _row(weights: Weights[int]) -> list[int]:
    return [weights.of.get(value, 0) for value in range(min(weights.of), max(weights.of) + 1)]


def _pack(weights: Weights[int], width: int) -> int:
    cells = (weight.to_bytes(width, "little") for weight in _row(weights))
    return int.from_bytes(b"".join(cells), "little")
