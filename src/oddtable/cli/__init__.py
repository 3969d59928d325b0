"""The command line. Its commands, flags and JSON are public: see docs/command-line.md."""

import sys
from collections.abc import Sequence
from typing import Annotated

import typer

import oddtable
from oddtable.cli import (
    backing_up,
    forecasting,
    output,
    reference,
    rolling,
    serving,
    statblocks,
    transfer,
)
from oddtable.errors import Refusal

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(serving.serve)
for _command in (rolling.roll, rolling.odds):
    # They have a --help of their own, and notation may start with a minus sign.
    app.command(add_help_option=False, context_settings={"ignore_unknown_options": True})(_command)
app.command()(reference.rules)
app.command()(backing_up.backup)
app.command()(backing_up.restore)
app.command()(statblocks.statblock)
app.command()(forecasting.forecast)
app.command()(transfer.export)
app.command("import")(transfer.import_)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"oddtable {oddtable.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """A live table that runs the rules for a GM and players on their phones.

    With no command, it serves the table.
    """


def main(arguments: Sequence[str] | None = None) -> None:
    output.tolerate_any_encoding()
    given = sys.argv[1:] if arguments is None else arguments
    words = ["--help" if word == "-h" else word for word in given]
    if not words or (words[0].startswith("-") and words[0] not in ("--help", "--version")):
        words.insert(0, "serve")
    try:
        app(words, prog_name="oddtable", windows_expand_args=False)
    except Refusal as refusal:
        output.complain(str(refusal))
        sys.exit(2)
