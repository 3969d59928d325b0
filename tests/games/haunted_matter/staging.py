"""Short ways to start a prepared fight, and to play it."""

from oddtable.games.haunted_matter.records.prep import FightPlan, Prepared
from oddtable.games.haunted_matter.records.zones import Cell
from oddtable.games.haunted_matter.world import Foe, Zone
from tests.games.haunted_matter.setting import hero

ROW = ("Gate", "Yard", "Hall")


def wolf(name="Wolf", hp=20, zone="gate", **fields):
    return Foe(id=name.lower(), name=name, hp=hp, max_hp=hp, zone=zone, **fields)


def stage(scene, *foes, gear=("sword",), zones=ROW, plan=None, **parts):
    """Mara, with 2 in every trait, stands at the gate. So does a wolf, unless foes are named."""
    hero(scene, gear=gear)
    ground = [Zone(name.lower(), name, cell=Cell(at, 1)) for at, name in enumerate(zones)]
    fight = FightPlan(parts=parts, foes=list(foes) or [wolf()], zones=ground, **(plan or {}))
    with scene.arranging() as world:
        world.prep.scenes["it"] = Prepared("it", fight=fight)
    scene.act("prep.start", scene="it")


def named(scene, name="Wolf"):
    return next(foe for foe in scene.state.foes.values() if foe.name == name)


def stand_by(scene):
    """The enemies do nothing and stay where they are, until some other question comes up."""
    while cards := [each for each in scene.questions() if "react" in each.title]:
        about = cards[0].title
        for field in cards[0].fields:
            ids = [option.id for option in field.options]
            still_asked = field.name in [each.name for each in scene.question(about).fields]
            if "nothing" in ids and still_asked:
                scene.draft(about, **{field.name: "nothing"})
            elif field.name == "zone":
                foe = next(e for e in scene.state.enemies if about.startswith(f"{e.name} "))
                scene.draft(about, zone=foe.zone if foe.zone in ids else field.value)
            elif field.name == "ward":
                scene.draft(about, ward=False)
        scene.answer(about)


def swing(scene, faces, target="Wolf", weapon="sword"):
    scene.act("attack", character="mara", weapon=weapon, target=named(scene, target).id)
    scene.roll(faces, "attacks")
    stand_by(scene)


def feat(scene, id, faces, **aim):
    scene.act("fight.feat", character="mara", feat=id)
    if aim:
        scene.answer(**aim)
    scene.roll(faces, "tries")
    stand_by(scene)


def wait(scene, rounds=1):
    for _ in range(rounds):
        scene.act("turn.end", character="mara")
        stand_by(scene)


def tallies(scene):
    found = scene.state.prep.encounter.tallies
    return {id.partition("/")[2]: (each.filled, each.size) for id, each in found.items()}


def outcome(scene):
    return scene.state.prep.encounter.outcome
