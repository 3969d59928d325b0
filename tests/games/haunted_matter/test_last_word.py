from oddtable.errors import NotYours
from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.sheets import sheet


def test_the_gm_sets_any_number_and_no_rule_fires(scene):
    ann = scene.join("Ann")
    hero(scene, holder=ann)
    assert isinstance(scene.refused("character.edit", seat=ann, character="mara", fate=9), NotYours)
    scene.act("character.edit", character="mara", hp=0, madness=3, critical_dice=5)
    mara = sheet(scene)
    assert (mara.hp, mara.scars, mara.holder, mara.critical_dice) == (0, [], ann, 5)


def test_a_whole_form_can_lower_the_critical_dice(scene):
    hero(scene)
    scene.act("character.edit", character="mara", critical_dice=3, most_critical_dice=2)
    assert (sheet(scene).critical_dice, sheet(scene).most_critical_dice) == (2, 2)


def test_hp_set_too_high_says_where_it_stops(scene):
    hero(scene, fatigue=2, hp=3)
    scene.act("character.edit", character="mara", hp=15)
    assert sheet(scene).hp == 8
    assert "HP stops at 8" in scene.heard("gm")


def test_a_player_may_ask_the_gm_to_overrule(scene):
    ann = scene.join("Ann")
    hero(scene, holder=ann, fatigue=9, gear=["sword"])
    for ruling, items in (("cancel", 1), ("keep", 2)):
        scene.act("item.add", seat=ann, insist=True, character="mara", gear="rope")
        scene.answer("overrule", choice=ruling)
        assert len(sheet(scene).items) == items


def test_a_house_rule_changes_a_number(scene):
    hero(scene, fatigue=5)
    scene.act("house_rules", short_rest_fatigue=2)
    scene.act("rest", length="short")
    assert sheet(scene).fatigue == 3


def test_a_stepper_stays_in_range_and_fatigue_moves_hp(scene):
    hero(scene, fatigue=1, scars=[2])
    scene.refused("adjust", creature="mara", number="hp", by=1)
    scene.refused("adjust", creature="mara", number="fatigue", by=-1)
    for by, hp in ((2, 7), (-5, 9)):
        scene.act("adjust", creature="mara", number="fatigue", by=by)
        assert sheet(scene).hp == hp
