"""How an item that has a `kind` comes to have its say."""

from collections.abc import Iterator

from oddtable.engine.effects import Effect
from oddtable.games.haunted_matter.moments import bearing, effect
from oddtable.games.haunted_matter.world import Character, Creature, Item, World


def while_carried(kind: str) -> Effect:
    return effect(f"{kind}/carried")


def while_worn(kind: str) -> Effect:
    """Or held in the hand."""
    return effect(f"{kind}/worn")


def when_wielded(kind: str) -> Effect:
    """Only in an attack that is made with it."""
    return effect(f"{kind}/wielded")


def of_kind(character: Character, kind: str) -> Item | None:
    return next((item for item in character.items.values() if item.kind == kind), None)


@bearing
def _items(world: World, creature: Creature, weapon: Item | None) -> Iterator[str]:
    for item in creature.items.values() if isinstance(creature, Character) else ():
        if item.kind:
            yield f"{item.kind}/carried"
        if item.kind and item.equipped:
            yield f"{item.kind}/worn"
    if weapon and weapon.kind:
        yield f"{weapon.kind}/wielded"
