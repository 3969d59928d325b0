"""How an item that has a `kind` comes to have its say."""

from collections.abc import Iterator

from oddtable.engine.effects import Effect, Moment
from oddtable.games.haunted_matter.contexts import Passing
from oddtable.games.haunted_matter.moments import bearing, effect
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.world import Character, Creature, Item, Playing, World


class Handling(Passing):
    character: Character
    item: Item


# Only the effect whose id is the item's `kind` hears these.
GAINED: Moment[Handling, None] = Moment("an item has come into someone's pack")
DONNED: Moment[Handling, None] = Moment("an item has been put on, or taken in hand")
DOFFED: Moment[Handling, None] = Moment("an item has been put away")


def set_equipped(play: Playing, character: Character, item: Item, equipped: bool) -> None:
    if item.equipped != equipped:
        item.equipped = equipped
        effect.gather(DONNED if equipped else DOFFED, [item.kind], Handling(play, character, item))


def part_with(play: Playing, character: Character, item: Item) -> None:
    """Take it off the sheet, so that whatever it did for them ends."""
    set_equipped(play, character, item, False)
    del character.items[item.id]


def while_carried(kind: str) -> Effect:
    return effect(f"{kind}/carried")


def while_worn(kind: str) -> Effect:
    """Or held in the hand."""
    return effect(f"{kind}/worn")


def when_wielded(kind: str) -> Effect:
    """Only in an attack that is made with it."""
    return effect(f"{kind}/wielded")


def of_kind(character: Character, kind: str) -> Item | None:
    items = character.items.values()
    return next((item for item in items if kind in (item.kind, item.also or item.kind)), None)


@bearing(Need.KIT, ends=("/carried", "/worn", "/wielded"))
def _items(world: World, creature: Creature, weapon: Item | None) -> Iterator[str]:
    for item in creature.items.values() if isinstance(creature, Character) else ():
        if item.kind and not item.drained:
            yield f"{item.kind}/carried"
            if item.also:
                yield f"{item.also}/carried"
            if item.equipped:
                yield f"{item.kind}/worn"
    if weapon and weapon.kind and not weapon.drained:
        yield f"{weapon.kind}/wielded"
