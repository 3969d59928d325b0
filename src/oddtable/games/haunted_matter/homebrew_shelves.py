"""The game's lists, each with a table's own entries."""

from msgspec.structs import replace

from oddtable.engine.parameters import Scope
from oddtable.engine.shelf import FOES, ITEMS, SPELLS, Shelf
from oddtable.games.haunted_matter.magic.spells import SAMPLES, Sample
from oddtable.games.haunted_matter.tables import (
    BESTIARY,
    GEAR,
    POWERS,
    Beast,
    Gear,
    Invented,
    Power,
)
from oddtable.games.haunted_matter.world import World

FOE_SHELF = Shelf(FOES, Beast, BESTIARY)
GEAR_SHELF = Shelf(ITEMS, Gear, GEAR)
SPELL_SHELF = Shelf(SPELLS, Sample, SAMPLES)
POWER_SHELF = Shelf("powers", Invented)


def powers_on_offer(scope: Scope[World]) -> list[Power]:
    """A power of the book's has rules of its own, so no entry can take its id or its place."""
    own = POWER_SHELF.seen(scope).values()
    return [*POWERS.values(), *(replace(each, id=f"own-{each.id}") for each in own)]
