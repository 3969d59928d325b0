"""`oddtable rules`."""

from itertools import groupby
from typing import Annotated

import typer
from rich.padding import Padding
from rich.text import Text

from oddtable.cli.output import AsJson, console, print_json
from oddtable.engine.content import Rule, search
from oddtable.errors import unknown
from oddtable.games import GAME_IDS, game_named


def rules(
    game: Annotated[str, typer.Argument(metavar="GAME", help=f"One of: {', '.join(GAME_IDS)}.")],
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="WORDS", help="Show only the rules that hold all of these."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Look up a game's rules, in short summaries."""
    chosen, wanted = game_named(game), " ".join(words or ())
    found = search(chosen.rules, wanted, gm=True)
    if as_json:
        print_json([_as_data(rule) for rule in found])
        return
    screen = console()
    if not found:
        vocabulary = {word for rule in chosen.rules.values() for word in rule.title.lower().split()}
        screen.print(str(unknown("rule that mentions", wanted, sorted(vocabulary))))
        return
    for chapter, own in groupby(found, lambda rule: rule.chapter):
        if not wanted:
            screen.rule(Text(chapter, "bold"), align="left", style="dim")
        for rule in own:
            note = ("  GM only" if rule.gm_only else "", "yellow")
            screen.print(Text.assemble((rule.title, "bold cyan"), (f"  {rule.id}", "dim"), note))
            screen.print(Padding(rule.summary, (0, 0, 1, 2), expand=False))
    screen.print(chosen.credit, style="dim")


def _as_data(rule: Rule) -> dict[str, object]:
    return {
        "id": rule.id,
        "chapter": rule.chapter,
        "title": rule.title,
        "summary": rule.summary,
        "gm_only": rule.gm_only,
    }
