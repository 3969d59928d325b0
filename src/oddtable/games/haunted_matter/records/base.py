"""What the other records are made of."""

from typing import Literal

from msgspec import Struct

Until = Literal[
    "turns", "turn-start", "scene", "real-time", "story-time", "long-rest", "session", "ended"
]
Period = Literal["scene", "short-rest", "long-rest", "session"]


class Record(Struct, forbid_unknown_fields=True):
    pass


class Lasting(Record):
    """An effect that is on a creature or a zone for a while. `lasting` begins and ends them."""

    effect: str
    name: str  # for its tag; with none it is not shown
    until: Until = "scene"
    left: int = 0  # turns; or the second of play, or the story's hour, at which it ends
    by: str = ""  # who caused it
    counted_by: str = ""  # whose turns count, if not its holder's own or a zone's rounds
    detail: str = ""
    amount: int = 0
