"""Short ways to roll for a character and to read a sheet."""


def sheet(scene, id="mara"):
    return scene.state.characters[id]


def rolls(scene, faces, trait="will", id="mara", **choices):
    """Roll a trait with real dice, and return the outcome. Too many or too few faces fail."""
    scene.act("roll", character=id, trait=trait)
    scene.roll(faces, **choices)
    return sheet(scene, id).last.outcome


def pool(question):
    """How many d6s a card would roll."""
    return sum(hand.count for hand in question.hands if hand.sides == 6)
