"""Short ways to set up and use tactical items, devices, wonders and upgrades."""

from oddtable.games.haunted_matter.records.upgrades import Upgrade
from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.skirmish import corridor


def use(scene, item, who="mara", **more):
    scene.act("item.use", character=who, item=item, **more)


def field(scene, *gear, wolf_in="yard", foe_has=None, **hero_has):
    """A fight: Mara at the gate of a corridor, and a wolf with 20 HP."""
    corridor(scene)
    hero(scene, gear=gear, zone="gate", **hero_has)
    foe(scene, zone=wolf_in, **foe_has or {})
    scene.act("fight.start")


def let_it_pass(scene):
    """The foe reacts by staying put and doing nothing, whatever its card offers."""
    while asked := [each for each in scene.questions() if "react" in each.title]:
        idle = {
            each.name: "nothing"
            for each in asked[0].fields
            if any(option.id == "nothing" for option in each.options)
        }
        if any(each.name == "zone" for each in asked[0].fields):
            idle["zone"] = next(f.zone for f in scene.state.enemies if f.name in asked[0].title)
        scene.answer(asked[0].title, **idle)


def pass_turn(scene, who="mara"):
    scene.act("turn.end", character=who)
    let_it_pass(scene)


def choices_of(scene, about=""):
    return [option.id for option in scene.question(about).fields[0].options]


def tags(scene, id="mara"):
    world = scene.state
    return [each.name for each in (world.creature(id) or world.zones[id]).lasting if each.name]


def fuse(scene, item, *names, who="mara", **fields):
    with scene.arranging() as world:
        upgrades = [Upgrade(f"exotic.{name}", **fields) for name in names]
        world.characters[who].items[item].upgrades += upgrades
