"""Tables and entries to and from JSON. Whatever a release stored must keep opening here.

A field with a default can be added freely. Any other change raises VERSION, and adds a step that
rewrites the older data before it is converted.
"""

from typing import Annotated, Any, TypeVar

import msgspec

from oddtable.engine.audience import GM
from oddtable.errors import Refusal
from oddtable.games import GAME_IDS, game_named
from oddtable.table.records import Entry, Record, Table

VERSION = 1
T = TypeVar("T", Table, Entry)


class Unreadable(Refusal):
    """Stored data is damaged, or was written by a later version."""


class _Versioned(msgspec.Struct):
    version: Annotated[int, msgspec.Meta(ge=1)]


def dump(record: Record) -> str:
    return msgspec.json.encode(record).decode()


def load(text: str, shape: type[T]) -> T:
    try:
        if (version := msgspec.json.decode(text, type=_Versioned).version) > VERSION:
            raise Unreadable(
                f"A newer oddtable saved this table, in format {version}. Upgrade to open it."
            )
        record = msgspec.json.decode(text, type=shape)
        if isinstance(record, Table):
            _check(record)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Unreadable(f"This table's saved data is damaged: {error}.") from None
    return record


def _check(table: Table) -> None:
    if table.game not in GAME_IDS:
        raise Unreadable(f"This oddtable has no game {table.game[:60]!r}. Upgrade to open it.")
    if GM not in table.seats:
        raise msgspec.ValidationError("the GM has no seat")
    msgspec.convert(table.state, game_named(table.game).state)


def plain(record: object) -> Any:
    """A deep copy as JSON would give it back, so that it equals what is loaded later."""
    return msgspec.json.decode(msgspec.json.encode(record))
