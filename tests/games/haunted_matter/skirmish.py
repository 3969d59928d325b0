"""Short ways to start a fight and to play its turns."""

from tests.games.haunted_matter.setting import foe, hero, zones


def skirmish(scene, *, hero_has=None, **foe_has):
    """Mara, with a sword and melee 3, against a wolf with 20 HP. Each deals 2 a die."""
    hero(scene, **{"gear": ["sword"], "traits": {"melee": 3}} | (hero_has or {}))
    foe(scene, **foe_has)
    scene.act("fight.start")


def corridor(scene):
    zones(scene, "Gate", "Yard", "Hall", "Crypt")


def strike(scene, faces, who="mara", target="wolf", seat="gm", **choices):
    scene.act("attack", seat=seat, character=who, weapon="sword", target=target)
    scene.roll(faces, "attacks", seat=seat, **choices)


def react(scene, **choices):
    """Accept the enemy's reaction, changing one choice at a time as the card does."""
    for name, value in choices.items():
        scene.draft("reacts", **{name.replace("_", "-"): value})
    scene.answer("reacts")


def card(scene, about="reacts"):
    return {field.name: field.value for field in scene.question(about).fields}


def choices(scene, name):
    field = next(each for each in scene.question("reacts").fields if each.name == name)
    return [option.id for option in field.options]


def pool(scene, about=""):
    return sum(hand.count for hand in scene.question(about).hands)


def due(scene):
    return [each.id for each in scene.view().state.characters if each.due]


def one(scene, id="mara"):
    return scene.state.creature(id)
