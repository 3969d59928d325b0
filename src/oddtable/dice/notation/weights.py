"""Arithmetic on distributions with integer weights, within a budget of work."""

import struct
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from math import lcm
from operator import add
from typing import Generic, TypeVar

from oddtable.dice.notation.limits import MAX_STEPS
from oddtable.dice.odds import TooManyBranches, charge

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)

_MOST_BITS = 14_000  # Python refuses to print a longer integer
_STEPS_IN_A_BRANCH = 30
_WORD = 8
_CALL = 20  # steps that an operation costs, however small its operands


@dataclass(slots=True)
class Weights(Generic[T]):
    """A weight above zero for each value. Those of a part fall short of `total`."""

    of: dict[T, int]
    total: int = 1
    # If it repeats itself, as an explosion does: a polynomial that cancels the repeats.
    echo: dict[int, int] | None = None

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
        steps += _CALL
        self._left -= steps
        if self._left < 0 or bits > _MOST_BITS:
            raise TooManyBranches
        charge(steps / _STEPS_IN_A_BRANCH)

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
            self.spend(
                len(part.of) * product_steps(part.bits, scale.bit_length()), total.bit_length()
            )
            for value, weight in part.of.items():
                found[value] += weight * scale
        return Weights(found, total)

    def both(
        self, a: Weights[T], b: Weights[T], join: Callable[[T, T], T], effort: int = 1
    ) -> Weights[T]:
        """Every pair of two independent values. `effort` is the steps that `join` takes."""
        pairs = len(a.of) * len(b.of)
        self.spend(pairs * (effort + product_steps(a.bits, b.bits)), a.bits + b.bits)
        found: defaultdict[T, int] = defaultdict(int)
        for x, weight in a.of.items():
            for y, other in b.of.items():
                found[join(x, y)] += weight * other
        return Weights(found, a.total * b.total)

    def add(self, a: Weights[int], b: Weights[int]) -> Weights[int]:
        """Convolution. Dense weights are packed into two long integers, and multiplied at once."""
        if len(a.of) == 1:
            a, b = b, a
        if len(b.of) == 1:
            ((shift, times),) = b.of.items()
            total = a.total * b.total
            self.spend(len(a.of) * product_steps(a.bits, b.bits), total.bit_length())
            return Weights({value + shift: n * times for value, n in a.of.items()}, total)
        if min(len(a.of), len(b.of)) < 4 or is_sparse(a) or is_sparse(b):
            return self.both(a, b, add, effort=0)
        width = width_of(a.bits + b.bits)
        short, long = sorted((span(a), span(b)))
        karatsuba = long / short * (short * width) ** 1.585 / 150
        self.spend(karatsuba + 4 * (short + long), a.bits + b.bits)
        row = unpack(_pack(a, width) * _pack(b, width), width)
        return from_row(row, min(a.of) + min(b.of), a.total * b.total)


def from_row(row: list[int], low: int, total: int) -> Weights[int]:
    """From the weight of every value, starting at `low`."""
    if all(row):
        return Weights(dict(enumerate(row, low)), total)
    return Weights({value: weight for value, weight in enumerate(row, low) if weight}, total)


def width_of(bits: int) -> int:
    """The bytes that a packed weight takes. Whole words are the quickest to unpack."""
    return max((bits + 7) // 8, _WORD)


def unpack(packed: int, width: int) -> list[int]:
    """The weights in one long integer, where each takes `width` bytes."""
    if width == _WORD:
        count = -(-packed.bit_length() // (8 * _WORD))
        return list(struct.unpack(f"<{count}Q", packed.to_bytes(count * _WORD, "little")))
    cells = packed.to_bytes((packed.bit_length() + 7) // 8, "little")
    return [int.from_bytes(cells[at : at + width], "little") for at in range(0, len(cells), width)]


def product_steps(bits: int, other: int) -> float:
    """The steps in multiplying two weights of these lengths."""
    return 1 + (bits + other) / 2000 + bits * other / 90_000


def span(weights: Weights[int]) -> int:
    return max(weights.of) - min(weights.of) + 1


def is_sparse(weights: Weights[int]) -> bool:
    return span(weights) > 4 * len(weights.of)


def row_of(weights: Weights[int]) -> list[int]:
    return [weights.of.get(value, 0) for value in range(min(weights.of), max(weights.of) + 1)]


def _pack(weights: Weights[int], width: int) -> int:
    cells = (weight.to_bytes(width, "little") for weight in row_of(weights))
    return int.from_bytes(b"".join(cells), "little")
