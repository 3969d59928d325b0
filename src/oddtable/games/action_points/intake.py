"""Stat lines. The book follows Cairn, whose creatures need only their action points."""

import re
from functools import partial

from oddtable.engine.statblock import Converted, Intake, StatBlock, shortened
from oddtable.errors import BadInput
from oddtable.games.action_points.world import ATTRIBUTES, SHORT, Creature, Item
from oddtable.games.cairn_family.intake import Reading, printed, stat_line

USUAL_AP = Creature(name="").max_ap
_DRAIN = re.compile(r"\b1?d(\d\d?) (?:damage to |points? of )?(STR|DEX|WIL)\b")
_LINGERS = re.compile(r"\b(?:per|each|every|heals?|regains?|recovers?|save)\b", re.IGNORECASE)


def _convert(block: StatBlock, *, foe: bool) -> Converted[Creature]:
    reading = Reading(block, "Action Points", foe=foe)
    hp, scores = reading.pool("HP"), reading.numbers("WIL", "AP")
    if isinstance(ap := block.scores.get("AP", USUAL_AP), str):
        raise BadInput(f"{block.name} has {ap} AP. Give a number, such as {USUAL_AP} AP.")
    if "AP" not in block.scores:
        reading.remarks.append(f"No AP is given, so it has the usual {USUAL_AP}.")
    creature = Creature(name=block.name, detachment=block.detachment)
    weapons = reading.weapons(Item)
    for weapon, attack in weapons:
        weapon.ranged = "ranged" in attack.tags
    if block.critical:
        _arm_critical(creature, block.critical, reading.remarks)
    numbers = {"hp": hp, "ap": ap} | dict(zip(ATTRIBUTES, scores, strict=True))
    reading.finish(creature, [weapon for weapon, _ in weapons], **numbers)
    return Converted(creature, reading.remarks)


def _arm_critical(creature: Creature, effect: str, remarks: list[str]) -> None:
    """Only a plain loss, once and at once, is rolled for the GM."""
    creature.on_critical = shortened(effect)
    if (drain := _DRAIN.search(effect)) and not _LINGERS.search(effect):
        creature.drain_die = int(drain[1])
        creature.drains = next(each for each in ATTRIBUTES if SHORT[each] == drain[2])
        remarks.append(f"Its critical damage drains d{drain[1]} {drain[2]}.")


def line(creature: Creature) -> str:
    return stat_line(
        creature,
        f"{creature.hp} HP",
        *(f"{creature.score(each)} {SHORT[each]}" for each in ATTRIBUTES),
        creature.max_ap != USUAL_AP and f"{creature.max_ap} AP",
        *(printed(weapon, ranged=weapon.ranged) for weapon in creature.weapons),
        creature.detachment and "detachment",
    )


INTAKE = Intake(partial(_convert, foe=True), partial(_convert, foe=False), line)
