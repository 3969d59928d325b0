import pytest

from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.sheets import rolls, sheet


def test_a_splinter_stands_in_for_a_cost_and_a_fourth_arms_the_gm(scene):
    hero(scene, splinters=2)
    rolls(scene, "4 2")
    scene.take("Splinter")
    assert (sheet(scene).splinters, scene.state.gm_dice) == (3, 0)
    rolls(scene, "1 1")
    assert (sheet(scene).splinters, scene.state.gm_dice) == (3, 1)


def test_a_main_die_of_one_lowers_the_outcome_a_step_and_spends_one_splinter(scene):
    hero(scene, splinters=3, traits={"mind": 3})
    scene.act("scene.end")
    assert rolls(scene, "1 6") == "partial"
    assert rolls(scene, "1 5") == "failure"
    assert sheet(scene).splinters == 1
    assert rolls(scene, "1 6 6", "mind") == "full"
    assert (sheet(scene).splinters, sheet(scene).narrative_dice) == (0, 0)
    assert rolls(scene, "1 6") == "full"


def test_a_splinter_spares_failures_lone_dice_and_ones_on_other_dice(scene):
    hero(scene, splinters=1, traits={"mind": 1})
    outcomes = [rolls(scene, "1 3"), rolls(scene, "1", "mind"), rolls(scene, "6 1")]
    assert outcomes == ["failure", "failure", "full"]
    assert sheet(scene).splinters == 1


def test_a_madness_die_outranks_a_splinter(scene):
    hero(scene, splinters=1, madness=1)
    assert rolls(scene, "1 6 10") == "critical-success"
    assert sheet(scene).splinters == 1


def test_a_sacrifice_clears_them_all_if_it_is_worthy(scene):
    ann = scene.join("Ann")
    hero(scene, holder=ann, splinters=3, gear=["chalk", "sword"])
    for item, worthy, left in (("chalk", "no", 3), ("sword", "yes", 0)):
        scene.act("splinter.sacrifice", seat=ann, character="mara", item=item)
        scene.answer("worthy", choice=worthy)
        assert sheet(scene).splinters == left
    assert list(sheet(scene).items) == ["chalk"]


@pytest.mark.parametrize(
    ("faces", "left"), [("2 6", 0), ("2 4", 2), ("2 3", 3)], ids=["full", "partial", "failure"]
)
def test_one_prayer_in_a_long_rest(scene, faces, left):
    hero(scene, splinters=3)
    scene.act("rest", length="long")
    scene.take("Pray or meditate", trait="religion")
    scene.roll(faces)
    assert sheet(scene).splinters == left
    scene.refused("splinter.pray", character="mara")


def test_a_short_rest_is_too_short_for_prayer(scene):
    hero(scene, splinters=1)
    scene.act("rest", length="short")
    assert scene.refused("splinter.pray", character="mara").rule == "splinter.prayer"


def test_the_church_takes_a_treasure_for_each_splinter(scene):
    hero(scene, splinters=3)
    for _ in range(2):
        scene.act("item.add", character="mara", gear="treasure")
    assert sheet(scene).load == 2  # half a slot each
    scene.refused("splinter.donate", character="mara", treasures=3)
    scene.act("splinter.donate", character="mara", treasures=2)
    assert (sheet(scene).splinters, sheet(scene).items) == (1, {})


def test_downtime_clears_them_all(scene):
    hero(scene, splinters=3)
    scene.act("splinter.downtime", character="mara")
    assert sheet(scene).splinters == 0
