import pytest

from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.sheets import rolls, sheet

TABLES = {
    "physical": ["weakened", "wounded", "mauled", "soar", "shocked", "cut-open"],
    "mental": ["sensitive", "jittery", "hallucinating", "distracted", "broken", "uncertain"],
}


@pytest.mark.parametrize("group", TABLES)
def test_a_die_draws_from_the_group(scene, group):
    hero(scene)
    for face in range(1, 7):
        scene.will_roll(face)
        scene.act("status.add", creature="mara", status=group)
    assert sheet(scene).statuses == TABLES[group]


def test_a_repeat_is_rolled_again_and_a_second_gives_the_worse_of_two_scars(scene):
    hero(scene, statuses=["mauled"])
    scene.will_roll(5)
    scene.act("status.add", creature="mara", status="mauled")
    assert (sheet(scene).statuses, sheet(scene).scars) == (["mauled", "shocked"], [])
    scene.will_roll(3, 5, 6, 1)
    scene.act("status.add", creature="mara", status="physical")
    assert (sheet(scene).statuses, sheet(scene).scars) == (["mauled", "shocked"], [1])


def test_a_status_outlasts_any_rest_until_it_is_treated(scene):
    hero(scene, statuses=["broken"])
    scene.act("rest", length="long")
    assert sheet(scene).statuses == ["broken"]
    scene.act("status.remove", character="mara", status="broken")
    assert sheet(scene).statuses == []


def test_the_wounded_tire_on_anything_short_of_a_full_success(scene):
    hero(scene, statuses=["wounded"])
    for faces, fatigue in (("2 6", 0), ("2 5", 1), ("2 3", 2)):
        rolls(scene, faces)
        assert sheet(scene).fatigue == fatigue


def test_the_mauled_take_one_more_from_each_die(scene):
    hero(scene, statuses=["mauled"])
    scene.act("damage", creature="mara", amount=2, dice=2)
    assert sheet(scene).hp == 4  # 10 − 2 × 3


def test_soar_costs_one_critical_die_for_a_failed_physical_test(scene):
    hero(scene, statuses=["soar"])
    rolls(scene, "2 3", "will"), rolls(scene, "2 4", "athletics")
    assert sheet(scene).critical_dice == 3
    rolls(scene, "2 3", "athletics")
    assert sheet(scene).critical_dice == 2


def test_the_shocked_get_nothing_from_armor(scene):
    (
        hero(scene, statuses=["shocked"], gear=["light-armor"]),
        hero(scene, "Borin", gear=["light-armor"]),
    )
    for id in ("mara", "borin"):
        scene.act("damage", creature=id, amount=3)
    assert (sheet(scene).hp, sheet(scene, "borin").hp) == (7, 10)


def test_cut_open_lowers_the_highest_die_by_two_for_each_one(scene):
    hero(scene, statuses=["cut-open"], traits={"mind": 3})
    assert [rolls(scene, faces) for faces in ("6 2", "6 1", "5 1")] == [
        "full",
        "partial",
        "failure",
    ]
    assert rolls(scene, "6 6 1", "mind") == "full"  # the lowered 6 makes no critical
    assert rolls(scene, "3 1") == "failure"  # nor does a die lowered to 1


def test_the_sensitive_take_double_fatigue(scene):
    hero(scene, statuses=["sensitive"])
    rolls(scene, "2 3 6", push=True)
    assert sheet(scene).fatigue == 4


def test_the_hallucinating_never_fully_succeed(scene):
    hero(scene, statuses=["hallucinating"])
    assert [rolls(scene, faces) for faces in ("6 2", "6 6", "4 2")] == ["partial"] * 3
    assert sheet(scene).narrative_dice == 0


def test_the_broken_roll_two_dice_at_most(scene):
    hero(scene, statuses=["broken"], traits={"will": 4})
    assert rolls(scene, "2 5", modifier=1) == "partial"


def test_the_uncertain_fail_on_a_four(scene):
    hero(scene, statuses=["uncertain"])
    assert [rolls(scene, faces) for faces in ("4 4", "4 5")] == ["failure", "partial"]
