import pytest

from oddtable.errors import BadInput
from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.sheets import pool, rolls

GROUPS = {
    "weakened": "melee aim endurance athletics dexterity sleight-of-hand stealth",
    "distracted": "arcana mind investigation nature religion will",
    "jittery": "intuition deception intimidation performance persuasion influence"
    " perception medicine animal-handling survival technology herbalism",
}


@pytest.mark.parametrize("status", GROUPS)
def test_a_status_takes_a_die_from_its_own_group_of_traits(scene, status):
    hero(scene, statuses=[status])
    hero(scene, "Borin", statuses=[other for other in GROUPS if other != status])
    for trait in GROUPS[status].split():
        assert rolls(scene, "4", trait) == "partial"
        scene.act("roll", character="borin", trait=trait)
        assert pool(scene.question()) == 2
        scene.act("question.cancel", question=scene.question().id)


def test_an_untrained_trait_cannot_be_rolled(scene):
    hero(scene, traits={"arcana": 0}), hero(scene, "Borin"), foe(scene)
    assert scene.refused("roll", character="mara", trait="arcana").rule == "trait.arcana"
    assert scene.refused("attack.area", character="mara", trait="arcana").rule == "trait.arcana"
    scene.act("roll.call", trait="arcana")
    assert [each.sheet for each in scene.questions()] == ["borin"]


def test_two_traits_may_be_at_four_and_six_at_three(scene):
    hero(scene, traits={"melee": 4, "arcana": 3, "mind": 3, "nature": 3, "religion": 3, "will": 3})
    scene.act("trait.set", character="mara", trait="aim", level=4)
    scene.act("trait.set", character="mara", trait="stealth", level=3)
    for level in (3, 4):
        assert (
            scene.refused("trait.set", character="mara", trait="survival", level=level).rule
            == "trait.levels"
        )
    assert isinstance(scene.refused("trait.set", character="mara", trait="aim", level=5), BadInput)
    assert rolls(scene, "2 3 4 5", "aim") == "partial"
