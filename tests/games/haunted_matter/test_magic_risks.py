"""Catastrophes, corruption and the social clock."""

from fractions import Fraction

import pytest

from oddtable.errors import Refusal
from oddtable.games.haunted_matter.armor import whole_armor
from oddtable.games.haunted_matter.quick import QUICK_ROLLS
from oddtable.games.haunted_matter.world import HouseRules
from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.skirmish import one
from tests.games.haunted_matter.spellcraft import cast, caster
from tests.games.haunted_matter.town import downtime, reputation, town


def quick(dice):
    return QUICK_ROLLS["catastrophe"].prepare(HouseRules(), {"dice": str(dice)})


def chance(dice):
    return quick(dice).odds().chance(lambda fields: dict(fields)["catastrophe"])


def test_a_catastrophe_is_one_chance_in_108_from_three_dice_up():
    assert [chance(dice) for dice in range(1, 7)] == [0, 0, *[Fraction(1, 108)] * 4]


def test_the_books_table_of_chances_in_a_session():
    """The book prints 3.67% for four uses, which is a slip."""
    chances = [1 - (1 - chance(3)) ** uses for uses in range(4, 9)]
    assert [round(float(p) * 100, 2) for p in chances] == [3.65, 4.54, 5.43, 6.30, 7.17]
    assert [round(1 / p) for p in chances] == [27, 22, 18, 16, 14]


@pytest.mark.parametrize(
    ("faces", "broken"),
    [((2, 1, 1, 6), True), ((1, 1, 1, 4), True), ((3, 1, 1, 1), False), ((1, 1, 4, 1), False)],
)
def test_the_places_of_the_ones_matter(faces, broken):
    assert quick(4).roll(faces)[0] == {"catastrophe": broken}


def test_a_catastrophe_overrides_the_spell_and_is_remembered(scene):
    caster(scene, level=4)
    foe(scene)
    scene.will_roll(7, 1, 2, 3, 4, 5)
    cast(scene, "2 1 1 6", "magic-missile")
    scene.answer("by 15 years", details="The miller is a child again")
    assert one(scene, "wolf").hp == 20
    assert [each.face for each in scene.state.witnesses.catastrophes] == [7]


def test_only_a_sources_first_use_in_a_scene_is_a_risk(scene):
    caster(scene, "theurg")
    cast(scene, "6 2 2", does="story")
    cast(scene, "2 1 1", does="story")
    assert scene.questions() == []
    scene.act("scene.end")
    scene.will_roll(4)
    cast(scene, "2 1 1", does="story")
    assert "cursed" in scene.question().title


def test_a_source_without_a_roll_gets_three_dice_for_the_risk(scene):
    hero(scene, powers=["awakened"])
    scene.will_roll(1, 1, 1, 3)
    cast(scene, None, "haste")
    assert (one(scene).conditions, "sun" in scene.question().title) == ({}, True)


def test_an_arcana_that_sets_one_off_is_destroyed(scene):
    hero(scene, gear=["scroll"])
    with scene.arranging() as world:
        world.characters["mara"].items["scroll"].arcana = True
    scene.will_roll(4, 6)
    cast(scene, "2 1 1", "haste")
    assert one(scene).items == {}
    assert "Scroll is destroyed" in scene.heard("gm")


def numbers(scene):
    mara = one(scene)
    return {
        "fatigue": mara.lasting_fatigue,
        "persuasion": mara.traits["persuasion"],
        "madness": mara.madness,
        "armor": whole_armor(scene.state, mara)[0],
        "splinters": mara.lasting_splinters,
    }


def botch(scene, face):
    scene.will_roll(face)
    cast(scene, "3 1 1", "haste")


@pytest.mark.parametrize(
    ("face", "number", "change"),
    [
        (1, "fatigue", 1),
        (2, "persuasion", -1),
        (3, "madness", 1),
        (4, "armor", -1),
        (5, "splinters", 1),
    ],
)
def test_each_corruption_bites_and_can_be_reversed(scene, face, number, change):
    caster(scene, gear=["light-armor"])
    before = numbers(scene)
    botch(scene, face)
    if face == 2:
        scene.answer("social trait", choice="persuasion")
    scene.answer("body change", mutation="Gills")
    assert numbers(scene) == before | {number: before[number] + change}
    (corruption,) = one(scene).caster.corruptions
    assert (corruption.mutation, one(scene).development) == ("Gills", int(face == 5))
    scene.act("corruption.reverse", character="mara", corruption=corruption.id)
    assert numbers(scene) == before
    # What the botched spell itself cost is left.
    assert (one(scene).fatigue, one(scene).splinters) == (1, 1)


def test_only_a_cure_gives_back_the_level_that_corruption_took(scene):
    caster(scene)
    botch(scene, 2)
    scene.answer("social trait", choice="persuasion")
    scene.answer("body change")
    town(scene, nights=6, treasures=3)
    with pytest.raises(Refusal):
        downtime(scene, "rest-thoroughly")
    assert (one(scene).traits["persuasion"], one(scene).growth.lost_dice) == (1, [])
    downtime(scene, "medical-treatment")
    assert one(scene).traits["persuasion"] == 2


def test_a_six_makes_a_small_effect_permanent(scene):
    caster(scene)
    botch(scene, 6)
    scene.answer("body change", marvel="Candles light as she passes")
    assert one(scene).caster.corruptions[0].detail == "Candles light as she passes"


def test_three_witnessed_spells_fill_the_social_clock(scene):
    caster(scene)
    clock = []
    for _ in range(3):
        cast(scene, "6 2 2", does="story")
        scene.take("Ordinary people saw it")
        clock.append(scene.state.witnesses.social_clock)
    assert (clock, one(scene).fatigue) == ([1, 2, 0], 3)
    assert reputation(scene) == -1


def test_a_favor_empties_the_social_clock(scene):
    scene.act("magic.witness")
    scene.take("Seen again")
    scene.take("A favor done")
    assert scene.state.witnesses.social_clock == 0


def test_a_copy_or_a_change_of_shape_can_be_witnessed_too(scene):
    hero(scene, powers=["echo", "shapeshifter"])
    scene.will_roll(3, 3, 3)
    scene.take("Copy (2 fatigue)")
    scene.answer("chooses for good")
    scene.take("Ordinary people saw it")
    scene.take("Shapeshift (1 fatigue)")
    scene.answer("chooses for good")
    scene.answer("Which form")
    scene.roll("6 2")
    scene.take("Ordinary people saw it")
    assert (scene.state.witnesses.social_clock, one(scene).fatigue) == (2, 3)
