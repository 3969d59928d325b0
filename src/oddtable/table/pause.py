"""The pause button, a safety tool: anyone may stop play, and nobody learns who did."""

from typing import Annotated

from oddtable.engine.audience import Viewer
from oddtable.engine.explanation import Line
from oddtable.engine.parameters import Label
from oddtable.errors import NotNow
from oddtable.table.requests import REQUESTS
from oddtable.table.sitting import NOBODY, Sitting

PAUSE, RESUME = "table.pause", "table.resume"
UNNAMED = (PAUSE, RESUME)


def taker(seat: str, name: str) -> Viewer:
    """Who takes an action. These two are never handed the seat, so they cannot record it."""
    return Viewer(NOBODY if name in UNNAMED else seat)


@REQUESTS.add(PAUSE)
def pause(sitting: Sitting) -> None:
    """Stop play, without being named. Timers stand still, and nothing is lost."""
    if not sitting.table.pause:
        sitting.table.pause = sitting.write(
            PAUSE, lines=[Line("Play is paused.")], passing=True
        ).seq


@REQUESTS.add(RESUME)
def resume(sitting: Sitting, pause: Annotated[int, Label("Pause", 0, 2**31 - 1)] = 0) -> None:
    """Go on, without being named. With `pause`, a tap that arrives late ends no later one."""
    if not sitting.table.pause:
        return
    if pause not in (0, sitting.table.pause):
        raise NotNow("Play has been paused again since then.")
    sitting.table.pause = 0
    sitting.write(RESUME, lines=[Line("Play goes on.")], passing=True)
