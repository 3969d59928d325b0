"""Sets the stage for summons, copies and shapes."""

from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.skirmish import corridor

SAFE = (3, 3, 3)  # the dice of a first use that brings no catastrophe


def conjurer(scene, power, trait, level=4, *, fight=True, wolf_in="hall", **has):
    """Mara, with a sword, at the Gate of Gate, Yard, Hall, Crypt. The wolf has 20 HP."""
    corridor(scene)
    hero(scene, powers=[power], traits={trait: level}, **{"zone": "gate", "gear": ["sword"]} | has)
    foe(scene, zone=wolf_in)
    with scene.arranging() as world:
        world.characters["mara"].forms.traits[power] = trait
        world.characters["mara"].forms.look = "Spirit"
    if fight:
        scene.act("fight.start")


def conjure(scene, power, zone, *, first=True, **args):
    """Keep the action, and return the new body's id."""
    scene.will_roll(*SAFE * first)
    scene.act(f"power.{power}", character="mara", keep_action=True, **args)
    scene.answer("Where does", choice=zone)
    return list(scene.state.bodies)[-1]


def zone_of(scene, id):
    return scene.state.creature(id).zone


def wolf_waits(scene):
    scene.act("question.cancel", question=scene.question("reacts").id)


def strikes(scene):
    return [each.title for each in scene.questions() if "strikes" in each.title]


def pass_turn(scene):
    scene.act("turn.end", character="mara")
    wolf_waits(scene)
