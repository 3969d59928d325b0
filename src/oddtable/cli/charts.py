"""Rolls and odds, drawn for people."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby

from rich.console import Console
from rich.table import Table
from rich.text import Text

from oddtable.analysis.spreads import Row, Spread
from oddtable.analysis.wording import in_words, percent, two_places
from oddtable.cli.output import console
from oddtable.dice.notation import Rolled
from oddtable.dice.sources import Faces, GivenDice, Hand
from oddtable.engine.explanation import Line
from oddtable.engine.fields import Values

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


def show_odds(title: str, spreads: Iterable[Spread]) -> None:
    """A chart for each field of the result. How the fields go together is in the JSON."""
    screen = console()
    screen.print(title, style="bold")
    for spread in spreads:
        screen.print()
        chart(screen, spread, spread.rows(fold_tails=True))


def chart(screen: Console, spread: Spread, rows: Sequence[Row]) -> None:
    if not spread.numeric:
        rows = sorted(rows, key=lambda row: -row.chance)
    columns = {
        in_words(spread.field).capitalize(): [row.label for row in rows],
        "Chance": [percent(row.chance) for row in rows],
    }
    if all(len(str(row.chance)) <= LONGEST_FRACTION for row in rows):
        columns["Exactly"] = [str(row.chance) for row in rows]
    if spread.numeric:
        columns["At least"] = [percent(row.at_least) for row in rows]
    table = Table(box=None, header_style="dim", pad_edge=False)
    for name in columns:
        table.add_column(name, justify="right", no_wrap=True)
    table.add_column(style="cyan", overflow="crop")
    likeliest = max(row.chance for row in rows)
    for row, *cells in zip(rows, *columns.values(), strict=True):
        table.add_row(*cells, bar(row.chance / likeliest, screen))
    screen.print(table)
    if spread.numeric:
        screen.print(f"Average {two_places(spread.mean)}", style="dim")


def bar(share: Fraction | float, screen: Console) -> str:
    whole, half = divmod(round(share * BAR_WIDTH * 2), 2)
    return "#" * whole if screen.options.ascii_only else "█" * whole + "▌" * half
