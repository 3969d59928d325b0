from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.sheets import rolls, sheet


def test_a_dwarf_is_never_poisoned_or_weakened(scene):
    hero(scene, "Borin", race="dwarf")
    scene.act("condition.add", creature="borin", condition="poisoned")
    scene.will_roll(1, 2)
    scene.act("status.add", creature="borin", status="physical")  # dropped, and not rolled again
    assert (sheet(scene, "borin").conditions, sheet(scene, "borin").statuses) == ({}, [])
    scene.act("status.add", creature="borin", status="physical")
    assert sheet(scene, "borin").statuses == ["wounded"]


def test_a_lobo_climbs_with_four_dice(scene):
    hero(scene, "Tok", race="lobo", gear=["bow"])
    assert rolls(scene, "2 3", "athletics", "tok") == "failure"
    assert rolls(scene, "2 3 2 6", "athletics", "tok", climbing=True) == "full"
