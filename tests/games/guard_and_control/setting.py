"""Sets the stage for Guard and Control scenarios. An id is the name in lower case."""

from copy import copy

from oddtable.games.guard_and_control.tables import GEAR
from oddtable.games.guard_and_control.world import ABILITIES, Creature


def _creature(name, gear, fields):
    numbers = dict.fromkeys(ABILITIES, 10) | {"guard": 5} | fields
    maxima = {f"max_{each}": numbers[each] for each in (*ABILITIES, "guard")}
    creature = Creature(id=name.lower(), name=name, **maxima | numbers)
    for id in gear:
        item = creature.items[id] = copy(GEAR[id].item)
        item.id, item.equipped = id, bool(item.armor)
    return creature


def hero(scene, name="Mara", *, gear=(), **fields):
    """A character with 10 in every ability and 5 Guard."""
    with scene.arranging() as world:
        world.characters[name.lower()] = _creature(name, gear, fields)
    return name.lower()


def foe(scene, name="Wolf", *, gear=(), **fields):
    with scene.arranging() as world:
        world.foes[name.lower()] = _creature(name, gear, {"role": "foe"} | fields)
    return name.lower()


def sheet(scene, id="mara"):
    return scene.state.creature(id)


def strike(scene, attacker, target, weapons, faces, position="normal", **card):
    """A lone attack, outside a fight."""
    scene.act("attack", creature=attacker, targets=[target], weapons=weapons, position=position)
    scene.act("side.roll", side="foes" if sheet(scene, attacker).is_foe else "party")
    scene.roll(faces, "attack", **card)
