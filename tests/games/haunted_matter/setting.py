"""Sets the stage for Haunted Matter scenarios. An id is the name in lower case."""

from copy import deepcopy

from oddtable.games.haunted_matter.tables import GEAR
from oddtable.games.haunted_matter.world import Character, Foe, Zone


def hero(scene, name="Mara", *, gear=(), traits=None, **fields):
    """A character with 2 in every trait, trained in every weapon, and holding all of `gear`."""
    trained = [
        "one-handed",
        "two-handed",
        "dual-wielding",
        "bows",
        "crossbows",
        "thrown",
        "firearms",
    ]
    character = Character(id=name.lower(), name=name, **{"training": trained} | fields)
    character.traits = dict.fromkeys(character.traits, 2) | (traits or {})
    character.hp = min(character.hp, character.max_hp)
    for id in gear:
        item = character.items[id] = deepcopy(GEAR[id].item)
        item.id, item.equipped = id, item.weapon != "none" or item.wear != "none"
    with scene.arranging() as world:
        world.characters[character.id] = character
    return character.id


def foe(scene, name="Wolf", *, hp=20, **fields):
    with scene.arranging() as world:
        world.foes[name.lower()] = Foe(id=name.lower(), name=name, hp=hp, **{"max_hp": hp} | fields)
    return name.lower()


def zones(scene, *names):
    """In a row, each bordering the next."""
    with scene.arranging() as world:
        for name in names:
            world.zones[name.lower()] = Zone(name.lower(), name, list(world.zones)[-1:])
