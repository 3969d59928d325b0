"""The one-page reference. Its figures come from the rules themselves, as this table has them."""

from msgspec import Struct

from oddtable.engine.explanation import count
from oddtable.games.haunted_matter import editions
from oddtable.games.haunted_matter.afflictions import TURNS
from oddtable.games.haunted_matter.armor import MOST_MAGICAL, MOST_PHYSICAL
from oddtable.games.haunted_matter.battlefield.heights import KNOCKDOWNS_THAT_GROUND
from oddtable.games.haunted_matter.critical import remedy
from oddtable.games.haunted_matter.damage import STOPPED_BY_A_POINT, base_damage
from oddtable.games.haunted_matter.editions import varies
from oddtable.games.haunted_matter.fatigue import WEARY_AT
from oddtable.games.haunted_matter.fight import HP_FOR_A_FATIGUE
from oddtable.games.haunted_matter.magic.spells import (
    COMPLEXITIES,
    DURATIONS,
    SCALES,
    ZONES_A_SUCCESS,
)
from oddtable.games.haunted_matter.maneuvers import MANEUVERS
from oddtable.games.haunted_matter.morale import breaking_point
from oddtable.games.haunted_matter.optional.buying import may_buy
from oddtable.games.haunted_matter.optional.last_defense import PARTIAL_AVOIDS
from oddtable.games.haunted_matter.optional.mounts import LEAST_HANDLING
from oddtable.games.haunted_matter.pool import MOST_DICE
from oddtable.games.haunted_matter.rolling import PUSH_COST
from oddtable.games.haunted_matter.stances import PREPARED_DAMAGE
from oddtable.games.haunted_matter.tables import TIERS, WEAPONS
from oddtable.games.haunted_matter.weapons import LONGEST_RANGE
from oddtable.games.haunted_matter.words import STATUSES, Status, StatusGroup, titled
from oddtable.games.haunted_matter.world import World
from oddtable.games.haunted_matter.zones import KINDS

Entries = dict[str, str]  # by the term that each explains
STATUS_EFFECTS: dict[Status, str] = {
    "weakened": "−1 die, physical traits",
    "wounded": "1 fatigue, short of a full success",
    "mauled": "You take +1 a die",
    "soar": "Physical failure: lose a critical die",
    "shocked": "No armor",
    "cut-open": "Each 1 takes 2 off the top die",
    "sensitive": "Double fatigue",
    "jittery": "−1 die, social and specialization",
    "hallucinating": "No full successes",
    "distracted": "−1 die, mental traits",
    "broken": "2 dice at most",
    "uncertain": "4s fail",
}


class TierRow(Struct):
    name: str
    hp: int
    dice: int
    base_damage: int


class Reference(Struct):
    edition: str
    tiers: list[TierRow]
    sections: dict[str, Entries]


def reference(world: World) -> Reference:
    tiers = [
        TierRow(titled(name), tier.hp, tier.rank, base_damage(world, name))
        for name, tier in TIERS.items()
    ]
    return Reference(titled(editions.edition_of(world)), tiers, sections(world))


@varies
def sections(world: World) -> dict[str, Entries]:
    edition = editions.edition_of(world)
    return {
        "Rolling": _rolling(world),
        "Your turn": _turn(),
        "Damage": _damage(world),
        "Spells, in successes": _spells(),
        "Enemies": _enemies(world),
        "Conditions": _conditions(world),
        "Physical statuses (d6)": _statuses("physical"),
        "Mental statuses (d6)": _statuses("mental"),
        "Zones (d12)": _rolled({kind: editions.summary(edition, f"zone.{kind}") for kind in KINDS}),
        "Optional rules in use": _optional(world),
    }


def _rolled(entries: Entries) -> Entries:
    """A table to roll on, so each term follows its face."""
    return {f"{face} {titled(term)}": entries[term] for face, term in enumerate(entries, 1)}


def _statuses(group: StatusGroup) -> Entries:
    return _rolled({status: f"{STATUS_EFFECTS[status]}." for status in STATUSES[group]})


def _rolling(world: World) -> Entries:
    rules = world.house_rules
    return {
        "Pool": f"A d6 for each level of the trait, {MOST_DICE} at most. One is the main die.",
        "Highest die": "6 is a full success, 4–5 a partial, 1–3 a failure.",
        "Double 5": "With no 6, the enemy cannot use your 3s.",
        "Criticals": "Two 6s earn a narrative die. Two 1s fail and give a splinter, unless 6s "
        "cancel them.",
        "More dice": f"Push for {PUSH_COST} fatigue, or an ally helps for 1. Each advantage adds a "
        "die, and each disadvantage takes one.",
        "Splinter": "A main die of 1 uses it up, and drops a success by one step.",
        "Madness": "Each point adds a d10: a 1 is a critical failure, a 10 a critical success. "
        f"At {rules.madness_limit} the GM takes over.",
        "Fatigue": f"Each point takes a slot and 1 HP. From {WEARY_AT}, you have disadvantage.",
        "Rest": f"An hour removes {rules.short_rest_fatigue} fatigue, and a night "
        f"{rules.long_rest_fatigue}.",
        "After a scene": f"HP and armor return. Every {HP_FOR_A_FATIGUE} HP costs 1 fatigue.",
    }


def _turn() -> Entries:
    return {
        "You have": "A move and an action, or two moves. Then one enemy reacts.",
        "No roll": "The enemy reacts as to a partial, with one die.",
        "Maneuvers": f"{', '.join(MANEUVERS.values()).capitalize()}. Disadvantage on a larger "
        "target, or if you did the same last turn.",
        "Prepare": f"Name a trigger: an attack then deals {PREPARED_DAMAGE}, a maneuver works, or "
        "a defense blocks a die.",
        "Hide": "1 fatigue, away from enemies, for as many turns as your stealth.",
        "Shooting": f"As many zones as your aim, up to {LONGEST_RANGE}. Disadvantage in your own.",
        "Numbers": "The larger side in a zone deals +1 a die. The smaller pays 1 fatigue to leave.",
        "Sustained effects": "Your main die of 6 breaks one, or a 5 for 1 fatigue. An enemy needs "
        "a 1, or a 2 and 1 HP.",
    }


def _damage(world: World) -> Entries:
    kinds = ("unarmed", "one-handed", "two-handed", "bow", "crossbow")
    weapons = ", ".join(f"{kind} {WEAPONS[kind].damage}" for kind in kinds)
    return {
        "Exchange": "Each 4–6 deals your weapon's damage. Each 1–3 is a die for the enemy.",
        "Weapons": f"{weapons.capitalize()}.",
        "Untrained": "−1 a die, but 1 at least.",
        "Armor": f"A point blocks one die, up to {STOPPED_BY_A_POINT} damage, once in a scene. "
        f"At most {MOST_PHYSICAL} physical and {MOST_MAGICAL} magical.",
        "Critical dice": f"You start with {world.house_rules.critical_dice}. "
        "If you must lose one and have none, you die.",
        "Below 0 HP": "Roll them all, and lose one. 6: you have 1 HP. 4–5: 3 fatigue as well. "
        "1–3: that, and you are dying.",
        "Dying": f"It takes {remedy(world).words} in medicine before your next turn.",
    }


def _spells() -> Entries:
    def priced(levels: dict[int, str]) -> str:
        return ", ".join(f"{words} ({cost})" for cost, words in levels.items()).capitalize() + "."

    return {
        "Casting": "1 fatigue, and a success earns one more. "
        "Religion is free, but needs a full success.",
        "Scale": priced(SCALES),
        "Complexity": priced(COMPLEXITIES),
        "Duration": priced(DURATIONS),
        "Range": f"{ZONES_A_SUCCESS} zones (0), each {ZONES_A_SUCCESS} more (1).",
    }


def _enemies(world: World) -> Entries:
    return {
        "On a full success": "It only moves.",
        "On a partial": "A move and one action.",
        "On a failure": "A move and two actions.",
        "Order": "Conditions, story, move and actions, then the main die's powers.",
        "Clock": "It moves one more than the main die. A critical doubles the die.",
        "Its tests": "Main die 1 is a full success, 2–5 a partial, 6 a failure. It pays fatigue "
        "in HP.",
        "Powerful": "Conditions and maneuvers need a main die of 5–6, or a 4 and 1 fatigue.",
        "Huge": "It hits everyone in its zone, and ignores maneuvers.",
        "At 0 HP": "A strong or powerful one keeps 1 HP on a d6 of 4–6.",
        "Round's end": "Each that has not reacted may move.",
        "Morale": f"Test will when the commander, or {breaking_point(world)[1].lower()} of them, "
        "have fallen.",
    }


def _conditions(world: World) -> Entries:
    return {
        "Blinded, deafened": f"One die for melee and aim, for {count(TURNS['blinded'], 'turn')}.",
        "Bleeding, poisoned, burning": f"{world.house_rules.ongoing_damage} damage each turn. "
        "Spend a turn to end it, or endure it with disadvantage.",
        "Frightened": "You cannot approach the source, and flee its zone. Disadvantage against it.",
        "Charmed": "Test will each turn. A full success frees you; a partial does for 1 fatigue, "
        "as the turn ends.",
        "Grappled, entangled": "No move, and attackers have advantage. Test athletics each turn; "
        "a partial may pay 1 fatigue to get free.",
        "Grappling": "You can drag them. Disadvantage on all else.",
        "Pushed": "1 zone back, where the first damage fells you.",
        "Slowed": "Disadvantage.",
        "Fast": "One more move, or advantage.",
        "Stunned": "No turn and no armor. Attackers have advantage, and deal +2 a die.",
        "Prone": "Disadvantage, and attackers have advantage.",
        "Standing up": "A move or 1 fatigue, and 2 damage beside an enemy.",
        "Disarmed": "You take +1 a die.",
        "Picking up": "A move, an action, or 1 fatigue and a disadvantage.",
        "Hidden, invisible": "You attack with advantage, and are attacked with disadvantage.",
    }


def _optional(world: World) -> Entries:
    rules = world.house_rules
    entries = {
        "Buying effects": may_buy(world)
        and "Each spare success buys a maneuver, a move or an item's use, for 1 fatigue.",
        "Mounts": rules.mounts
        and f"A rider is fast, and needs animal handling {LEAST_HANDLING} to fight.",
        "Flight": rules.flight
        and f"Fast, and above zones and melee. {KNOCKDOWNS_THAT_GROUND} knockdowns ground you.",
        "Wall walking": rules.wall_walking
        and "One more move along walls. No melee reaches the ceiling.",
        "Last Defense": rules.last_defense
        and "Give up your action to test endurance against each physical hit. A full success "
        f"avoids it, for a splinter; a partial avoids {PARTIAL_AVOIDS}, for a status.",
        "Long campaign": rules.long_campaign and f"Advancements cost {rules.long_campaign} more.",
        "Group rolls": rules.group_raw_dice and "Each roller scores their highest die.",
        "Reputation": rules.global_reputation and "The party has one at large, too.",
    }
    return {term: text for term, text in entries.items() if isinstance(text, str)}
