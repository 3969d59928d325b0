import pytest

from tests.games.haunted_matter.setting import foe, hero
from tests.scene import Scene


@pytest.fixture
def table():
    """Mara, Borin and Ilse, held by the seats `ada`, `bo` and `cy`, and two foes."""
    scene = Scene("haunted-matter")
    scene.ada, scene.bo, scene.cy = map(scene.join, ("Ada", "Bo", "Cy"))
    hero(scene, "Mara", gear=["bow"], holder=scene.ada)
    hero(scene, "Borin", holder=scene.bo)
    hero(scene, "Ilse", holder=scene.cy)
    foe(scene, "Wolf")
    foe(scene, "Rat")
    return scene
