"""Short ways to set up a caster and to cast."""

from tests.games.haunted_matter.setting import hero

TRAITS = {"mage": "arcana", "shaman": "nature", "theurg": "religion"}


def caster(scene, power="mage", level=3, *, adept=False, **fields):
    traits = {TRAITS[power]: level} | fields.pop("traits", {})
    hero(scene, powers=[power], traits=traits, **fields)
    with scene.arranging() as world:
        world.characters["mara"].caster.adept = adept


def shape(scene, sample=None, *, seat="gm", **choices):
    """Open the builder, and change one choice at a time as the card does."""
    scene.act("spell.cast", seat=seat, character="mara", spell=sample)
    for name, value in choices.items():
        level = str(value) if name in ("scale", "complexity", "duration") else value
        scene.draft("shapes", seat=seat, **{name.replace("_", "-"): level})


def cast(scene, faces, sample=None, **choices):
    shape(scene, sample, **choices)
    scene.answer("shapes")
    if faces:
        scene.roll(faces, "casts")


def preview(scene, about="shapes"):
    return " ".join(line.text for line in scene.question(about).preview)
