"""`oddtable roll` and `oddtable odds`, for plain notation and for a game's quick rolls."""

from collections.abc import Sequence
from typing import Annotated

import typer

from oddtable.analysis.asking import Results, one_roll, question
from oddtable.analysis.outcomes import outcome_of
from oddtable.analysis.spreads import as_csv, spreads_of
from oddtable.cli import charts, comparing, quick_help
from oddtable.cli.output import AsJson, print_json
from oddtable.dice.notation import Notation, Rolled
from oddtable.errors import BadInput, unknown

Words = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="WHAT",
        help="Notation such as 2d6+1 or 4d6kh3, or GAME ROLL key=value... as listed below.",
    ),
]
HouseRules = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="NAME=VALUE", help="A house rule. May be repeated."),
]
WantsHelp = Annotated[bool, typer.Option("--help", help="Show this, and the quick rolls' keys.")]


def roll(
    context: typer.Context,
    words: Words = None,
    dice: Annotated[
        str | None, typer.Option(metavar="F,F,...", help="The faces of real dice, in order.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed rolls the same faces.")
    ] = None,
    rule: HouseRules = None,
    as_json: AsJson = False,
    wants_help: WantsHelp = False,
) -> None:
    """Roll plain dice, or one of a game's rolls."""
    if wants_help:
        return quick_help.show(context, words or [])
    wanted = one_roll(_without_options(context, words or []), rule or [])
    got = outcome_of(wanted, dice, seed)
    if as_json:
        return print_json({**got.fields, "dice": got.faces, "why": [*map(str, got.lines)]})
    if isinstance(got.thrown, Rolled):
        return charts.show_roll(charts.fallen_dice(got.thrown), got.fields, got.lines)
    return charts.show_roll(charts.dice_in_hands(got.thrown, got.faces), got.fields, got.lines)


def odds(
    context: typer.Context,
    words: Words = None,
    rule: HouseRules = None,
    as_json: AsJson = False,
    wants_csv: Annotated[bool, typer.Option("--csv", help="Print a spreadsheet.")] = False,
    wants_help: WantsHelp = False,
) -> None:
    """Give the exact odds of plain dice, or of a game's roll.

    Compare rolls with vs between them, or give one number or key a range: 1..6d6, dice=1..6.
    """
    if wants_help:
        return quick_help.show(context, words or [])
    if as_json and wants_csv:
        raise BadInput("Choose --json or --csv, not both.")
    rolls = question(_without_options(context, words or []), rule or [])
    answer = [(asked, asked.results()) for asked in rolls]
    if wants_csv:
        return print(as_csv(answer), end="")
    asked, results = answer[0]
    if answer[1:] or asked.point:
        if as_json:
            return print_json({"rolls": [{"roll": a.name, **_joint(r)} for a, r in answer]})
        return comparing.show(answer)
    if as_json:
        return print_json(_joint(results))
    title = str(asked.roll) if isinstance(asked.roll, Notation) else " ".join(words or [])
    return charts.show_odds("\n".join([title, *asked.hints]), spreads_of(asked, results))


def _joint(results: Results) -> dict[str, object]:
    return {"results": [{"p": str(p), **fields} for fields, p in results]}


def _without_options(context: typer.Context, words: Sequence[str]) -> Sequence[str]:
    """Unknown options arrive as words, since notation may start with a minus sign."""
    options = [name for each in context.command.params for name in each.opts if name[0] == "-"]
    for word in words:
        if word.startswith("--"):
            raise unknown("option", word, options)
    return words
