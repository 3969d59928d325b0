"""Copies of the database, kept in the data folder, and the way back to one."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import mkstemp
from typing import Literal

from django.conf import settings
from django.db import connection

from oddtable.errors import BadInput, NotNow
from oddtable.web import copying, folder, postgres
from oddtable.web.limits import MEGABYTE
from oddtable.web.schema import Schema

Occasion = Literal["daily", "before-upgrade", "before-restore", "on-request"]
KEPT: dict[Occasion, int] = {"daily": 7, "before-upgrade": 3, "before-restore": 3, "on-request": 7}
A_DAY = 24 * 3600
ROOM_TO_PLAY = 16 * MEGABYTE


def shelf() -> Path:
    """Each database has its own, so that one's copies never push out another's."""
    name = f"backups-postgresql-{postgres.fingerprint()}" if postgres.in_use() else "backups"
    return Path(settings.DATA, name)


def copies(occasion: str = "*") -> list[Path]:
    """The oldest first."""
    return sorted(shelf().glob(f"[0-9]*Z-{occasion}.sqlite3"))


def make(occasion: Occasion) -> Path:
    """A copy gets its name only when it is whole, and only then does an old one go."""
    with _draft() as draft:
        # A copy that filled the disk would stop play.
        if shutil.disk_usage(shelf()).free < copying.size() + ROOM_TO_PLAY:
            raise NotNow(f"There is no room for a backup in {shelf()}. Free some space there.")
        copying.save(draft)
        made = draft.replace(_new_name(occasion))
    # This one stays, even if the clock was once wrong and others seem later.
    others = [each for each in copies(occasion) if each != made]
    for old in others[::-1][KEPT[occasion] - 1 :]:
        old.unlink(missing_ok=True)
    return made


def daily_is_due() -> bool:
    return not any(abs(_age(each)) < A_DAY for each in copies("daily"))


def find(name: Path) -> Path:
    """By its path, or by its name on the shelf."""
    for file in (name, shelf() / name):
        if file.is_file():
            return file
    raise BadInput(f"There is no file {str(name)!r}. `oddtable restore` alone lists the copies.")


def restore(backup: Path) -> Path | None:
    """Put a copy in place of every table. Returns where what it replaced is kept, if anything."""
    with _draft() as staged:
        copying.stage(backup, staged)
        return _restore_postgresql(staged) if postgres.in_use() else _restore_sqlite(staged)


def _restore_postgresql(staged: Path) -> Path | None:
    with postgres.holding(postgres.Lock.SCHEMA):
        if not postgres.ask("pg_try_advisory_lock(%s)", postgres.Lock.SERVING.value):
            raise NotNow("oddtable is serving this database. Stop it first, on every machine.")
        replaced = make("before-restore") if Schema(connection).version else None
        copying.load(staged)
    return replaced


def _restore_sqlite(staged: Path) -> Path | None:
    live, replaced = Path(settings.DATA, folder.DATABASE_FILE), None
    parts = [live.with_name(live.name + ending) for ending in ("-wal", "-shm")]
    with folder.claimed(settings.DATA):
        try:
            if live.exists() and live.stat().st_size:
                replaced = make("before-restore")
        except copying.Damaged:
            replaced = live.replace(_new_name("damaged"))  # someone may yet mend it
            with suppress(FileNotFoundError):
                parts[0].replace(f"{replaced}-wal")
        for part in parts:
            part.unlink(missing_ok=True)
        staged.replace(live)
    return replaced


def _new_name(occasion: str) -> Path:
    now = datetime.now(UTC)
    return shelf() / f"{now:%Y-%m-%dT%H%M%S}.{now.microsecond // 1000:03}Z-{occasion}.sqlite3"


@contextmanager
def _draft() -> Iterator[Path]:
    folder.make(settings.DATA)
    folder.make(shelf())
    for abandoned in shelf().glob("draft-*"):  # by a server that was killed
        if _age(abandoned) > A_DAY:
            abandoned.unlink(missing_ok=True)
    handle, name = mkstemp(prefix="draft-", dir=shelf())
    os.close(handle)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def _age(file: Path) -> float:
    try:
        return time.time() - file.stat().st_mtime
    except FileNotFoundError:  # another process has just finished with it
        return 0
