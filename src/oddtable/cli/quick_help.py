"""Help for the quick rolls, from their own declarations."""

from collections.abc import Iterable, Sequence

import typer
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from oddtable.analysis import wording
from oddtable.cli.output import console
from oddtable.engine.parameters import Parameter, labelled_fields
from oddtable.games import GAME_IDS, game_named


def show(context: typer.Context, words: Sequence[str]) -> None:
    """The command's help, and the keys of the rolls that the words so far leave open."""
    print(context.get_help(), end="\n\n")
    for game in map(game_named, _narrowed(GAME_IDS, words[:1])):
        for name in _narrowed(game.quick_rolls, words[1:2]):
            quick = game.quick_rolls[name]
            _section(f"{game.id} {name}", wording.about(quick), quick.parameters)
        if house_rules := labelled_fields(game.house_rules):
            _section(f"{game.id} --rule", "House rules.", house_rules)


def _narrowed(names: Iterable[str], wanted: Sequence[str]) -> list[str]:
    return [name for name in names if name in wanted] or list(names)


def _section(title: str, about: str, parameters: Sequence[Parameter]) -> None:
    keys = Table.grid(padding=(0, 2))
    keys.add_column(style="cyan", no_wrap=True)
    keys.add_column(overflow="fold")
    for key, meaning in wording.keys_of(parameters):
        keys.add_row(key, meaning)
    screen = console()
    screen.print(Text.assemble((title, "bold"), "\n  ", about))
    screen.print(Padding(keys, (0, 0, 1, 2), expand=False))
