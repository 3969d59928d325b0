"""The game's lists, each with a table's own entries."""

from oddtable.engine.shelf import SPELLS, Shelf
from oddtable.games.brighter_worlds.tables import CALLINGS, MAGIC
from oddtable.games.brighter_worlds.world import Calling, Magic

MAGIC_SHELF = Shelf(SPELLS, Magic, MAGIC)
CALLING_SHELF = Shelf("callings", Calling, CALLINGS, lambda world: world.callings)
