"""Stored entries, read for as little as the journal needs. A whole campaign passes through here."""

from datetime import datetime
from typing import Any

import msgspec
from msgspec import Raw, Struct

from oddtable.engine.audience import ALL, Viewer
from oddtable.engine.explanation import Line
from oddtable.table.formats import Unreadable


class Shift(Struct, gc=False):
    """A `Change` whose values stay as JSON until somebody wants them. An unset one is empty."""

    path: tuple[str, ...]
    before: Raw = Raw()
    after: Raw = Raw()


class Skimmed(Struct, gc=False):
    """Some of an `Entry`."""

    seq: int
    at: datetime
    action: int
    by: str
    name: str
    args: Raw = Raw(b"{}")
    lines: tuple[Line, ...] = ()
    changes: tuple[Shift, ...] = ()
    undoes: tuple[int, ...] = ()
    passing: bool = False

    def told(self, viewer: Viewer) -> list[Line]:
        return [line for line in self.lines if not line.detail and viewer.hears(line.audience)]

    @property
    def told_to_players(self) -> list[Line]:
        """What every player heard."""
        return self.told(Viewer(ALL))


_DECODER = msgspec.json.Decoder(Skimmed)


def skim(text: str) -> Skimmed:
    try:
        return _DECODER.decode(text)
    except msgspec.DecodeError as error:
        raise Unreadable(f"This table's saved data is damaged: {error}.") from None


def opened(value: Raw) -> Any:
    return msgspec.json.decode(value) if len(value) else None
