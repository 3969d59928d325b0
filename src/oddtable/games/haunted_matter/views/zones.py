"""What a seat sees of the battlefield."""

from msgspec import Struct

from oddtable.engine.audience import Viewer
from oddtable.games.haunted_matter.world import World
from oddtable.games.haunted_matter.zones import neighbours


class ZoneView(Struct):
    id: str
    name: str
    borders: list[str]


def zone_views(world: World, viewer: Viewer) -> list[ZoneView]:
    return [ZoneView(id, zone.name, neighbours(world, id)) for id, zone in world.zones.items()]
