"""The answer to a question about odds, one field of the result at a time."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import Any, NamedTuple

from oddtable.analysis.asking import Asked, Results
from oddtable.analysis.wording import in_words

MOST_ROWS = 50
FAINT = Fraction(1, 2000)  # at either end of a long spread, too little to see on a chart
WORST_FIRST = (
    *("critical-failure", "failure", "lose", "tie", "partial"),
    *("win", "success", "full", "critical-success"),
    *("dead", "critical", "incapacitated", "standing"),
)
_FORMULA_SIGNS = ("=", "+", "-", "@")

Answer = Sequence[tuple[Asked, Results]]


class Row(NamedTuple):
    label: str
    chance: Fraction
    at_least: Fraction  # this row or a later one, which means something only for numbers


@dataclass(frozen=True)
class Spread:
    """The chance of each value of one field, in one roll. Numbers run from the lowest up."""

    asked: Asked
    field: str
    chances: dict[Any, Fraction]

    @cached_property
    def numeric(self) -> bool:
        return _all_numbers(self.chances)

    @property
    def mean(self) -> Fraction:
        return sum((value * p for value, p in self.chances.items()), Fraction())

    @cached_property
    def at_least(self) -> dict[Any, Fraction]:
        left, found = Fraction(1), {}
        for value, chance in self.chances.items():
            found[value], left = left, left - chance
        return found

    @cached_property
    def body(self) -> list[Any]:
        """Its values, less the faint tails of a long spread, such as exploding dice have."""
        if not self.numeric or len(self.chances) <= MOST_ROWS:
            return list(self.chances)
        return [
            value
            for value, at_least in self.at_least.items()
            if at_least > FAINT and at_least - self.chances[value] < 1 - FAINT
        ]

    def rows(self, *, fold_tails: bool = False) -> list[Row]:
        """A row for each value, or for each run of numbers where there are too many to read."""
        values = list(self.chances)
        body = self.body if fold_tails else values
        size = ceil(len(body) / MOST_ROWS) if self.numeric else 1
        first = values.index(body[0])
        runs = [
            values[:first],
            *(body[start : start + size] for start in range(0, len(body), size)),
            values[first + len(body) :],
        ]
        return [
            Row(
                f"{run[0]} to {run[-1]}" if run[1:] else in_words(run[0]),
                sum(map(self.chances.__getitem__, run), Fraction()),
                self.at_least[run[0]],
            )
            for run in runs
            if run
        ]


@dataclass(frozen=True)
class Comparison:
    """One field, in every roll that has it."""

    spreads: list[Spread]

    @property
    def heading(self) -> str:
        return in_words(self.spreads[0].field).capitalize()

    @property
    def numeric(self) -> bool:
        return self.spreads[0].numeric

    @cached_property
    def values(self) -> list[Any]:
        values = {value for spread in self.spreads for value in spread.chances}
        return sorted(values, key=None if self.numeric else _rank)

    @cached_property
    def caption(self) -> str:
        """What the rolls have in common, if they are all points of one key's range."""
        asked = [spread.asked for spread in self.spreads]
        rest = {" ".join(w for w in each.name.split() if w != each.point) for each in asked}
        return rest.pop() if len(rest) == 1 and all("=" in each.point for each in asked) else ""

    @property
    def labels(self) -> list[str]:
        """What tells each roll from the others, given the caption."""
        return [each.asked.point if self.caption else each.asked.name for each in self.spreads]


def spreads_of(asked: Asked, results: Results) -> Iterator[Spread]:
    for field in results[0][0]:
        chances: defaultdict[Any, Fraction] = defaultdict(Fraction)
        for fields, chance in results:
            chances[fields[field]] += chance
        ordered = sorted(chances.items()) if _all_numbers(chances) else chances.items()
        yield Spread(asked, field, dict(ordered))


def comparisons(answer: Answer) -> list[Comparison]:
    # One game's `str` is a number and another's a die, and those cannot share a chart.
    alike: defaultdict[tuple[str, bool], list[Spread]] = defaultdict(list)
    for asked, results in answer:
        for spread in spreads_of(asked, results):
            alike[spread.field, spread.numeric].append(spread)
    return [Comparison(spreads) for spreads in alike.values()]


def as_csv(answer: Answer) -> str:
    """A fraction takes two columns, since a spreadsheet reads `1/6` as a date."""
    sheet = io.StringIO()
    writer = csv.writer(sheet, lineterminator="\n")
    writer.writerow(("roll", "field", "value", "chance", "at_least", "numerator", "denominator"))
    for asked, results in answer:
        for spread in spreads_of(asked, results):
            for value, p in spread.chances.items():
                at_least = float(spread.at_least[value]) if spread.numeric else ""
                row = (asked.name, spread.field, value, float(p), at_least, *p.as_integer_ratio())
                writer.writerow(map(_cell, row))
    return sheet.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return value
    # Where the list separator is a semicolon, a spreadsheet starts a new cell at each one.
    text = " ".join(value.replace(";", ",").split())
    return f"'{text}" if text.startswith(_FORMULA_SIGNS) else text


def _rank(value: object) -> tuple[int, int, str]:
    """Outcomes from worst to best. Other words go by length, so that `d8` comes before `d10`."""
    word = str(value)
    return WORST_FIRST.index(word) if word in WORST_FIRST else len(WORST_FIRST), len(word), word


def _all_numbers(values: Iterable[object]) -> bool:
    return all(type(value) is int for value in values)
