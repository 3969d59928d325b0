"""Short ways to lay out a map. Zones are named A to I, three to a row."""

from oddtable.games.haunted_matter.records.zones import Cell, Zone
from tests.games.haunted_matter.skirmish import skirmish


def lay_out(scene, **zones):
    """Each keyword gives a zone its kinds, as words, or else its fields."""
    with scene.arranging() as world:
        for at, id in enumerate("abcdefghi"):
            given = zones.get(id, "")
            fields = {"kinds": given.split()} if isinstance(given, str) else given
            world.zones[id] = Zone(id, id.upper(), cell=Cell(at % 3, at // 3), **fields)


def battle(scene, mara="a", wolf="a", *, has=None, foe_has=None, **zones):
    """The usual skirmish on that map: melee 3, 2 in the other traits, and 2 damage a die."""
    lay_out(scene, **zones)
    skirmish(scene, hero_has={"zone": mara} | (has or {}), zone=wolf, **(foe_has or {}))


ARCHER = {"gear": ["bow"]}


def move(scene, zone, **more):
    scene.act("move", character="mara", zone=zone, **more)


def shoot(scene):
    scene.act("attack", character="mara", weapon="bow", target="wolf")


def settle(scene):
    """Take the defaults on the enemy's card, if it has one."""
    if any("reacts" in each.title for each in scene.questions()):
        scene.answer("reacts")
