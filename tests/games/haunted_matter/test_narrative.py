from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.sheets import rolls, sheet


def test_a_six_changes_the_story_if_the_gm_agrees(scene):
    ann = scene.join("Ann")
    hero(scene, holder=ann, narrative_dice=3)
    scene.act("narrative.spend", seat=ann, character="mara", dice=2, wish="The rope holds")
    assert scene.odds("Outcome", seat=ann)["A 6"] == "11/36"
    scene.roll("2 6", seat=ann)
    scene.answer("change the story", choice="yes")
    assert sheet(scene).narrative_dice == 1
    assert "Mara changes the story: The rope holds." in scene.heard(ann)


def test_dice_that_miss_are_spent_and_no_madness_joins_them(scene):
    hero(scene, narrative_dice=2, madness=1)
    scene.refused("narrative.spend", character="mara", dice=3)
    scene.act("narrative.spend", character="mara", dice=2)
    scene.roll("5 5")
    assert sheet(scene).narrative_dice == 0
    assert "changes the story" not in scene.heard("gm")


def test_a_wish_that_the_gm_refuses_costs_nothing(scene):
    ann = scene.join("Ann")
    hero(scene, holder=ann, narrative_dice=3)
    scene.act("narrative.spend", seat=ann, character="mara", dice=3, wish="The king drops dead")
    scene.roll("6 1 2", seat=ann)
    scene.answer("change the story", choice="no")
    assert sheet(scene).narrative_dice == 3


def test_nobody_holds_more_than_five(scene):
    hero(scene, narrative_dice=4)
    scene.act("narrative.award", character="mara")
    assert sheet(scene).narrative_dice == 5
    rolls(scene, "6 6")
    assert sheet(scene).narrative_dice == 5


def test_the_gm_spends_dice_on_disadvantages_and_twists(scene):
    hero(scene, traits={"will": 3})
    scene.act("world.edit", gm_dice=3)
    assert rolls(scene, "4", gm_dice=2) == "partial"
    scene.act("narrative.twist", what="The bridge gives way")
    assert scene.state.gm_dice == 0
    scene.refused("narrative.twist")
