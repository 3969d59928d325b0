"""The game's content, loaded."""

from msgspec import Struct

from oddtable.engine.content import Rule, load, load_entries
from oddtable.games.brighter_worlds.world import Attribute, Calling, Creature, Item, Magic, World
from oddtable.games.cairn_family.kit import Beast, Gear


class Creation(Struct, forbid_unknown_fields=True):
    coins: int
    kit: list[str]
    items: dict[Attribute, list[str]]
    adjectives: dict[Attribute, list[str]]
    names: list[str]


RULES = load_entries(__package__, "rules.toml", Rule)
GEAR = load_entries(__package__, "gear.toml", Gear[Item])
BESTIARY = load_entries(__package__, "bestiary.toml", Beast[Creature])
MAGIC = load_entries(__package__, "magic.toml", Magic)
CALLINGS = load_entries(__package__, "callings.toml", Calling)
CREATION = load(__package__, "creation.toml", Creation)


def callings(world: World) -> dict[str, Calling]:
    return CALLINGS | world.callings
