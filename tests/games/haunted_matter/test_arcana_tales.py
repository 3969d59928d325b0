"""Arcana whose whole effect is in the story."""

import pytest

from oddtable.games.haunted_matter.lasting import remaining
from tests.games.haunted_matter.arcane_fights import tags
from tests.games.haunted_matter.bearers import SAFE, arcanum, bearer, refusal, use
from tests.games.haunted_matter.skirmish import corridor, one


def tell(scene, slug, words, key="use", *, first=True):
    """Use one that asks for words before it is paid for."""
    use(scene, slug, key, first=False)
    if first:
        scene.will_roll(*SAFE)
    scene.answer(words=words)


def test_3_mask_of_vision_roots_its_wearer_and_feeds_on_souls(scene):
    corridor(scene)
    bearer(scene, "mask-of-vision", zone="gate")
    tell(scene, "mask-of-vision", "Last midwinter")
    scene.answer("within 50 m", words="The abbot hides a key")
    assert arcanum(scene, "mask-of-vision").charges == 2
    assert "cannot move" in str(scene.refused("move", character="mara", zone="yard"))
    scene.take("The 10 minutes are over")
    scene.act("move", character="mara", zone="yard")
    scene.take("Feed it a soul (a mental status)")
    scene.will_roll(2)
    scene.answer(words="A bandit")
    assert arcanum(scene, "mask-of-vision").charges == 3
    assert (one(scene).statuses, scene.state.hour) == (["jittery"], 1)


def test_8_diadem_of_thought_reaches_those_whose_tears_it_holds(scene):
    bearer(scene, "diadem-of-thought")
    assert "Speak to a mind" not in scene.offers()
    for name in ("Bram", "The abbess"):
        tell(scene, "diadem-of-thought", name, "tears", first=False)
    scene.take("Speak to a mind")
    assert [each.id for each in scene.question().fields[0].options] == ["Bram", "The abbess"]
    scene.will_roll(*SAFE)
    scene.answer(choice="The abbess")


def test_10_hundreds_of_mirages_lasts_until_a_failure(scene):
    bearer(scene, "hundreds-of-mirages")
    tell(scene, "hundreds-of-mirages", "A bishop")
    for faces, looks in (("4 2", "A bishop"), ("3 2", "")):
        scene.act("roll", character="mara", trait="deception")
        scene.roll(faces)
        assert arcanum(scene, "hundreds-of-mirages").detail == looks


def test_22_nails_of_silence_work_twice(scene):
    bearer(scene, "nails-of-silence")
    for first in (True, False):
        use(scene, "nails-of-silence", first=first)
        assert tags(scene) == ["Total silence"]
        scene.take("Pull them out")
        assert tags(scene) == []
    assert "no charge" in refusal(scene, "nails-of-silence")


def test_31_astrolabe_changes_the_weather_twice(scene):
    bearer(scene, "astrolabe")
    tell(scene, "astrolabe", "Fog")
    tell(scene, "astrolabe", "Snow", first=False)
    assert "no charge" in refusal(scene, "astrolabe")


def test_64_batwing_parasol_costs_nothing(scene):
    bearer(scene, "batwing-parasol")
    tell(scene, "batwing-parasol", "Off the belfry")
    assert one(scene).fatigue == 0
    assert "opens the parasol: Off the belfry." in scene.heard("gm")


def test_65_key_of_all_shapes_breaks_on_the_second_lock(scene):
    bearer(scene, "key-of-all-shapes")
    use(scene, "key-of-all-shapes")
    assert (one(scene).fatigue, arcanum(scene, "key-of-all-shapes").charges) == (3, 1)
    use(scene, "key-of-all-shapes", first=False)
    assert (one(scene).fatigue, one(scene).items) == (6, {})


def test_73_compass_of_worry_asks_the_gm(scene):
    bearer(scene, "compass-of-worry")
    use(scene, "compass-of-worry")
    scene.answer("danger", words="North")
    assert one(scene).fatigue == 1
    assert "not what it is: North." in scene.heard("gm")


def keeps_only_the_last(scene, slug):
    bearer(scene, slug)
    assert "not the moment" in refusal(scene, slug)
    tell(scene, slug, "The first", "keep")
    tell(scene, slug, "The second", "keep", first=False)
    use(scene, slug, first=False)
    return scene.heard("gm").splitlines()[-1]


def test_74_echo_box_repeats_the_last_sentence(scene):
    assert keeps_only_the_last(scene, "echo-box") == "Mara lets the box speak: The second."


def test_76_memory_bead_shares_the_last_memory(scene):
    assert keeps_only_the_last(scene, "memory-bead").endswith("the memory: The second.")


def test_77_mycelium_of_fate_takes_a_critical_die_once_a_session(scene):
    bearer(scene, "mycelium-of-fate")
    use(scene, "mycelium-of-fate")
    scene.answer("fate", words="Down")
    assert one(scene).critical_dice == 2
    scene.act("scene.end")
    assert "once per session" in refusal(scene, "mycelium-of-fate")


def test_86_belt_of_weight_lasts_a_real_hour(scene):
    bearer(scene, "belt-of-weight")
    use(scene, "belt-of-weight")
    scene.answer(choice="heavy as stone")
    scene.let_pass(59)
    assert (tags(scene), one(scene).fatigue) == (["Heavy as stone"], 1)
    scene.let_pass(2)
    assert tags(scene) == []


def test_88_dreamcatcher_repeats_the_last_dream(scene):
    assert keeps_only_the_last(scene, "dreamcatcher").endswith("dreams again: The second.")


@pytest.mark.parametrize(("ruling", "fatigue"), [("yes", 2), ("no", 0)])
def test_91_rat_flute_needs_the_gms_word(scene, ruling, fatigue):
    ada = scene.join("Ada")
    bearer(scene, "rat-flute", holder=ada)
    use(scene, "rat-flute", first=False, seat=ada)
    scene.answer(words="Gnaw the rope", seat=ada)
    if fatigue:
        scene.will_roll(*SAFE)
    scene.answer("Can rats", choice=ruling)
    assert one(scene).fatigue == fatigue


def test_97_dream_inscription_works_once_for_an_hour(scene):
    bearer(scene, "dream-inscription")
    use(scene, "dream-inscription")
    [dream] = one(scene).lasting
    assert (remaining(scene.state, dream, 0), one(scene).items) == ("1 h", {})


def test_98_dormant_aberration_wakes_once(scene):
    bearer(scene, "dormant-aberration")
    use(scene, "dormant-aberration")
    scene.answer("Wake it?")
    assert one(scene).items == {}


@pytest.mark.parametrize(
    ("resists", "bonds"), [("no", ["24 h"]), ("yes", [])], ids=["bound", "resisted"]
)
def test_100_doll_binds_for_a_day_unless_resisted(scene, resists, bonds):
    bearer(scene, "doll")
    tell(scene, "doll", "The reeve")
    scene.answer("resist", choice=resists)
    assert [remaining(scene.state, each, 0) for each in one(scene).lasting] == bonds


def test_3_mask_of_vision_holds_through_a_fight_unless_it_comes_off(scene):
    bearer(scene, "mask-of-vision")
    tell(scene, "mask-of-vision", "Last midwinter")
    scene.act("fight.start")
    assert (tags(scene), "The 10 minutes are over" in scene.offers()) == (["In a vision"], False)
    scene.act("item.equip", character="mara", item="mask-of-vision")
    assert tags(scene) == []


def test_64_batwing_parasol_breaks_any_fall(scene):
    bearer(scene, "batwing-parasol")
    scene.act("fall", character="mara", stories=9)
    assert (scene.questions(), one(scene).critical_dice, one(scene).statuses) == ([], 3, [])


def test_77_mycelium_of_fate_needs_a_critical_die(scene):
    bearer(scene, "mycelium-of-fate", critical_dice=0)
    assert "no critical die" in refusal(scene, "mycelium-of-fate")
