"""Where the marks of a chart go. Every length is out of 100, so a chart fits any screen."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from oddtable.analysis.spreads import Comparison, Spread

MOST_COLUMNS = 60
MOST_TICKS = 13
DIGITS_ACROSS = 36  # that fit along an axis on a phone


class Mark(NamedTuple):
    start: float
    width: float
    value: object
    chance: Fraction


class Axis:
    """The scale that all the rolls of a comparison share. A column holds one or more numbers."""

    def __init__(self, comparison: Comparison) -> None:
        low: int = min(each.body[0] for each in comparison.spreads)
        self._high: int = max(each.body[-1] for each in comparison.spreads)
        self.cropped = (low, self._high) != (comparison.values[0], comparison.values[-1])
        self.each = _round_up((self._high - low) // MOST_COLUMNS + 1)
        # Columns run 1 to 5, 6 to 10, and so on, as the faces of a die would fill them.
        self._low = low - (low - 1) % self.each
        self._count = self._column(self._high) + 1
        self._width = 100 / self._count
        self.tallest = max(mark.chance for each in comparison.spreads for mark in self.bars(each))

    def bars(self, spread: Spread) -> list[Mark]:
        columns: defaultdict[int, Fraction] = defaultdict(Fraction)
        for value, chance in spread.chances.items():
            if 0 <= (column := self._column(value)) < self._count:
                columns[column] += chance
        width = round(self._width * 0.86, 2)
        return [
            Mark(round((column + 0.07) * self._width, 2), width, self._name(column), chance)
            for column, chance in columns.items()
        ]

    def falling_line(self, spread: Spread) -> str:
        """The points of a line through the chance of at least each column's first number."""
        starts = {self._column(value): p for value, p in reversed(spread.at_least.items())}
        points = []
        chance = max((p for n, p in starts.items() if n >= self._count), default=Fraction())
        for column in reversed(range(self._count)):
            chance = starts.get(column, chance)
            points.append(f"{self._middle(column)},{length(1 - chance)}")
        return " ".join(points)

    def ticks(self) -> list[tuple[float, int]]:
        digits = max(len(str(self._low)), len(str(self._high)))
        room = max(1, min(MOST_TICKS, DIGITS_ACROSS // (digits + 1)))
        step = _round_up(ceil(self._count / room))
        # Round numbers, where a column is one number.
        first = -self._low % step if self.each == 1 and room > 2 else (step - 1) // 2
        return [(self._middle(n), self._first(n)) for n in range(first, self._count, step)]

    def _column(self, value: int) -> int:
        return (value - self._low) // self.each

    def _first(self, column: int) -> int:
        return self._low + column * self.each

    def _middle(self, column: int) -> float:
        return round((column + 0.5) * self._width, 2)

    def _name(self, column: int) -> str:
        first, last = self._first(column), self._first(column + 1) - 1
        return f"{first} to {last}" if last > first else str(first)


def stacked(comparison: Comparison, spread: Spread) -> Iterator[Mark]:
    """One bar, with a stretch for each word that can come up."""
    start = Fraction()
    for value in comparison.values:
        if chance := spread.chances.get(value):
            yield Mark(length(start), length(chance), value, chance)
            start += chance


def _round_up(number: int) -> int:
    """To 1, 2, 5, 10, 20 and so on."""
    power: int = 10 ** (len(str(number)) - 1)
    return next(n * power for n in (1, 2, 5, 10) if n * power >= number)


def length(share: Fraction) -> float:
    return round(100 * float(share), 2)
