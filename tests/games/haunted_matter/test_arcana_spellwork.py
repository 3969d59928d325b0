"""Arcana that cast, summon, copy or shift shape, and those that a surgeon implants."""

from oddtable.games.haunted_matter.afflictions import curable
from oddtable.games.haunted_matter.lasting import under
from oddtable.games.haunted_matter.world import Lasting
from oddtable.games.haunted_matter.zones import kinds_felt
from tests.games.haunted_matter.bearers import SAFE, arcanum, bearer, refusal, use
from tests.games.haunted_matter.setting import foe, hero, zones
from tests.games.haunted_matter.skirmish import card, corridor, one, pool, react, strike
from tests.games.haunted_matter.spellcraft import cast, shape
from tests.games.haunted_matter.terrain import lay_out, move

MAGE = {"powers": ["mage"], "traits": {"arcana": 3}}


def in_town(scene):
    """Three nights there earn one downtime action."""
    scene.act("stay.begin", name="Brod")
    with scene.arranging() as world:
        world.day += 3


def implant(scene, slug):
    use(scene, slug, "bind", first=False)


def bodies(scene):
    return list(scene.state.bodies.values())


def test_19_totem_of_gestures_adds_a_success(scene):
    bearer(scene, "totem-of-gestures", **MAGE)
    foe(scene)
    scene.will_roll(*SAFE)
    cast(scene, "6 2 2", "magic-missile", arcana_totem_of_gestures=True)
    assert (one(scene, "wolf").hp, one(scene).fatigue) == (20 - 2 * 2, 2)


def test_43_fire_totem_ends_darkness_and_lights_its_zone_for_half_an_hour(scene):
    darkness = [Lasting("zone.obscured/darkness", "Darkness")]
    lay_out(scene, a={"lasting": darkness}, b="obscured")
    bearer(scene, "fire-totem", zone="a", gear=["sword"])
    foe(scene, zone="b")
    use(scene, "fire-totem")
    assert (scene.state.zones["a"].lasting, one(scene).fatigue) == ([], 1)
    move(scene, "b")
    strike(scene, "6 2")
    scene.take("Shade or bare the orb")
    strike(scene, "6")
    scene.let_pass(29)
    assert under(one(scene), "arcana.fire-totem/orb")
    scene.let_pass(1)
    assert one(scene).lasting == []


def test_43_fire_totem_hurls_its_orb_with_three_successes(scene):
    bearer(scene, "fire-totem")
    foe(scene)
    use(scene, "fire-totem")
    scene.take("Hurl the orb")
    scene.answer(complexity="2")
    assert (one(scene, "wolf").hp, one(scene).fatigue, one(scene).lasting) == (20 - 2 * 3, 2, [])


def test_60_magic_staff_casts_with_six_dice_once_a_session(scene):
    bearer(scene, "magic-staff", traits={"arcana": 0, "nature": 3})
    foe(scene)
    cast(scene, "6 4 4 2 2 2", "magic-missile")
    assert (one(scene, "wolf").hp, one(scene).fatigue) == (20 - 3 * 2, 1)
    scene.act("scene.end")
    assert "once per session" in refusal(scene, "magic-staff")


def test_60_magic_staff_needs_three_dice(scene):
    bearer(scene, "magic-staff")
    assert "level 3" in refusal(scene, "magic-staff")


def test_61_ten_rings_reach_anywhere_at_the_price_of_a_status(scene):
    zones(scene, *"ABCDEF")
    bearer(scene, "ten-rings", zone="a", **MAGE)
    hero(scene, "Bram", zone="f")
    foe(scene, zone="f")
    scene.will_roll(2, *SAFE)
    use(scene, "ten-rings", "complete", first=False)
    cast(scene, "6 4 4", "fireball", arcana_ten_rings=True, spared=["bram"])
    assert (one(scene, "wolf").hp, one(scene, "bram").hp, one(scene).fatigue) == (11, 10, 2)
    assert curable(scene.state, one(scene)) == []
    scene.act("character.edit", character="mara", statuses=[])
    assert one(scene).statuses == ["jittery"]
    scene.act("item.equip", character="mara", item="ten-rings")
    assert one(scene).statuses == []


def test_82_altar_casts_by_religion_on_a_partial_success(scene):
    bearer(scene, "altar")
    foe(scene)
    scene.act("fight.start")
    cast(scene, "4 4", "magic-missile")
    assert (one(scene, "wolf").hp, one(scene).fatigue) == (16, 1)
    assert one(scene).last.trait == "religion"


def test_99_rune_casts_its_one_spell(scene):
    seat = scene.join("Ann")
    bearer(scene, "rune", holder=seat)
    foe(scene)
    scene.take("Agree its spell", seat=seat)
    scene.draft(does="condition", seat=seat)
    assert list(card(scene, "Rune")) == ["does", "condition", "also-harms", "name"]
    scene.answer(seat=seat, name="Frost")
    scene.answer("May Mara", choice="yes")
    scene.will_roll(*SAFE)
    scene.take("Cast its spell", seat=seat)
    scene.answer(seat=seat)
    assert (list(one(scene, "wolf").conditions), one(scene).fatigue) == (["slowed"], 1)
    assert "not the moment" in refusal(scene, "rune", "carve")


def test_55_third_eye_takes_surgery_and_then_sees(scene):
    lay_out(scene, a={"kinds": ["obscured"], "dark": True})
    bearer(scene, "third-eye", "eyeless-mask", zone="a", gear=["sword"])
    foe(scene, zone="a")
    assert "no downtime" in refusal(scene, "third-eye", "bind")
    in_town(scene)
    implant(scene, "third-eye")
    assert scene.state.society.stay.downtime == {"mara": 1}
    scene.act("fight.start")
    strike(scene, "4 2")  # two kinds of darkvision give the die back once
    react(scene, action_1="blind")
    assert one(scene).conditions == {}
    scene.act("item.equip", character="mara", item="eyeless-mask")
    scene.act("attack", character="mara", weapon="sword", target="wolf")
    assert pool(scene) == 2


def test_56_living_tongue_waives_one_spells_fatigue_a_scene(scene):
    bearer(scene, "living-tongue", **MAGE)
    in_town(scene)
    implant(scene, "living-tongue")
    scene.answer(language="Elvish")
    scene.will_roll(*SAFE)
    cast(scene, "6 2 2", "haste", arcana_living_tongue=True)
    assert (one(scene).fatigue, arcanum(scene, "living-tongue").detail) == (0, "speaks Elvish")
    shape(scene, "haste")
    assert "arcana-living-tongue" not in card(scene, "shapes")


def test_67_runic_eyes_cost_perception_and_cast_illusions(scene):
    bearer(scene, "runic-eyes")
    assert "not the moment" in refusal(scene, "runic-eyes")
    in_town(scene)
    implant(scene, "runic-eyes")
    assert one(scene).traits["perception"] == 1
    assert "never" in str(scene.refused("trait.set", character="mara", trait="perception"))
    use(scene, "runic-eyes")
    scene.answer(duration="1")
    (spell,) = one(scene).lasting
    assert (spell.name, spell.until, one(scene).fatigue) == ("An illusion", "scene", 0)
    assert "once per scene" in refusal(scene, "runic-eyes")


def test_37_grand_summoning_scroll_calls_a_beast_that_may_turn(scene):
    corridor(scene)
    bearer(scene, "grand-summoning-scroll", zone="gate")
    foe(scene, zone="gate")
    scene.act("fight.start")
    use(scene, "grand-summoning-scroll")
    scene.answer(choice="beast")
    (beast,) = bodies(scene)
    assert (beast.zone, beast.might.ward, beast.might.leash) == ("gate", 2, 3)
    assert (one(scene).fatigue, arcanum(scene, "grand-summoning-scroll").charges) == (2, 2)
    react(scene, action_1="nothing")
    scene.roll("1 4 4", "strikes")
    scene.answer("strains", choice="no")
    assert [(each.name, each.hp) for each in scene.state.enemies] == [
        ("Wolf", 20 - 2 * 3),
        ("Great beast", 11),
    ]
    assert "once per session" in refusal(scene, "grand-summoning-scroll")


def test_37_grand_summoning_scroll_calls_a_servant_for_five_questions(scene):
    bearer(scene, "grand-summoning-scroll")
    use(scene, "grand-summoning-scroll")
    scene.answer(choice="servant")
    assert "Word of the summoning gets out" in scene.offers()
    for _ in range(5):
        scene.take("Ask the servant")
        scene.answer()
    assert "Ask the servant" not in scene.offers()
    assert arcanum(scene, "grand-summoning-scroll").charges == 1


def test_42_crown_of_the_dead_raises_as_many_as_will(scene):
    corridor(scene)
    bearer(scene, "crown-of-the-dead", zone="gate")
    foe(scene, zone="yard", state="dead")
    use(scene, "crown-of-the-dead")
    scene.answer(choice="wolf")
    use(scene, "crown-of-the-dead", first=False)
    scene.answer("Where")
    risen = [(each.name, each.zone) for each in bodies(scene)]
    assert (risen, one(scene).fatigue) == ([("Risen Wolf", "yard"), ("Risen corpse", "gate")], 2)
    assert "no more than 2" in refusal(scene, "crown-of-the-dead")


def test_49_toothed_mask_shifts_into_an_animal_without_a_roll(scene):
    bearer(scene, "toothed-mask")
    use(scene, "toothed-mask")
    assert [each.id for each in scene.question().fields[0].options] == ["wolf", "bird", "bear"]
    scene.answer(choice="bear")
    assert (one(scene).forms.worn.name, one(scene).forms.uses, one(scene).fatigue) == ("Bear", 4, 1)
    assert "once per session" in refusal(scene, "toothed-mask")


def test_53_padding_makes_a_copy_next_door(scene):
    corridor(scene)
    bearer(scene, "padding", zone="gate")
    use(scene, "padding")
    assert [(each.kind, each.zone, each.hp) for each in bodies(scene)] == [("copy", "yard", 1)]
    assert one(scene).fatigue == 1


def test_80_elemental_armor_shifts_with_four_dice(scene):
    bearer(scene, "elemental-armor")
    use(scene, "elemental-armor", first=False)
    scene.answer(choice="fire")
    scene.roll("6 4 2 2")
    mara = one(scene)
    assert (mara.forms.worn.name, mara.forms.uses) == ("Fire", 3)
    assert (mara.fatigue, mara.critical_dice) == (2, 2)


def test_43_fire_totem_lights_the_next_zone_as_a_torch_does(scene):
    lay_out(scene, b={"kinds": ["obscured"], "dark": True})
    bearer(scene, "fire-totem", zone="a")
    hero(scene, "Bram", zone="b")
    use(scene, "fire-totem")
    assert kinds_felt(scene.state, one(scene, "bram")) == []
    scene.act("item.equip", character="mara", item="fire-totem")
    assert (kinds_felt(scene.state, one(scene, "bram")), one(scene).lasting) == (["obscured"], [])
