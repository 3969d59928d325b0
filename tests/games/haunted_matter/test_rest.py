from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.sheets import sheet


def test_a_short_rest_removes_one_fatigue_and_a_long_one_five(scene):
    hero(scene, fatigue=8)
    for length, left in (("short", 7), ("long", 2), ("long", 0)):
        scene.act("rest", length=length)
        assert (sheet(scene).fatigue, sheet(scene).hp) == (left, 10 - left)


def test_a_rest_ends_the_scene_first(scene):
    hero(scene, hp=1, state="stable")
    scene.act("rest", length="short")
    # 9 HP come back for 2 fatigue, of which the hour removes 1.
    assert (sheet(scene).state, sheet(scene).fatigue, sheet(scene).hp) == ("up", 1, 9)


def test_an_elf_sheds_one_more(scene):
    hero(scene, race="elf", fatigue=9)
    for length, left in (("short", 7), ("long", 1)):
        scene.act("rest", length=length)
        assert sheet(scene).fatigue == left


def test_a_bad_camp_removes_two_less_and_never_adds_any(scene):
    hero(scene, fatigue=8)
    for length in ("long", "short"):
        scene.act("rest", length=length, unsafe=True)
        assert sheet(scene).fatigue == 5


def test_crafting_removes_two_less_and_rules_out_oil(scene):
    hero(scene, fatigue=6, critical_dice=2, gear=["healing-oil"]), hero(scene, "Borin", fatigue=6)
    scene.act("rest", length="long", crafting=["mara"])
    assert (sheet(scene).fatigue, sheet(scene, "borin").fatigue) == (3, 1)
    assert scene.refused("critical.oil", character="mara").rule == "critical.restore"


def test_discomfort_prevents_rest_and_tires_each_morning(scene):
    hero(scene, fatigue=2, discomfort=True, slept=True)
    scene.act("rest", length="short")
    assert sheet(scene).fatigue == 2
    scene.act("rest.morning", fed=True)
    assert sheet(scene).fatigue == 3


def test_a_night_awake_tires_and_a_second_gives_a_mental_status(scene):
    hero(scene)
    scene.act("rest", length="short")
    scene.act("rest.morning", fed=True)
    assert (sheet(scene).fatigue, sheet(scene).statuses) == (1, [])
    scene.will_roll(4)
    scene.act("rest.morning", fed=True)
    assert (sheet(scene).fatigue, sheet(scene).statuses) == (1, ["distracted"])
    scene.act("rest", length="long")
    scene.act("rest.morning", fed=True)
    assert (sheet(scene).fatigue, sheet(scene).statuses) == (0, ["distracted"])


def test_skipped_time_holds_a_long_rest_for_each_whole_week(scene):
    hero(scene, fatigue=9)
    for days, left in ((6, 9), (13, 4)):
        scene.act("rest.skip", days=days)
        assert sheet(scene).fatigue == left
    assert scene.state.day == 20


def test_a_large_ration_lasts_three_days_and_then_hunger_bites(scene):
    hero(scene, gear=["large-ration"])
    for fed in (False, True, False, False, False):
        assert not sheet(scene).hungry
        scene.act("rest", length="long")
        scene.act("rest.morning", fed=fed)
    scene.act("rest", length="long")
    assert (sheet(scene).hungry, sheet(scene).fatigue, sheet(scene).items) == (True, 1, {})


def test_the_hungry_eat_what_they_have_found_and_can_rest(scene):
    hero(scene, hungry=True, fatigue=3, gear=["small-ration"])
    scene.act("rest", length="long")
    assert (sheet(scene).hungry, sheet(scene).fatigue, sheet(scene).items) == (False, 0, {})
