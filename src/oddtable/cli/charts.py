"""Rolls and odds, drawn for people."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from math import ceil
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from oddtable.cli.output import console, in_words
from oddtable.dice.notation import Rolled
from oddtable.dice.sources import Faces, GivenDice, Hand
from oddtable.engine.explanation import Line
from oddtable.engine.fields import Values

MOST_ROWS = 50
LONGEST_FRACTION = 17
BAR_WIDTH = 28


def dice_in_hands(hands: Sequence[Hand], faces: Faces) -> Text:
    thrown, dice = Text(), GivenDice(faces)
    for hand in hands:
        if hand.count:
            thrown.append(f"{hand.role or f'd{hand.sides}'} ", "dim")
            for face in dice.roll(hand.count, hand.sides):
                thrown.append(f"[{face}]", "bold cyan").append(" ")
            thrown.append(" ")
    return thrown


def fallen_dice(rolled: Rolled) -> Text:
    """A die that no longer counts has round brackets, and one that exploded has a `!`."""
    thrown = Text()
    for die, run in groupby(rolled.fallen, lambda each: each.die):
        thrown.append(f"{die} ", "dim")
        for each in run:
            face = f"{each.face}{'!' * each.exploded}"
            shown = (f"({face})", "dim") if each.out else (f"[{face}]", "bold cyan")
            thrown.append(*shown).append(" ")
        thrown.append(" ")
    return thrown


def show_roll(thrown: Text, fields: Values, lines: Sequence[Line]) -> None:
    screen = console()
    thrown.rstrip()
    if thrown:
        screen.print(thrown)
    for line in lines:
        text = Text("  " + line.text if line.detail else line.text)
        screen.print(text.append("".join(f" [{rule}]" for rule in line.rules), "dim"))
    result = [
        Text.assemble(
            f"{in_words(name).capitalize()}: ",
            (value if name == "comment" else in_words(value), "bold"),
        )
        for name, value in fields.items()
        if value != ""
    ]
    screen.print(Text("   ").join(result), soft_wrap=True)


def show_odds(title: str, results: Sequence[tuple[Values, Fraction]]) -> None:
    """A chart for each field of the result. How the fields go together is in the JSON."""
    screen = console()
    screen.print(title, style="bold")
    for name in results[0][0]:
        chances: defaultdict[Any, Fraction] = defaultdict(Fraction)
        for fields, chance in results:
            chances[fields[name]] += chance
        screen.print()
        _chart(screen, in_words(name).capitalize(), chances)


def _chart(screen: Console, heading: str, chances: dict[Any, Fraction]) -> None:
    numeric = all(type(value) is int for value in chances)
    rows = _runs(chances) if numeric else _likeliest_first(chances)
    columns = {heading: [label for label, _ in rows], "Chance": [_percent(p) for _, p in rows]}
    if all(len(str(p)) <= LONGEST_FRACTION for _, p in rows):
        columns["Exactly"] = [str(p) for _, p in rows]
    if numeric:
        columns["At least"] = [_percent(sum(p for _, p in rows[n:])) for n in range(len(rows))]
    table = Table(box=None, header_style="dim", pad_edge=False)
    for name in columns:
        table.add_column(name, justify="right", no_wrap=True)
    table.add_column(style="cyan", overflow="crop")
    likeliest = max(p for _, p in rows)
    for (_, p), *cells in zip(rows, *columns.values(), strict=True):
        table.add_row(*cells, _bar(p / likeliest, screen))
    screen.print(table)
    if numeric:
        mean = sum(value * p for value, p in chances.items())
        # A product can be too big for a float.
        whole, cents = divmod(round(abs(mean) * 100), 100)
        screen.print(f"Average {'-' * (mean < 0)}{whole}.{cents:02}", style="dim")


def _likeliest_first(chances: dict[Any, Fraction]) -> list[tuple[str, Fraction]]:
    return sorted(((in_words(each), p) for each, p in chances.items()), key=lambda row: -row[1])


def _runs(chances: dict[int, Fraction]) -> list[tuple[str, Fraction]]:
    """A row for each number, or for each run of neighbours where there are too many to read."""
    values, size = sorted(chances), ceil(len(chances) / MOST_ROWS)
    runs = (values[start : start + size] for start in range(0, len(values), size))
    return [
        (
            f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]),
            sum(map(chances.__getitem__, run), Fraction()),
        )
        for run in runs
    ]


def _percent(chance: Fraction | int) -> str:
    """Never rounds the possible to 0%, or the uncertain to 100%."""
    if 0 < chance < Fraction(1, 1000):
        return "<0.1%"
    return ">99.9%" if Fraction(999, 1000) < chance < 1 else f"{float(chance):.1%}"


def _bar(share: Fraction, screen: Console) -> str:
    whole, half = divmod(round(share * BAR_WIDTH * 2), 2)
    return "#" * whole if screen.options.ascii_only else "█" * whole + "▌" * half
