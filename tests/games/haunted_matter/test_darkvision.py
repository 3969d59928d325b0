import pytest

from oddtable.games.haunted_matter.races import extra_questions
from oddtable.games.haunted_matter.world import Character
from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.sheets import pool
from tests.games.haunted_matter.skirmish import corridor


@pytest.mark.parametrize(
    ("race", "zone", "dark", "dice"),
    [
        ("dwarf", "hall", True, 3),
        ("dwarf", "crypt", True, 2),
        ("dwarf", "hall", False, 2),
        ("human", "hall", True, 2),
    ],
)
def test_a_dwarf_sees_two_zones_into_darkness_but_not_into_fog(scene, race, zone, dark, dice):
    corridor(scene)
    hero(scene, race=race, zone="gate", gear=["bow"], traits={"aim": 3})
    foe(scene, zone=zone)
    with scene.arranging() as world:
        world.zones[zone].kinds, world.zones[zone].dark = ["obscured"], dark
    scene.act("fight.start")
    scene.act("attack", character="mara", weapon="bow", target="wolf")
    assert pool(scene.question()) == dice
    scene.roll(" ".join("632"[:dice]))


def test_only_an_elf_has_an_extra_question():
    assert [each.amount for each in extra_questions(Character(name="Ilse", race="elf"))] == [1]
    assert not [*extra_questions(Character(name="Mara"))]
