"""Several rolls' odds side by side, drawn for people."""

from fractions import Fraction

from rich.table import Table

from oddtable.analysis.spreads import Answer, Comparison, comparisons
from oddtable.analysis.wording import in_words, percent, two_places
from oddtable.cli import charts
from oddtable.cli.output import console


def show(answer: Answer) -> None:
    screen = console()
    for hint in dict.fromkeys(hint for asked, _ in answer for hint in asked.hints):
        screen.print(hint)
    for number, comparison in enumerate(comparisons(answer)):
        if number:
            screen.print()
        screen.print(
            ": ".join(filter(None, (comparison.caption, comparison.heading))), style="bold"
        )
        if not comparison.numeric:
            screen.print(_grid(comparison))
            continue
        for label, spread in zip(comparison.labels, comparison.spreads, strict=True):
            screen.print(f"\n{label}", style="cyan")
            charts.chart(screen, spread, spread.rows(fold_tails=True))
        screen.print()
        screen.print(_averages(comparison))


def _grid(comparison: Comparison) -> Table:
    table = _table(*map(in_words, comparison.values))
    for label, spread in zip(comparison.labels, comparison.spreads, strict=True):
        chances = (spread.chances.get(value, Fraction()) for value in comparison.values)
        table.add_row(label, *map(percent, chances))
    return table


def _averages(comparison: Comparison) -> Table:
    table = _table("Lowest", "Average", "Highest")
    for label, spread in zip(comparison.labels, comparison.spreads, strict=True):
        lowest, highest = min(spread.chances), max(spread.chances)
        table.add_row(label, str(lowest), two_places(spread.mean), str(highest))
    return table


def _table(*headings: str) -> Table:
    table = Table(box=None, header_style="dim", pad_edge=False)
    table.add_column(style="cyan", overflow="fold")
    for heading in headings:
        table.add_column(heading, justify="right", overflow="fold")
    return table
