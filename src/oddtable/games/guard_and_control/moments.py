"""The points at which one chapter's rules may add to another's."""

from dataclasses import dataclass, field
from typing import TypeVar

from oddtable.engine.effects import Effect, Effects, Modifier, Moment
from oddtable.engine.fields import Field, Values
from oddtable.games.guard_and_control.world import Ability, Creature, Playing

C = TypeVar("C")
R = TypeVar("R")

# What a modifier may change in a save. The last two give the sides of a die thrown with the d20.
TARGET, FLOOR, TARGET_DIE, FLOOR_DIE = "target", "floor", "target-die", "floor-die"


@dataclass(frozen=True)
class Saving:
    play: Playing
    creature: Creature
    ability: Ability
    choices: Values = field(default_factory=dict)  # from the save's card


@dataclass(frozen=True)
class Elapsed:
    play: Playing
    start: int
    end: int


@dataclass(frozen=True)
class Befallen:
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


def gather(moment: Moment[C, R], context: C) -> list[R]:
    return _EFFECTS.gather(moment, sorted(_RULES), context)
