"""Short fights for scenarios about damage: Mara, a wolf, and the few taps that they need."""

from tests.games.haunted_matter.setting import foe, hero, zones


def duel(scene, *gear, apart=None, wolf=None, **mara):
    """Mara has 3 in melee and aim. With `apart`, the wolf is so many zones from her."""
    wolf, traits = wolf or {}, {"melee": 3, "aim": 3} | mara.pop("traits", {})
    if apart is not None:
        row = ["Gate", "Yard", "Hall", "Tower", "Roof"]
        zones(scene, *row)
        mara["zone"], wolf = "gate", {"zone": row[apart].lower()} | wolf
    hero(scene, gear=gear or ["sword"], traits=traits, **mara)
    foe(scene, **wolf)


def fight(scene, *gear, **more):
    duel(scene, *gear, **more)
    scene.act("fight.start")


def aim(scene, weapon=None, by="mara", target="wolf", **args):
    """Open the attack's card, with the first thing that the attacker carries."""
    weapon = weapon or next(iter(scene.state.characters[by].items))
    scene.act("attack", character=by, weapon=weapon, target=target, **args)


def strike(scene, faces, weapon=None, by="mara", target="wolf", **choices):
    aim(scene, weapon, by, target)
    scene.roll(faces, "attacks", **choices)


def react(scene, *deeds, **choices):
    """Answer the reaction, if there is a card. The foe attacks if it can, and does no more."""
    if not any("reacts" in each.title for each in scene.questions()):
        return
    fields = scene.draft("reacts", **choices).fields
    actions = [field for field in fields if field.name.startswith("action-")]
    deeds = deeds or ["attack" for field in actions[:1] if field.value == "attack"]
    padded = [*deeds, "nothing", "nothing"]
    scene.answer("reacts", **{field.name: padded[at] for at, field in enumerate(actions)})


def trade(scene, faces, weapon=None, by="mara", target="wolf", **choices):
    """A whole exchange. Returns the HP that the foe and the attacker lost."""
    before = scene.state
    strike(scene, faces, weapon, by, target, **choices)
    react(scene)
    after = scene.state
    return tuple(before.creature(id).hp - after.creature(id).hp for id in (target, by))


def wait(scene, *deeds, by="mara", **choices):
    """End a turn without a roll. Unless told otherwise, the foe does nothing."""
    scene.act("turn.end", character=by)
    react(scene, *(deeds or ["nothing"]), **choices)


def pool(scene, about="attacks"):
    """How many dice the open card would roll."""
    return sum(hand.count for hand in scene.question(about).hands)


def afflict(scene, creature, condition, **args):
    scene.act("condition.add", creature=creature, condition=condition, **args)


def mara(scene):
    return scene.state.characters["mara"]


def wolf(scene):
    return scene.state.foes["wolf"]
