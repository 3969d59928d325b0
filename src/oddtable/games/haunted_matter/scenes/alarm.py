"""The alarm clock of pressure, of a room search, and of acting in hiding."""

from typing import Protocol

from oddtable.engine.audience import ALL
from oddtable.engine.explanation import signed
from oddtable.games.haunted_matter.panels import Gauge
from oddtable.games.haunted_matter.words import OUTCOMES, Outcome
from oddtable.games.haunted_matter.world import Playing

ADVANCE = "pressure.advance"
SHIFTS: dict[Outcome, int] = {
    "critical-success": -2,
    "full": 0,
    "partial": 1,
    "failure": 2,
    "critical-failure": 3,
}


class Alarmed(Protocol):
    alarm: int

    @property
    def alarm_size(self) -> int: ...


def rings(scene: Alarmed) -> bool:
    return scene.alarm >= scene.alarm_size


def shift(play: Playing, scene: Alarmed, by: int, cause: str, *rules: str, to: str = ALL) -> None:
    scene.alarm = min(max(scene.alarm + by, 0), scene.alarm_size)
    change = f"{signed(by) if by else 'No change'} for {cause}"
    play.tell(f"{change}: the alarm is at {scene.alarm} of {scene.alarm_size}.", *rules, to=to)


def shift_for(play: Playing, scene: Alarmed, outcome: Outcome, *rules: str, to: str = ALL) -> None:
    shift(play, scene, SHIFTS[outcome], f"the {OUTCOMES[outcome]}", ADVANCE, *rules, to=to)


def dial(scene: Alarmed) -> Gauge:
    return Gauge("Alarm", scene.alarm, scene.alarm_size)
