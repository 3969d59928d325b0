import pytest

from oddtable.games.action_points.world import Mark
from tests.games.action_points.setting import dice_on, foe, hero, who


def cast(scene, spell, faces="1 2"):
    scene.act("spell.cast", character="ael", spell=f"grimoire/{spell}")
    scene.roll(faces, slots=len(faces.split()))


@pytest.mark.parametrize(("save", "hp"), [("10", 7), ("11", 9)])
def test_harm_lands_unless_the_save_exceeds_20(scene, save, hp):
    hero(scene, gear=["grimoire"])
    foe(scene, hp=9, armor=1)
    cast(scene, "cinder-lash")
    scene.answer("Whom")
    scene.roll(save, "Bomack saves")
    assert who(scene, "bomack").hp == hp


def test_mending_needs_no_save(scene):
    hero(scene, gear=["grimoire"], strength=5, max_strength=10)
    cast(scene, "stitchlight")
    scene.answer("Whom")
    assert who(scene).strength == 8


def test_each_die_slows_one_target_that_fails_its_save(scene):
    hero(scene, gear=["grimoire"])
    foe(scene)
    foe(scene, "Other")
    cast(scene, "slow-hour")
    scene.answer("Whom", targets=["bomack", "other"])
    scene.roll("10", "Bomack saves")
    scene.roll("11", "Other saves")
    assert [each.ap for each in scene.state.foes.values()] == [3, 4]


def test_reversed_harm_mends(scene):
    hero(scene, gear=["grimoire"])
    foe(scene, strength=3, max_strength=10)
    cast(scene, "cinder-lash", "1 1 3")
    for question in ("Reversed", "Whom", "in reverse"):
        scene.answer(question)
    assert (who(scene, "bomack").hp, who(scene, "bomack").strength) == (4, 8)


def test_magical_fire_spares_the_fireproof_and_finds_out_bark(scene):
    hero(scene, gear=["grimoire"])
    hero(scene, "Bea", marks=[Mark(id="m", effect="mishap.06-combust", name="Combustion")])
    hero(scene, "Cy", marks=[Mark(id="m", effect="mishap.16-plant-fused", name="Bark")])
    cast(scene, "cinder-lash")
    scene.answer("Whom", choice="bea")
    assert (who(scene, "bea").hp, scene.questions()) == (4, [])
    cast(scene, "cinder-lash")
    scene.answer("Whom", choice="cy")
    assert dice_on(scene) == [(2, 20)]
    scene.roll("19 2")
    assert who(scene, "cy").hp == 2
