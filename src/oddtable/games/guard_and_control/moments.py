"""The points at which one chapter's rules may add to another's."""

from functools import cache
from typing import Any, TypeVar

from msgspec import Struct

from oddtable.engine.effects import Effect, Effects, Handler, Modifier, Moment
from oddtable.engine.fields import Field, Values
from oddtable.games.guard_and_control.world import Ability, Creature, Playing

C = TypeVar("C")
R = TypeVar("R")

# What a modifier may change in a save. The last two give the sides of a die thrown with the d20.
TARGET, FLOOR, TARGET_DIE, FLOOR_DIE = "target", "floor", "target-die", "floor-die"


class Saving(Struct, frozen=True):
    play: Playing
    creature: Creature
    ability: Ability
    choices: Values = {}  # from the save's card


class Elapsed(Struct, frozen=True):
    play: Playing
    start: int
    end: int


class Befallen(Struct, frozen=True):
    play: Playing
    creature: Creature


SAVE_OFFERS: Moment[Saving, Field] = Moment("a save's card is drawn up")
SAVE_MODIFIERS: Moment[Saving, Modifier] = Moment("a save is planned; change nothing here")
SAVED: Moment[Saving, None] = Moment("a save has been rolled; pay for its choices here")
TIME_PASSED: Moment[Elapsed, None] = Moment("the clock has moved")
RESTED: Moment[Befallen, None] = Moment("someone has rested for a turn or longer")
SLEPT: Moment[Befallen, None] = Moment("someone has slept, and Fatigue is about to clear")
KILLED: Moment[Befallen, None] = Moment("someone has died")

_EFFECTS = Effects()
_RULES: list[str] = []


def always(rule: str) -> Effect:
    """An effect that is heard at every moment. Its handlers decide whether they apply."""
    if rule not in _RULES:
        _RULES.append(rule)
    return _EFFECTS(rule)


@cache
def _lineup(moment: Moment[Any, Any]) -> tuple[Handler, ...]:
    return _EFFECTS.lineup(moment, sorted(_RULES))


_EFFECTS.on_change(_lineup.cache_clear)


def gather(moment: Moment[C, R], context: C) -> list[R]:
    found: list[R] = []
    for handler in _lineup(moment):
        found += handler(context) or ()
    return found
