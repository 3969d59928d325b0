"""The data folder: the database, and the keys that belong to the server itself."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from oddtable.errors import NotNow

DATABASE_FILE = "oddtable.sqlite3"
KEY_LENGTH = 32
_LOCK_FILE = "lock"


def new_key() -> str:
    """192 random bits that need no escaping in a URL, a header or a cookie."""
    return secrets.token_urlsafe(KEY_LENGTH * 3 // 4)


def make(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def prepare(folder: Path) -> None:
    """Create what is missing, for its owner's eyes alone. Raises OSError if it is not writable."""
    make(folder)
    (folder / DATABASE_FILE).touch(mode=0o600)


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Keeps other servers, and restores, out. SQLite's lock works anywhere, and dies with us."""
    with closing(sqlite3.connect(folder / _LOCK_FILE, timeout=2, isolation_level=None)) as lock:
        try:
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_BUSY":
                raise
            raise NotNow(f"Another oddtable is using {folder}. Stop it first.") from None
        yield


def knock(folder: Path) -> None:
    """Tell the server that has claimed it, if any, that a table was changed from outside."""
    with suppress(OSError):
        os.utime(folder / _LOCK_FILE)


def last_knock(folder: Path) -> int:
    try:
        return (folder / _LOCK_FILE).stat().st_mtime_ns
    except OSError:
        return 0


def kept_key(path: Path) -> str:
    """The key in this file, which is made on first use."""
    if path.exists() and (key := path.read_text(encoding="utf-8", errors="replace").strip()):
        return key
    key = new_key()
    path.touch(mode=0o600)
    path.write_text(key + "\n", encoding="utf-8")
    return key
