import pytest

from oddtable.engine.rehearsal import Rehearsal
from oddtable.games.haunted_matter import limits
from oddtable.games.haunted_matter.battlefield.heights import flying
from oddtable.games.haunted_matter.bodies.shapes import transform
from oddtable.games.haunted_matter.magic.catastrophe import SOURCE
from tests.games.haunted_matter.conjuring import conjurer
from tests.games.haunted_matter.skirmish import one, pool, react, strike


def shifter(scene, level=3, **has):
    conjurer(scene, "shapeshifter", "survival", level, wolf_in="gate", **has)


def shift(scene, form, faces="6 4 2", at_once="yes"):
    scene.take("Shapeshift (1 fatigue)")
    scene.answer("Which form", choice=form)
    scene.roll(faces, "shifts into")
    if scene.state.fight:
        scene.answer("same turn", choice=at_once)


def armor(scene):
    return scene.view().state.characters[0].armor


def test_a_form_has_a_use_for_each_success_and_one_more_once_a_scene(scene):
    shifter(scene, fight=False)
    scene.take("Shapeshift (1 fatigue)")
    scene.answer("Which form", choice="wolf")
    assert scene.odds("Uses of the form")["4"] == "1/8"
    scene.roll("4 5 2")
    assert (one(scene).forms.uses, one(scene).fatigue, armor(scene)) == (3, 1, 1)
    scene.take("Track")
    assert one(scene).forms.uses == 2
    scene.take("Change back")
    assert (one(scene).forms.worn, armor(scene)) == (None, 0)
    assert "already" in str(scene.refused("power.shapeshifter", character="mara"))


def test_a_failed_shift_costs_the_fatigue_and_gives_no_form(scene):
    shifter(scene, fight=False)
    shift(scene, "bear", "2 3 3")
    assert (one(scene).forms.worn, one(scene).fatigue) == (None, 1)


@pytest.mark.parametrize(
    ("use", "faces", "hp"),
    [("advantage", "6 4 4", 14), ("survival", "6 4 4", 14), ("damage", "6 4", 14)],
)
def test_uses_buy_acting_at_once_and_a_better_attack(scene, use, faces, hp):
    shifter(scene)
    shift(scene, "bear", "6 2 2")
    assert one(scene).forms.uses == 1
    scene.act("attack", character="mara", weapon="sword", target="wolf")
    assert pool(scene) == 2
    scene.draft(**{"form-use": use})
    scene.roll(faces)
    assert (one(scene, "wolf").hp, one(scene).forms.worn) == (hp, None)


def test_a_wolf_bounds_runs_and_knocks_down(scene):
    shifter(scene, 4)
    shift(scene, "wolf", "6 4 4 4")
    scene.take("Extra move")
    scene.act("move", character="mara", zone="yard")
    scene.act("move", character="mara", zone="gate")
    scene.take("Run fast")
    assert "fast" in one(scene).conditions
    scene.take("Knock down")
    assert "prone" in one(scene, "wolf").conditions
    assert (one(scene).turn.acted, one(scene).forms.uses) == (True, 1)


def test_a_bear_throws(scene):
    shifter(scene)
    shift(scene, "bear")
    scene.take("Throw an enemy")
    scene.answer("pushed", choice="yard")
    assert one(scene, "wolf").zone == "yard"


def test_a_bird_flies_while_the_form_lasts(scene):
    shifter(scene)
    shift(scene, "bird")
    scene.take("Fly")
    assert flying(scene.state, one(scene))
    scene.take("Change back")
    assert not flying(scene.state, one(scene))


def test_a_form_ends_at_0_hp(scene):
    shifter(scene, hp=3)
    shift(scene, "bear")
    strike(scene, "2 3")
    scene.will_roll(1)
    react(scene)  # two dice of 2, and the form's armor stops one
    assert (one(scene).hp, one(scene).forms.worn) == (0, None)


def test_forms_number_the_trait_and_an_offering_replaces_one(scene):
    shifter(scene, 2, fight=False)
    for form in ("wolf", "bird"):
        shift(scene, form, "6 2")
        scene.act("scene.end")
    scene.take("Change back")
    scene.take("Learn a form", name="Ghoul", instincts=["climb", "strike"], animal=False)
    scene.answer("replace", choice="wolf")
    scene.take("Shapeshift (1 fatigue)")
    assert [each.label for each in scene.question().fields[0].options] == ["Bird", "Ghoul"]


def test_a_rule_may_lend_a_form_with_no_roll_and_of_one_nature(scene):
    shifter(scene, fight=False)
    world = scene.state
    mara = world.characters["mara"]
    limits.note_use(mara, f"{SOURCE}/shape.transform")  # a rehearsal rolls for no catastrophe
    assert transform(Rehearsal(world), mara, "shape.transform", only="elemental", successes=3)
    assert (mara.forms.worn.name, mara.forms.uses, mara.forms.known) == ("Fire", 4, [])
