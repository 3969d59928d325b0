"""What an effect needs before it can have anything to say, and which of that a fight can offer.

A table listens to every effect. A forecast leaves out those whose needs its fight cannot meet.
"""

from collections.abc import Iterator
from enum import StrEnum

from oddtable.games.haunted_matter.world import Character, Creature, Foe, Item, World


class Need(StrEnum):
    """The rule of a power or an item is a need too: that somebody has brought it."""

    PEOPLE = "people"  # a move, or a box on a card, that no tactic takes up
    MAP = "map"
    PREPARED = "prepared"  # a prepared fight is on
    CLOCKS = "clocks"
    SCENE = "scene"  # a chase, a sequence or an alarm
    BODIES = "bodies"
    TRAITS = "traits"  # of foes; being a group is one
    KIT = "kit"  # an item that works by a rule of its own
    UPGRADES = "upgrades"
    ARCANA = "arcana"
    POWERS = "powers"
    SHIELD_WALL = "armor.shield-wall"  # one stands, or could be raised
    MARVELS = "marvels"  # anything at all but plain people with plain arms, on foot


def needs_met(world: World) -> frozenset[str]:
    """Now or later in this fight, unless a creature, an item, a zone or a clock is added."""
    scenes = world.scenes
    present = {
        Need.MAP: world.zones,
        Need.PREPARED: world.prep.encounter,
        Need.CLOCKS: world.clockwork,
        Need.SCENE: scenes.chase or scenes.sequence or scenes.pressure,
        Need.BODIES: world.bodies,
    }
    met: set[str] = {need for need, there in present.items() if there}
    if world.prep.encounter:
        met.add(Need.TRAITS)  # its parts may deal some out
    for creature in world.creatures:
        met.update(_brought_by(creature))
    for lying in world.dropped.values():
        met.update(_brought_with(lying.item))
    if any(each.startswith("power.") for each in met):
        met.add(Need.POWERS)
    if any(each.startswith("arcana.") for each in met):
        met.add(Need.ARCANA)
    if met:
        met.add(Need.MARVELS)
    if any(map(_could_hold_a_wall, world.characters.values())):
        met.add(Need.SHIELD_WALL)
    return frozenset(met)


def _could_hold_a_wall(character: Character) -> bool:
    shields = (item.wear == "large-shield" for item in character.items.values())
    return Need.SHIELD_WALL in character.scene.stances or any(shields)


def _rule(effect: str) -> str:
    return effect.partition("/")[0]


def _brought_by(creature: Creature) -> Iterator[str]:
    for each in creature.lasting:
        yield _rule(each.effect)
    if creature.sustains != "nothing" or creature.footing.layer != "ground":
        yield Need.MARVELS
    if isinstance(creature, Foe) and (creature.traits or creature.group):
        yield Need.TRAITS
    if isinstance(creature, Character):
        if creature.forms.worn or creature.caster.corruptions or creature.growth.immunities:
            yield Need.MARVELS
        for power in creature.powers:
            yield f"power.{power}"
        for item in creature.items.values():
            yield from _brought_with(item)


def _brought_with(item: Item) -> Iterator[str]:
    if item.kind or item.variant or item.spell:
        yield from (Need.KIT, _rule(item.kind), _rule(item.also))
    if item.arcana:
        yield Need.ARCANA
    for upgrade in item.upgrades:
        yield from (Need.UPGRADES, _rule(upgrade.kind))
    for granting in (item, *item.upgrades):
        for power in granting.grants:
            yield f"power.{power}"
