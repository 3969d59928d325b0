"""Sets the stage for Action Points scenarios. An id is the name in lower case."""

from copy import deepcopy

from oddtable.games.action_points.tables import GEAR
from oddtable.games.action_points.world import ATTRIBUTES, Creature, Fight, Item


def _creature(name, gear, fields):
    fields = {"hp": 4} | fields
    most = {f"max_{each}": fields[each] for each in ("hp", *ATTRIBUTES) if each in fields}
    creature = Creature(id=name.lower(), name=name, **most | fields)
    for each in gear:
        item = deepcopy(GEAR[each].item if isinstance(each, str) else each)
        item.id, item.equipped = each if isinstance(each, str) else item.id, bool(item.armor)
        item.spells = (
            ["fog-purse", "cinder-lash", "stitchlight", "slow-hour"]
            if item.kind == "grimoire"
            else item.spells
        )
        creature.items[item.id] = item
    return creature


def hero(scene, name="Ael", *, gear=(), **fields):
    """4 HP and 10 in every attribute, unless told otherwise."""
    with scene.arranging() as world:
        world.characters[name.lower()] = _creature(name, gear, fields)


def foe(scene, name="Bomack", *, gear=("sword",), **fields):
    with scene.arranging() as world:
        world.foes[name.lower()] = _creature(name, gear, {"role": "foe"} | fields)


def thing(id, **fields):
    return Item(id=id, name=id.capitalize(), **fields)


def fight(scene, *order):
    with scene.arranging() as world:
        initiative = {id: 30 - place for place, id in enumerate(order)}
        world.fight = Fight(initiative=initiative, waiting=list(order))


def who(scene, id="ael"):
    return scene.state.creature(id)


def strike(scene, attacker, target, faces, save="1", weapon="sword", **choices):
    scene.act("attack", creature=attacker, weapon=weapon, targets=[target])
    scene.roll(faces, "attacks", **choices)
    scene.roll(save, "saves against")


def dice_on(scene, about=""):
    return [(hand.count, hand.sides) for hand in scene.question(about).hands]
