"""Short ways to drink, use and count things."""

from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.sheets import sheet
from tests.games.haunted_matter.skirmish import pool


def use(scene, item, **args):
    scene.act("item.use", character="mara", item=item, **args)


def drinker(scene, potion, *gear, **fields):
    hero(scene, gear=[potion, *gear], **fields)
    use(scene, potion)


def pack(scene):
    return sorted(item.name for item in sheet(scene).items.values())


def stash(scene):
    return sorted(item.name for item in scene.state.stores["stash"].items.values())


def tags(scene):
    return {tag.name: tag.note for tag in scene.view().state.characters[0].conditions}


def dice_for(scene, trait, **choices):
    """The size of a pool, which is then rolled for a plain full success."""
    scene.act("roll", character="mara", trait=trait)
    if choices:
        scene.draft(**choices)
    dice = pool(scene)
    scene.roll(" ".join("6" + "4" * (dice - 1)))
    return dice


def brawl(scene, **foe_has):
    foe(scene, **foe_has)
    scene.act("fight.start")


def lose_dice(scene, *traits):
    with scene.arranging() as world:
        mara = world.characters["mara"]
        for trait in traits:
            mara.traits[trait] -= 1
            mara.growth.lost_dice.append(trait)
