"""Opens the tables' storage, for the server and for commands that work without it."""

from pathlib import Path

from django.db import DatabaseError

from oddtable.errors import Refusal
from oddtable.web import database as storage
from oddtable.web import folder, settings


def open_tables(data: Path, database: str = "") -> None:
    """Open a data folder, or a database's URL, without serving. Import `store` only after this."""
    if not (data / folder.DATABASE_FILE).is_file():
        raise Refusal(f"There are no tables in {data}. Name their folder with --data.")
    try:
        settings.configure(data, "127.0.0.1", 0)
        storage.migrate()
    except (OSError, DatabaseError) as error:
        raise Refusal(f"Cannot open the tables in {data}: {error}.") from None
