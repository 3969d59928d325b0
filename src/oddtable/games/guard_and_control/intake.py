"""Stat lines. The book converts nothing, so we read Cairn's HP as Guard and its WIL as CTRL."""

from functools import partial

from oddtable.engine.statblock import Converted, Intake, StatBlock
from oddtable.games.cairn_family.intake import Reading, printed, stat_line
from oddtable.games.guard_and_control.world import ABILITIES, Creature, Item


def _convert(block: StatBlock, *, foe: bool) -> Converted[Creature]:
    reading = Reading(block, "Guard and Control", foe=foe)
    guard, scores = reading.pool("Guard"), reading.numbers("CTRL")
    creature = Creature(name=block.name, detachment=block.detachment)
    weapons = reading.weapons(Item)
    for weapon, attack in weapons:
        weapon.ranged = "ranged" in attack.tags
    if block.critical:
        reading.remarks.append("What its Critical Damage does is a note, for the GM to apply.")
    numbers = {"guard": guard} | dict(zip(ABILITIES, scores, strict=True))
    reading.finish(creature, [weapon for weapon, _ in weapons], **numbers)
    return Converted(creature, reading.remarks)


def line(creature: Creature) -> str:
    return stat_line(
        creature,
        f"{creature.guard} GD",
        *(f"{creature.score(each)} {name}" for each, name in ABILITIES.items()),
        *(printed(weapon, ranged=weapon.ranged) for weapon in creature.weapons),
        creature.detachment and "detachment",
    )


INTAKE = Intake(partial(_convert, foe=True), partial(_convert, foe=False), line)
