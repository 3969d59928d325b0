"""What an effect needs before it can have anything to say, and which of that a fight can offer.

A table listens to every effect. A forecast leaves out those whose needs its fight cannot meet.
"""

from collections.abc import Iterator
from enum import StrEnum

from oddtable.games.haunted_matter.records.scenes import Scenes
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Item, World


class Need(StrEnum):
    """The rule of a power or an item is a need too: that somebody has brought it."""

    PEOPLE = "people"  # to read the log, or to make a move or tick a box as no tactic does
    MAP = "map"
    PREPARED = "prepared"  # a prepared fight is on
    CLOCKS = "clocks"
    SCENE = "scene"  # something else is under way, such as a chase or a journey
    BODIES = "bodies"
    TRAITS = "traits"  # of foes; being a group is one
    KIT = "kit"  # an item that works by a rule of its own
    WARES = "wares"  # potions, gadgets and wonders
    UPGRADES = "upgrades"
    ARCANA = "arcana"
    POWERS = "powers"
    MARVELS = "marvels"  # anything more than plain people with plain arms, on foot, with no map
    AILMENTS = "ailments"  # ongoing damage, or being held
    READIED = "readied"  # a prepared action, or a shield wall
    BULK = "bulk"  # armor with a penalty
    POWERFUL = "powerful"  # a foe of that tier
    HARDSHIP = "hardship"  # the cold, or an overwhelming threat


# Marvels can bring about any of these.
_MUNDANE = {Need.AILMENTS, Need.READIED, Need.BULK, Need.POWERFUL, Need.HARDSHIP}
_BY_CHAPTER = {
    "power": Need.POWERS,
    "arcana": Need.ARCANA,
    **dict.fromkeys(("decoction", "elixir", "tactical", "tech", "wonder", "exotic"), Need.WARES),
}


def needs_met(world: World) -> frozenset[str]:
    """Now or later in this fight. A rule that adds more says so, by `reconsider` or `meet`."""
    present = {
        Need.MAP: world.zones,
        Need.PREPARED: world.prep.encounter,
        Need.TRAITS: world.prep.encounter,  # its parts may deal some out
        Need.CLOCKS: world.clockwork,
        Need.SCENE: _is_busy(world),
        Need.BODIES: world.bodies,
        Need.HARDSHIP: world.cold or world.overwhelmed,
    }
    met: set[str] = {need for need, there in present.items() if there}
    for creature in world.creatures:
        met.update(_brought_by(creature))
    for zone in world.zones.values():
        met.update(_rule(each.effect) for each in zone.lasting)
    for lying in world.dropped.values():
        met.update(_brought_with(lying.item))
    chapters = {each.partition(".")[0] for each in met}
    met.update(need for chapter, need in _BY_CHAPTER.items() if chapter in chapters)
    if met - _MUNDANE:
        met |= {Need.MARVELS, *_MUNDANE}
    return frozenset(met)


def _is_busy(world: World) -> bool:
    travel, lead = world.travel, world.plots.lead
    on_the_road = travel.journey or travel.obstacle or travel.reached
    roles = lead.guides or lead.watchers or lead.pathfinders
    return bool(world.scenes != Scenes() or world.session.closing or on_the_road or roles)


def _rule(effect: str) -> str:
    return effect.partition("/")[0]


def _brought_by(creature: Creature) -> Iterator[str]:
    for each in creature.lasting:
        yield _rule(each.effect)
    if creature.sustains != "nothing" or creature.footing.layer != "ground":
        yield Need.MARVELS
    if creature.scene.vantage:
        yield Need.BODIES
    if creature.conditions:
        yield Need.AILMENTS
    if isinstance(creature, Foe):
        if creature.traits or creature.group:
            yield Need.TRAITS
        if creature.powers:
            yield Need.AILMENTS
        if creature.tier == "powerful":
            yield Need.POWERFUL
    if isinstance(creature, Character):
        if creature.scene.stances:
            yield Need.READIED
        if creature.lent:
            yield Need.ARCANA
        if creature.forms.worn or creature.caster.corruptions or creature.growth.immunities:
            yield Need.MARVELS
        for power in creature.powers:
            yield f"power.{power}"
        for item in creature.items.values():
            yield from _brought_with(item)


def _brought_with(item: Item) -> Iterator[str]:
    if item.kind or item.variant or item.spell:
        yield from (Need.KIT, _rule(item.kind), _rule(item.also))
    if item.inflicts != "nothing":
        yield Need.AILMENTS
    if item.agility or item.visibility:
        yield Need.BULK
    if item.arcana:
        yield Need.ARCANA
    for upgrade in item.upgrades:
        yield from (Need.UPGRADES, _rule(upgrade.kind))
        yield from (f"power.{power}" for power in upgrade.grants)
    for power in item.grants:
        yield f"power.{power}"
