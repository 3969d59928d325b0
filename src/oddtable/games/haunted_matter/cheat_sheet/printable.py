"""Where the one-page reference reads differently."""

from oddtable.games.haunted_matter import printable
from oddtable.games.haunted_matter.cheat_sheet.edition import sheet
from oddtable.games.haunted_matter.cheat_sheet.opportunity import DAMAGE
from oddtable.games.haunted_matter.maneuvers import MANEUVERS
from oddtable.games.haunted_matter.printable import Entries
from oddtable.games.haunted_matter.world import World

DIFFERENCES: dict[str, Entries] = {
    "Your turn": {
        "Maneuvers": f"{', '.join(MANEUVERS.values()).capitalize()}. Disadvantage on a larger "
        "target, or on any repeat.",
        "Numbers": "The larger side in a zone deals +1 a die. The smaller provokes by leaving.",
        "Sustained effects": "Your main die of 5–6 breaks one, and an enemy's 1–2. Pay 1 fatigue "
        "to keep it.",
        "Opportunity attack": f"{DAMAGE} damage: to an enemy on your d6 of 4–6, or to you if your "
        "next main die is 1–3.",
    },
    "Damage": {
        "Exchange": "Each 4–6 deals your weapon's damage. Each 1–3 is a die for the enemy, which "
        "has one at least.",
        "Untrained": "−1 a die, down to nothing.",
        "Below 0 HP": "Roll one. 6: lose it, and have 1 HP. 4–5: 3 fatigue as well. 1–3: you are "
        "dying, and lose nothing.",
    },
    "Enemies": {
        "On a partial": "A move, and a soft move (attack, maneuver, item) or a hard one (heavy "
        "hit, power, status) that a test avoids.",
        "On a failure": "A move, and a hard move or two soft ones.",
        "Order": "Conditions, story, main die, move, zone, reaction, zone test.",
        "Clock": "It starts at random, and moves one more than the main die. A critical doubles "
        "it all.",
        "Powerful": "Conditions need a main die of 5–6, or a 4 and 1 fatigue.",
    },
    "Conditions": {
        "Frightened": "You cannot approach the source, and flee its zone. Always disadvantage.",
        "Charmed": "Test will each turn. A full success frees you; a partial does for 1 fatigue "
        "and the turn.",
        "Grappled, entangled": "No move, and attackers have advantage. Test athletics each turn; "
        "a partial frees you for 1 fatigue and the turn.",
        "Slowed": "Disadvantage in a turn in which you move.",
        "Stunned": "No turn and no armor. Attackers deal +2 a die.",
        "Standing up": "A move, and it provokes.",
        "Picking up": "It provokes. For a weapon, a move or an action will do instead.",
        "Hidden, invisible": "You attack with advantage. Attackers roll perception, with "
        "disadvantage.",
    },
}


@sheet.replaces(printable.sections)
def _sections(world: World) -> dict[str, Entries]:
    usual = printable.sections.usual(world)
    return {title: entries | DIFFERENCES.get(title, {}) for title, entries in usual.items()}
