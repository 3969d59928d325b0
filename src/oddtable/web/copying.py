"""A whole database as one SQLite file, and back. So either kind restores the other's copies."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps.registry import Apps
from django.db import DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler

from oddtable.errors import BadInput
from oddtable.web import postgres
from oddtable.web.schema import APP, Schema

_ROWS_AT_ONCE = 500


class Damaged(BadInput):
    def __init__(self, file: Path) -> None:
        super().__init__(
            f"{file} is damaged, or is not a database. `oddtable restore` lists the backups."
        )


def size() -> int:
    """About how many bytes a copy takes."""
    if postgres.in_use():
        return int(postgres.ask("pg_database_size(current_database())"))
    return Path(connection.settings_dict["NAME"]).stat().st_size


def save(file: Path) -> None:
    """Write the database as it is at one moment into an empty file. Play goes on meanwhile."""
    if not postgres.in_use():
        _duplicate(Path(connection.settings_dict["NAME"]), file)
        return
    with _opened(file) as copy, transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        _pour(Schema(copy).migrate(Schema(connection).version).apps, connection, copy)


def stage(backup: Path, file: Path) -> None:
    """Check a backup, and write it into an empty file as this version would store it."""
    try:
        _duplicate(backup, file)
        with _opened(file) as copy:
            if not (schema := Schema(copy)).version:
                raise BadInput(f"{backup} is not a copy of oddtable's database.")
            schema.migrate()
    except (sqlite3.Error, DatabaseError) as error:
        raise BadInput(f"Cannot restore {backup}: {error}.") from None


def load(staged: Path) -> None:
    """Put a staged file's rows in place of PostgreSQL's own, all or none."""
    with _opened(staged) as copy:
        _pour(Schema(connection).migrate().apps, copy, connection)


def _duplicate(source: Path, file: Path) -> None:
    """It is checked, or copies of a damaged file would in time push out the good ones."""
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(file)) as copy:
        try:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # so that it is one file
            if copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise Damaged(source)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT")):
                raise Damaged(source) from None
            raise


@contextmanager
def _opened(file: Path) -> Iterator[BaseDatabaseWrapper]:
    described = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
    copy = ConnectionHandler({"default": {}, "copy": described}).create_connection("copy")
    connections[copy.alias] = copy  # for this thread alone
    try:
        yield copy
    finally:
        copy.close()
        del connections[copy.alias]


def _pour(apps: Apps, source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Plain SQL, since saving a model would stamp it as just played."""
    quoted = target.ops.quote_name
    with transaction.atomic(target.alias), target.cursor() as cursor:
        for model in apps.get_app_config(APP).get_models():
            if model.__name__ == "ServerKey":  # a server keeps its own keys, and no copy has them
                continue
            # Nothing refers to a row's number, so the target deals new ones.
            fields = [each for each in model._meta.local_fields if each != model._meta.auto_field]
            table, names = quoted(model._meta.db_table), [each.attname for each in fields]
            insert = (
                f"INSERT INTO {table} ({', '.join(map(quoted, names))})"
                f" VALUES ({', '.join(['%s'] * len(names))})"
            )
            found = model._default_manager.using(source.alias).order_by("pk").values_list(*names)
            rows = (
                [
                    each.get_db_prep_save(value, target)
                    for each, value in zip(fields, row, strict=True)
                ]
                for row in found.iterator(_ROWS_AT_ONCE)
            )
            cursor.execute(f"DELETE FROM {table}")
            while some := list(islice(rows, _ROWS_AT_ONCE)):
                cursor.executemany(insert, some)
