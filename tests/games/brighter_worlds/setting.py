"""Sets the stage for Brighter Worlds scenarios. An id is the name in lower case."""

from copy import deepcopy

from oddtable.games.brighter_worlds.tables import GEAR, MAGIC
from oddtable.games.brighter_worlds.world import ATTRIBUTES, Creature, Item


def _creature(name, gear, fields):
    """3 Grit and a d6 in everything, unless told otherwise. A Grimoire holds all our magic."""
    whole = {f"max_{each}": fields[each] for each in ("grit", *ATTRIBUTES) if each in fields}
    creature = Creature(id=name.lower(), name=name, **whole | fields)
    for each in gear:
        item = each if isinstance(each, Item) else deepcopy(GEAR[each].item)
        item.id, item.equipped = item.id or each, bool(item.armor)
        item.magic = deepcopy(MAGIC) if each == "grimoire" else item.magic
        creature.items[item.id] = item
    return creature


def hero(scene, name="Ada", *, gear=(), **fields):
    with scene.arranging() as world:
        world.characters[name.lower()] = _creature(name, gear, fields)
    return name.lower()


def foe(scene, name="Wolf", *, gear=(), **fields):
    with scene.arranging() as world:
        world.foes[name.lower()] = _creature(name, gear, {"role": "foe"} | fields)
    return name.lower()


def now(scene, id="ada"):
    return scene.state.creature(id)


def wound(scene, id, amount, attribute="strength"):
    scene.act("damage", creature=id, amount=str(amount), attribute=attribute, direct=True)
