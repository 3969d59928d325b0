"""Stat lines: the book's `HP: | Damage:` line for foes, and one like it for characters."""

from oddtable.engine.statblock import Intake
from oddtable.games.haunted_matter.intake import characters, foes
from oddtable.games.haunted_matter.world import Character, Foe


def _line(creature: Character | Foe) -> str:
    return foes.line(creature) if isinstance(creature, Foe) else characters.line(creature)


INTAKE = Intake(foes.convert, characters.convert, _line)
