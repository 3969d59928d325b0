"""Shorthand for moves. Every pool here has two dice."""

from oddtable.engine.audience import GM

FULL, PARTIAL, FAILURE = "6 2", "4 2", "3 2"


def make(scene, move, faces, *, who="mara", about=None, seat=GM, **card):
    scene.act(f"move.{move}", seat=seat, character=who, **({"about": about} if about else {}))
    scene.roll(faces, f"{who.title()}: ", seat=seat, **card)


def pick(scene, option, seat=GM):
    scene.answer("what comes of it", seat=seat, choice=option)


def spend(scene, move, what, *, who="mara", seat=GM):
    scene.act("move.purchase", seat=seat, character=who, move=move, what=what)


def ask(scene, move, **answer):
    spend(scene, move, "question")
    scene.answer("What does Mara ask", own="Who was here?")
    scene.answer("Mara asks", **answer)


def mara(scene):
    return scene.state.characters["mara"]


def toll(scene, who="mara"):
    character = scene.state.characters[who]
    return character.fatigue, character.splinters, character.statuses


def sections(scene, seat=GM):
    return {each.title: each for each in scene.view(seat).state.characters[0].sheet.sections}


def dice(scene):
    return sum(hand.count for hand in scene.question().hands)


def reputation(scene):
    return sum(each.reputation for each in scene.state.society.factions.values())


def holdings(scene):
    return [(each.name, each.note) for each in scene.state.society.assets.values()]
