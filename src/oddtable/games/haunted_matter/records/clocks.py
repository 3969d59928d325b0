"""What makes a clock run by itself."""

from typing import Literal

from oddtable.games.haunted_matter.records.base import Record
from oddtable.games.haunted_matter.records.foes import Foe

Trigger = Literal[
    "turn",
    "round",
    "roll",
    "success",
    "full-success",
    "failure",
    "hit",
    "scene",
    "rest",
    "long-rest",
    "hour",
    "day",
    "real-minute",
]


class Clockwork(Record):
    """It is kept under the id of its clock."""

    pattern: str
    trigger: Trigger | None = None  # none: only the GM moves it
    foe: str = ""  # the one that it is about
    reserve: Foe | None = None  # what arrives
    rival: str = ""  # the clock that it races against
    read_at: int | None = 0  # the hour, day or second of play counted up to; none while it is full
    unsized: bool = False  # the next roll's successes settle its size
