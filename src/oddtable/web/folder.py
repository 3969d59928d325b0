"""The data folder: the database, and the keys that belong to the server itself."""

import secrets
from pathlib import Path

DATABASE_FILE = "oddtable.sqlite3"
KEY_LENGTH = 32


def new_key() -> str:
    """192 random bits that need no escaping in a URL, a header or a cookie."""
    return secrets.token_urlsafe(KEY_LENGTH * 3 // 4)


def prepare(folder: Path) -> None:
    """Create what is missing, for its owner's eyes alone. Raises OSError if it is not writable."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / DATABASE_FILE).touch(mode=0o600)


def kept_key(path: Path) -> str:
    """The key in this file, which is made on first use."""
    if path.exists() and (key := path.read_text(encoding="utf-8", errors="replace").strip()):
        return key
    key = new_key()
    path.touch(mode=0o600)
    path.write_text(key + "\n", encoding="utf-8")
    return key
