"""The time of day, the hour that the badly hurt have left, and deprivation."""

from typing import Any

from oddtable.engine.explanation import count
from oddtable.engine.play import Play
from oddtable.games.cairn_family.records import DAY, HOUR, MINUTE, Creature, World


def time_of_day(time: int) -> str:
    return f"Day {time // DAY + 1}, {time % DAY // HOUR:02}:{time % HOUR // MINUTE:02}"


def span(seconds: int) -> str:
    for unit, name in ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute")):
        if seconds >= unit and (seconds % unit == 0 or unit == MINUTE):
            return count(seconds // unit, name)
    return count(seconds, "second")


def start_dying(world: World[Any, Any], creature: Creature[Any]) -> None:
    """A second wound does not give a new hour."""
    if creature.dies_at is None:
        creature.dies_at = world.time + HOUR


def out_of_time(world: World[Any, Any], creature: Creature[Any]) -> bool:
    return creature.dies_at is not None and world.time >= creature.dies_at


def deprive(play: Play[Any], creature: Creature[Any], cause: str, rule: str) -> None:
    if cause not in creature.deprived:
        creature.deprived[cause] = play.state.time
        play.tell(f"{creature.name} is deprived: {cause}.", rule, to=creature.audience)


def relieve(play: Play[Any], creature: Creature[Any], cause: str, rule: str = "") -> None:
    """Each cause ends by itself, and deprivation ends with the last."""
    if creature.deprived.pop(cause, None) is not None:
        still = f"is still deprived: {', '.join(creature.deprived)}"
        state = still if creature.deprived else "is no longer deprived"
        play.tell(f"{creature.name} {state}.", rule, to=creature.audience)


def days_deprived(creature: Creature[Any], start: int, end: int) -> int:
    """How many whole days of deprivation were completed between two times."""
    if not creature.deprived:
        return 0
    since = min(creature.deprived.values())
    return (end - since) // DAY - max(start - since, 0) // DAY
