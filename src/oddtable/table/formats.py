"""Tables and entries to and from JSON. Whatever a release stored must keep opening here.

A field with a default can be added freely. Any other change raises VERSION, and adds a step that
rewrites the older data before it is converted.
"""

from typing import Any, TypeVar

import msgspec

from oddtable.errors import Refusal
from oddtable.table.records import Entry, Table

VERSION = 1
T = TypeVar("T", Table, Entry)


class Unreadable(Refusal):
    """Stored data is damaged, or was written by a later version."""


class _Versioned(msgspec.Struct):
    version: int


def dump(record: Table | Entry) -> str:
    return msgspec.json.encode(record).decode()


def load(text: str, shape: type[T]) -> T:
    try:
        if (version := msgspec.json.decode(text, type=_Versioned).version) > VERSION:
            raise Unreadable(
                f"A newer oddtable saved this table, in format {version}. Upgrade to open it."
            )
        return msgspec.json.decode(text, type=shape)
    except msgspec.DecodeError as error:
        raise Unreadable(f"This table's saved data is damaged: {error}.") from None


def plain(record: object) -> Any:
    """A deep copy as JSON would give it back, so that it equals what is loaded later."""
    return msgspec.json.decode(msgspec.json.encode(record))
