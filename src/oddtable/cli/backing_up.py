"""`oddtable backup` and `oddtable restore`."""

from pathlib import Path
from typing import Annotated

import typer

from oddtable.cli.output import console
from oddtable.cli.storage import Data, Database, data_folder
from oddtable.errors import NotNow


def backup(data: Data = None, database: Database = "") -> None:
    """Copy every table to one file now, and print its path. Play can go on meanwhile."""
    from oddtable.web import backups, opening  # the other commands start faster without Django

    folder = data_folder(data)
    opening.open_tables(folder, database)
    with opening.plain_errors(folder, database):
        print(backups.make("on-request"))


def restore(
    copy: Annotated[
        Path | None, typer.Argument(metavar="[COPY]", help="Its name in the list, or any path.")
    ] = None,
    data: Data = None,
    database: Database = "",
) -> None:
    """Put a backup in place of every table. With no COPY, list the backups."""
    from oddtable.web import backups, opening

    folder = data_folder(data)
    opening.locate(folder, database)
    with opening.plain_errors(folder, database):
        if copy is None:
            lines = _listing(backups.shelf(), backups.copies())
        else:
            replaced = backups.restore(backups.find(copy))
            lines = [f"Restored {copy.name} to {opening.place()}."]
            if replaced:
                lines.append(f"What it replaced is kept as {replaced}")
    console().print("\n".join(lines), soft_wrap=True)


def _listing(shelf: Path, copies: list[Path]) -> list[str]:
    if not copies:
        raise NotNow(f"There are no backups in {shelf}. Give the path of one, or check --data.")
    return [
        f"The backups in {shelf}, by their time in UTC:",
        *(f"  {each.name:<48}{each.stat().st_size / 1e6:>8.1f} MB" for each in copies),
        "Nothing has changed. To restore one, stop the server and add its name to this command.",
    ]
