"""Who is looking, and what is meant for them."""

from typing import Protocol

from msgspec import Struct

# An audience is one of these three, or a seat's id, which means that seat and the GM.
ALL = "all"
GM = "gm"
PLAYERS = "players"  # stands in for something that only the GM sees whole


class Sheet(Protocol):
    """Whatever a player can hold and be asked about."""

    id: str
    name: str
    holder: str | None


class Viewer(Struct, frozen=True):
    seat: str
    now: int = 0  # seconds of play so far, for a view that shows timers
    sees_odds: bool = True  # a table can hide them from its players

    @property
    def gm(self) -> bool:
        return self.seat == GM

    def hears(self, audience: str) -> bool:
        return audience != PLAYERS if self.gm else audience in (ALL, PLAYERS, self.seat)

    def holds(self, sheet: Sheet) -> bool:
        return self.gm or sheet.holder == self.seat


THE_GM = Viewer(GM)
