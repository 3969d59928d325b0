"""What each race changes in play. A human's gift is chosen in `creation`."""

from collections.abc import Iterator

from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import Line
from oddtable.engine.fields import Field, flag
from oddtable.games.haunted_matter.contexts import Affliction, Attempt
from oddtable.games.haunted_matter.darkness import darkvision
from oddtable.games.haunted_matter.moments import AVERTING, OFFERS, POOL, RESTING, effect
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Character


def extra_questions(character: Character) -> Iterator[Modifier]:
    """To add wherever a roll earns questions for the GM."""
    if character.race == "elf":
        yield effect("race.elf").modifier("questions", 1, "an elf's keen senses")


darkvision(effect("race.dwarf"))
effect("race.elf").gives(RESTING, Stat.FATIGUE, 1, "an elf rests better")
effect("race.lobo").gives(
    POOL, Stat.LEAST_LEVEL, 4, "a lobo climbing", lambda a: a.chose("climbing")
)


@effect("race.lobo").on(OFFERS)
def _climbing(attempt: Attempt) -> Iterator[Field]:
    if attempt.trait == "athletics":
        yield flag("climbing", "Climbing: at least 4 dice", rule="race.lobo")


@effect("race.dwarf").on(AVERTING)
def _hardy(coming: Affliction) -> Iterator[Line]:
    if coming.what in ("poisoned", "weakened"):
        yield Line(
            f"{coming.victim.name} is a dwarf, and cannot be {coming.what}.", ("race.dwarf",)
        )
