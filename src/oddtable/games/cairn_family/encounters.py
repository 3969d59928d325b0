"""Reaction rolls and morale triggers, for the two games that keep Cairn's."""

from collections.abc import Iterable, Sequence
from typing import Any


def reaction_band(total: int) -> int:
    """Which of the five bands, from the most hostile at 0, a roll of 2d6 falls in."""
    return sum(total > highest for highest in (2, 5, 8, 11))


def forget_losses(world: Any, fallen: Iterable[Any]) -> None:
    """Those who fell in one fight are no casualties of whoever comes to the next."""
    world.morale = {}
    for foe in fallen:
        foe.group = "Beaten earlier"


def morale_triggers(started: int, lost: int, tested: Sequence[str]) -> list[str]:
    """The triggers that a group has newly met. Half rounds up, and each is met once."""
    met = {"first casualty": lost >= 1, "half their number": 2 * lost >= started}
    return [name for name, holds in met.items() if holds and started > 1 and name not in tested]
