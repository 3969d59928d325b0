"""Short ways to fight with an arcanum."""

from tests.games.haunted_matter.bearers import bearer
from tests.games.haunted_matter.setting import foe
from tests.games.haunted_matter.skirmish import corridor


def armed(scene, slug, *, others=(), wolf=None, **fields):
    """Mara, with melee and aim 3, against a wolf with 20 HP and any `others`, given by name."""
    bearer(scene, slug, **{"traits": {"melee": 3, "aim": 3}} | fields)
    foe(scene, **wolf or {})
    for name in others:
        foe(scene, name)
    scene.act("fight.start")
    if len(scene.state.foes) > 1:
        scene.will_roll(1)  # where the reaction clock starts


def on_a_map(scene, slug, wolf_in, *, others=None, wolf=None, **fields):
    """Mara stands at the gate of the corridor. `others` gives each further foe's zone."""
    corridor(scene)
    for name, zone in (others or {}).items():
        foe(scene, name, zone=zone)
    armed(scene, slug, wolf={"zone": wolf_in} | (wolf or {}), **{"zone": "gate"} | fields)


def swing(scene, weapon, faces, target="wolf", **choices):
    scene.act("attack", character="mara", weapon=weapon, target=target)
    scene.roll(faces, "attacks", **choices)


def settle(scene):
    """Accept whatever the enemy does, until nothing is asked."""
    while scene.questions():
        scene.answer()


def tags(scene, id="mara"):
    return [each.name for each in scene.state.creature(id).lasting if each.name]


def freebies(scene):
    return [each.kind for each in scene.state.characters["mara"].scene.freebies]
