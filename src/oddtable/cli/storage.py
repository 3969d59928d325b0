"""The options that say where tables are kept, for every command that opens them."""

import os
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

Data = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Where tables are kept; by default, your data folder."),
]
Database = Annotated[
    str,
    typer.Option(
        metavar="URL",
        envvar="ODDTABLE_DATABASE",
        show_default=False,
        help="Keep tables in PostgreSQL: postgresql://USER@HOST/NAME.",
    ),
]


def data_folder(data: Path | None) -> Path:
    folder = data or user_data_path("oddtable", appauthor=False)
    return Path(os.path.expanduser(folder)).absolute()  # noqa: PTH111 (Path's own may raise)


def open_tables(data: Path | None, database: str = "") -> None:
    """For a command with `data: Data = None, database: Database = ""`. Import `store` after it."""
    from oddtable.web import opening  # the other commands start faster without Django

    opening.open_tables(data_folder(data), database)
