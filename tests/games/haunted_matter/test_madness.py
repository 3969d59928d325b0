from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.sheets import rolls, sheet


def test_a_point_of_madness_adds_a_die_that_matters_on_one_or_ten(scene):
    hero(scene)
    scene.act("madness.gain", character="mara", reason="she left her brother to drown")
    assert [rolls(scene, faces) for faces in ("4 2 2", "4 2 9")] == ["partial", "partial"]
    assert rolls(scene, "1 1 10") == "critical-success"
    assert (sheet(scene).narrative_dice, sheet(scene).splinters) == (1, 0)
    assert rolls(scene, "6 6 1") == "critical-failure"
    assert (sheet(scene).narrative_dice, sheet(scene).splinters) == (1, 1)


def test_a_one_beats_a_ten(scene):
    hero(scene, madness=2)
    assert rolls(scene, "6 5 10 1") == "critical-failure"


def test_the_odds_count_madness(scene):
    hero(scene, madness=2, traits={"will": 1})
    scene.act("roll", character="mara", trait="will")
    odds = scene.odds("Outcome")
    assert odds["Critical failure"] == "19/100"  # 1 − 0.9²
    assert odds["Critical success"] == "17/100"  # 0.9² − 0.8²


def test_at_three_points_the_gm_takes_the_character(scene):
    ann = scene.join("Ann")
    hero(scene, holder=ann, madness=1)
    scene.act("madness.gain", character="mara")
    assert sheet(scene).holder == ann
    scene.act("madness.gain", character="mara")
    assert sheet(scene).holder == "gm"
    assert scene.view(ann).you.sheets == []


def test_a_medick_removes_one_point_at_a_time(scene):
    hero(scene, madness=2)
    for left in (1, 0):
        scene.act("madness.cure", character="mara")
        assert sheet(scene).madness == left
    scene.refused("madness.cure", character="mara")
