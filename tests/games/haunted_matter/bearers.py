"""Characters who bear arcana. An arcanum's id is its slug."""

from oddtable.games.haunted_matter.arcana.table import ARCANA
from tests.games.haunted_matter.setting import hero

SAFE = (6, 6, 6)  # for the catastrophe, when an arcanum is first used in a scene without a roll


def bearer(scene, *slugs, name="Mara", variant="", **fields):
    """A `hero` who wears or holds these arcana."""
    id = hero(scene, name, **fields)
    with scene.arranging() as world:
        for slug in slugs:
            item = world.characters[id].items[slug] = ARCANA[slug].make(variant)
            item.id, item.equipped = slug, True
    return id


def use(scene, slug, key="use", who="mara", *, first=True, **more):
    """Tap an ability's button. On its `first` use in a scene, the catastrophe passes it by."""
    if first:
        scene.will_roll(*SAFE)
    return scene.act("arcana.use", character=who, ability=f"{slug}/{key}", **more)


def refusal(scene, slug, key="use", who="mara"):
    return str(scene.refused("arcana.use", character=who, ability=f"{slug}/{key}"))


def arcanum(scene, slug, who="mara"):
    return scene.state.characters[who].items.get(slug)
