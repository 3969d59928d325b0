"""Stat lines: the game's own, and those of Cairn and its kin by the book's conversion."""

import re
from functools import partial

from oddtable.engine.statblock import Converted, Intake, StatBlock, shortened
from oddtable.errors import BadInput
from oddtable.games.brighter_worlds.rolls import TRACK, Die, die_for
from oddtable.games.brighter_worlds.world import ATTRIBUTES, Creature, Item
from oddtable.games.cairn_family.intake import Reading, printed, stat_line

_EFFECT = re.compile(r"\bon (?:direct|critical) damage", re.IGNORECASE)
_STRIKES = re.compile(
    r"(?:deals )?(?:direct damage )?(?:to )?(DEX|WIL)(?: damage)?(?:$|[,.])", re.IGNORECASE
)


def _convert(block: StatBlock, *, foe: bool) -> Converted[Creature]:
    reading = Reading(block, "Brighter Worlds", foe=foe)
    grit, scores = reading.pool("Grit"), reading.scores("WIL", "d6")
    dice = {
        attribute: _die(reading, name, score)
        for (attribute, name), score in zip(ATTRIBUTES.items(), scores, strict=True)
    }
    weapons = reading.weapons(Item)
    for weapon, attack in weapons:
        weapon.effect = shortened(attack.note if _EFFECT.search(attack.note) else block.critical)
        weapon.kind = "ranged" if "ranged" in attack.tags else "plain"
        if strikes := _STRIKES.match(attack.note):
            weapon.strikes = "dexterity" if strikes[1].upper() == "DEX" else "willpower"
    if block.critical and weapons and block.pool != "Grit":
        reading.remarks.append("Its Critical Damage effect now follows any Direct Damage.")
    if block.detachment:
        reading.set_aside("detachment")
    creature = Creature(name=block.name)
    reading.finish(creature, [weapon for weapon, _ in weapons], **{"grit": grit} | dice)
    return Converted(creature, reading.remarks)


def _die(reading: Reading, name: str, score: int | str) -> Die:
    # Beside Grit, a 0 is the end of the game's own track of dice, and no score from Cairn.
    if isinstance(score, int) and (score or reading.block.pool != "Grit"):
        reading.remarks.append(f"{score} {name} becomes a {die_for(score)}.")
        return die_for(score)
    if str(score) not in TRACK:
        raise BadInput(f"{reading.block.name} has {score} {name}, but an attribute is d4 to d12.")
    return TRACK[TRACK.index(str(score))]


def line(creature: Creature) -> str:
    return stat_line(
        creature,
        f"{creature.grit} Grit",
        *(f"{creature.die(each)} {name}" for each, name in ATTRIBUTES.items()),
        *(
            printed(
                weapon,
                ranged=weapon.kind == "ranged",
                note="" if weapon.strikes == "strength" else f"to {ATTRIBUTES[weapon.strikes]}",
            )
            for weapon in creature.weapons
        ),
    )


INTAKE = Intake(partial(_convert, foe=True), partial(_convert, foe=False), line)
