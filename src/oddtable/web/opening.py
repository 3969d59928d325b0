"""Opens the tables' storage, for the server and for commands that work without it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from django.db import Error, connection

from oddtable.errors import Refusal
from oddtable.web import backups, folder, outages, postgres, settings
from oddtable.web.schema import Schema


def open_tables(data: Path, database: str = "") -> None:
    """Open a data folder, or a database's URL, without serving. Import `store` only after this."""
    with plain_errors(data, database):
        if not (database or (data / folder.DATABASE_FILE).is_file()):
            raise Refusal(f"There are no tables in {data}. Name their folder with --data.")
        locate(data, database)
        upgrade()


def locate(data: Path, database: str) -> None:
    """Say where the tables are, and touch nothing yet."""
    settings.configure(data, "127.0.0.1", 0, settings.Hosting(database=database))


def place() -> str:
    return postgres.described() if postgres.in_use() else str(settings.data_folder())


def upgrade() -> None:
    """Make or migrate the database, after a backup, and take up the server's keys."""
    # Of several servers that start at once, one migrates, and the rest find it done.
    with postgres.holding(postgres.Lock.SCHEMA) if postgres.in_use() else nullcontext():
        schema = Schema(connection)
        if schema.version != schema.latest:
            if schema.version:
                _back_up()
            elif postgres.in_use():
                _check_encoding()
            schema.migrate()
        settings.use_keys(host=_kept_key("host-key"), signing=_kept_key("signing-key"))
    connection.close()


@contextmanager
def plain_errors(data: Path, database: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, Error) as error:
        reason = outages.reason(error)
        if isinstance(error, FileExistsError):
            reason = "it is not a folder"
        if database and isinstance(error, Error):
            raise Refusal(f"Cannot use {place()}: {reason}. Check --database.") from None
        advice = "Choose another folder with --data."
        if "malformed" in reason or "not a database" in reason:
            advice = "If the file is damaged, `oddtable restore` lists its copies."
        raise Refusal(f"Cannot keep tables in {data}: {reason}. {advice}") from None


def _back_up() -> None:
    try:
        backups.make("before-upgrade")
    except (OSError, sqlite3.Error, Error) as error:
        raise Refusal(
            f"The tables need an upgrade, but could not first be copied to {backups.shelf()}:"
            f" {outages.reason(error)}. They are as they were."
        ) from None


def _check_encoding() -> None:
    if (encoding := postgres.ask("current_setting('server_encoding')")) not in (
        "UTF8",
        "SQL_ASCII",
    ):
        raise Refusal(
            f"Cannot use {place()}: {encoding} cannot hold every name."
            " Make it with `createdb --encoding UTF8 --template template0`."
        )


def _kept_key(name: str) -> str:
    if not postgres.in_use():
        return folder.kept_key(settings.data_folder() / name)
    from oddtable.web.models import ServerKey  # models need Django set up

    return ServerKey.objects.get_or_create(name=name, defaults={"key": folder.new_key()})[0].key
