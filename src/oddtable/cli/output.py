"""Writing to the terminal, for people and for programs."""

import io
import json
import sys
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]


def console(*, stderr: bool = False) -> Console:
    """One that prints text as it is: [brackets] and :colons: in a comment are not markup."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def print_json(value: object) -> None:
    print(json.dumps(value))


def complain(message: str) -> None:
    text = Text.assemble(("oddtable: ", "bold red"), message)
    console(stderr=True).print(text, soft_wrap=True)


def tolerate_any_encoding() -> None:
    """A pipe on Windows cannot carry every character, which is no reason to crash."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
