"""What arcana have the table remember."""

from typing import Any

from oddtable.games.haunted_matter.records.base import Record


class Mark(Record):
    """A moment to which time can be wound back. It holds every secret, so no view shows it."""

    by: str  # a character's id
    played: int  # the second of play at which it was set
    world: dict[str, Any]  # as plain data, which gains the defaults of later fields when opened
    scene_over: bool = False
    brought: dict[str, str] = {}  # by item: the last character made since then to have held it
