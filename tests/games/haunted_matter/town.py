"""Sets the stage for scenes in a settlement."""

from copy import deepcopy

from oddtable.games.haunted_matter.society.factions import local_reputation
from oddtable.games.haunted_matter.tables import GEAR
from tests.games.haunted_matter.setting import hero


def town(scene, size="city", *, wealth=2, reputation=0, treasures=0, nights=0, **place):
    """The party is in Ravenford, with its treasures in the stash."""
    if not scene.state.characters:
        hero(scene)
    scene.act("stay.begin", name="Ravenford", size=size, **place)
    with scene.arranging() as world:
        world.society.wealth = wealth
        world.society.factions[world.society.local].reputation = reputation
        world.day += nights
        for number in range(treasures):
            item = deepcopy(GEAR["treasure"].item)
            item.id = f"treasure-{number}"
            world.stores["stash"].items[item.id] = item


def pack(scene, id="mara"):
    return [item.name for item in scene.state.characters[id].items.values()]


def treasures(scene):
    world = scene.state
    holders = (*world.characters.values(), *world.stores.values())
    return sum(item.purpose == "treasure" for each in holders for item in each.items.values())


def reputation(scene):
    return local_reputation(scene.state)


def assets(scene):
    return [(each.kind, each.name) for each in scene.state.society.assets.values()]


def downtime(scene, activity, **more):
    scene.act("downtime.take", character="mara", activity=activity, **more)
