"""The moments through which other effects join in a spell, tried with made-up charms."""

from oddtable.games.haunted_matter.magic.moments import SHAPING, WAYS, Boon, Way
from oddtable.games.haunted_matter.moments import effect
from oddtable.games.haunted_matter.records.magic import Spell
from oddtable.games.haunted_matter.world import Lasting
from tests.games.haunted_matter.setting import foe, hero, zones
from tests.games.haunted_matter.skirmish import card, one, pool
from tests.games.haunted_matter.spellcraft import cast, caster, shape

RULE = "magic.cast"
effect(f"{RULE}/staff").on(WAYS)(lambda _: [Way(RULE, "A staff", dice=6)])
effect(f"{RULE}/eyes").on(WAYS)(lambda _: [Way(RULE, "Eyes", successes=3, only=("illusion",))])
effect(f"{RULE}/rune").on(WAYS)(lambda _: [Way(RULE, "A rune", successes=2, spell=Spell("Spark"))])
effect(f"{RULE}/altar").on(WAYS)(lambda _: [Way(RULE, "An altar", "religion")])
effect(f"{RULE}/tongue").gives(SHAPING, Boon.NO_FATIGUE, 1, "a tongue")
effect(f"{RULE}/rings").gives(SHAPING, Boon.ANYWHERE, 1, "rings")


def charm(name):
    return [Lasting(f"{RULE}/{name}", "")]


def test_a_second_way_is_a_choice_on_the_card(scene):
    caster(scene, lasting=charm("staff"))
    shape(scene, "haste")
    ways = next(each for each in scene.question().fields if each.name == "way").options
    scene.answer(way=next(each.id for each in ways if each.label == "A staff"))
    assert pool(scene) == 6


def test_a_way_may_allow_one_kind_of_spell(scene):
    hero(scene, lasting=charm("eyes"))
    scene.will_roll(3, 3, 3)
    shape(scene, "magic-missile", duration=1)
    assert "does" not in card(scene, "shapes")
    scene.answer()
    assert (one(scene).lasting[-1].name, one(scene).lasting[-1].until) == ("An illusion", "scene")


def test_a_way_may_hold_a_single_spell(scene):
    hero(scene, lasting=charm("rune"))
    foe(scene)
    scene.will_roll(3, 3, 3)
    shape(scene, "fireball")
    assert card(scene, "shapes Spark") == {"target": "wolf"}
    scene.answer()
    assert one(scene, "wolf").hp == 18


def test_religion_may_be_cast_like_any_other_trait(scene):
    hero(scene, lasting=charm("altar"))
    foe(scene)
    cast(scene, "4 4", "magic-missile")
    assert (one(scene, "wolf").hp, one(scene).fatigue) == (16, 1)


def test_fatigue_may_be_waived(scene):
    caster(scene, lasting=charm("tongue"))
    cast(scene, "6 2 2", "haste")
    assert (one(scene).fatigue, list(one(scene).conditions)) == (0, ["fast"])


def test_a_spell_may_reach_anywhere_and_spare_whom_it_likes(scene):
    zones(scene, *"ABCDEF")
    caster(scene, lasting=charm("rings"), zone="a")
    hero(scene, "Bram", zone="f")
    foe(scene, zone="f")
    cast(scene, "6 4 4", "fireball", spared=["bram"])
    assert (one(scene, "wolf").hp, one(scene, "bram").hp) == (20 - 3 * 3, 10)
