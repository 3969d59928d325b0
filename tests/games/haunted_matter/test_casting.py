"""Building, paying for and trimming a spell, and the ways to cast one."""

import pytest

from oddtable.games.haunted_matter.magic.spells import SAMPLES, base_cost, range_cost
from tests.games.haunted_matter.setting import foe, hero, zones
from tests.games.haunted_matter.skirmish import card, corridor, one, pool, react
from tests.games.haunted_matter.spellcraft import cast, caster, preview, shape


def duel(scene, *args, **fields):
    caster(scene, *args, **fields)
    foe(scene, hp=40)
    scene.act("fight.start")


def test_the_fifteen_samples_cost_the_sum_of_their_parameters():
    costs = {each.name: base_cost(each.spell) for each in SAMPLES.values()}
    assert (len(costs), min(costs.values()), max(costs.values())) == (15, 2, 6)
    named = ("Magic Missile", "Flight", "Fireball", "Stone Skin", "Elemental Tempest")
    assert [costs[name] for name in named] == [2, 3, 4, 5, 6]


def test_two_zones_are_free_and_every_two_more_cost_a_success():
    assert [range_cost(zones) for zones in range(8)] == [0, 0, 0, 1, 1, 2, 2, 3]


def test_only_rolled_successes_deal_damage(scene):
    duel(scene)
    cast(scene, "6 4 2", "magic-missile", complexity=2)
    assert (one(scene, "wolf").hp, one(scene).fatigue) == (40 - 2 * 3, 1)


def test_a_failed_spell_still_tires(scene):
    duel(scene)
    cast(scene, "3 2 2", "magic-missile")
    assert (one(scene, "wolf").hp, one(scene).fatigue) == (40, 1)
    assert "2 actions" in scene.question("reacts").title


def test_casting_needs_a_power_and_its_trait_at_three(scene):
    caster(scene, level=2)
    hero(scene, "Bram")
    assert "Cast a spell" not in scene.offers()
    assert "arcana at level 3" in str(scene.refused("spell.cast", character="mara"))
    assert "no power" in str(scene.refused("spell.cast", character="bram"))


def test_the_builder_prices_each_choice(scene):
    zones(scene, *"ABCDEF")
    caster(scene, zone="a")
    foe(scene, zone="f")
    shape(scene, does="debuff", duration=2)
    assert "6 successes: 1 for scale, 1 for complexity, 2 for duration, 2 for a" in preview(scene)
    scene.draft("shapes", scale="3")
    assert "6 successes: 3 for scale, 1 for complexity, 2 for duration." in preview(scene)


def test_the_cards_show_the_exact_chance_of_affording_it(scene):
    duel(scene)
    shape(scene, "fireball")
    built = scene.odds("The spell")
    scene.answer("shapes")
    # Three successes, 27 ways; or a main 5 with one success and one failure, 2 x 3 x 3 ways.
    assert built["Cast in full"] == "5/24"
    # No success, 27 ways; or two 1s with a 4 or 5, 6 ways.
    assert built["No spell"] == "11/72"
    assert scene.odds("The spell") == built
    assert "catastrophe (1/108)" in scene.question().odds[1].assumes


def test_a_spell_that_is_short_is_trimmed_on_one_card(scene):
    duel(scene)
    cast(scene, "6 4 2", "fireball")
    assert card(scene, "has 3 successes") == {"scale": "2", "complexity": "1", "area": "enemies"}
    scene.draft(complexity="2")
    assert "1 too many" in preview(scene, "has 3")
    refusal = scene.refused("question.answer", question=scene.question().id, values={})
    assert "only 3" in str(refusal)
    scene.draft(scale="1")
    scene.answer()
    assert one(scene, "wolf").hp == 40 - 2 * 3


def test_a_partial_success_in_a_fight_draws_a_reaction(scene):
    duel(scene)
    cast(scene, "4 2 2", "magic-missile")
    react(scene)
    assert (one(scene, "wolf").hp, one(scene).fatigue, one(scene).hp) == (38, 1, 9 - 4)


@pytest.mark.parametrize(("pay", "fatigue", "until"), [(True, 2, "scene"), (False, 1, "turns")])
def test_a_partial_success_at_peace_costs_fatigue_or_a_success(scene, pay, fatigue, until):
    caster(scene)
    cast(scene, "4 4 2", does="buff", duration=1)
    scene.answer("has 3", pay=pay, duration=str(int(pay)))
    assert (one(scene).fatigue, one(scene).lasting[0].until) == (fatigue, until)


def test_a_spare_success_pays_for_a_partial_unasked(scene):
    caster(scene)
    cast(scene, "4 4 2", "haste")
    assert (one(scene).fatigue, scene.questions()) == (1, [])
    assert "fast" in one(scene).conditions


def test_losing_the_last_success_loses_the_spell(scene):
    caster(scene)
    cast(scene, "4 2 2", "haste")
    scene.answer("has 2", pay=False)
    assert (one(scene).fatigue, one(scene).conditions) == (1, {})


@pytest.mark.parametrize(
    ("main", "adept", "affords"), [(5, False, True), (4, False, False), (4, True, True)]
)
def test_a_mage_gains_a_second_free_success(scene, main, adept, affords):
    duel(scene, adept=adept)
    cast(scene, f"{main} 6 2", "magic-missile", complexity=3)
    assert one(scene, "wolf").hp == (40 - 2 * 4 if affords else 40)


def test_a_shaman_slows_a_foe(scene):
    duel(scene, "shaman")
    cast(scene, "5 6 2", "magic-missile")
    scene.draft("Nature aids", aid="slowed")
    scene.answer("Nature aids")
    assert "slowed" in one(scene, "wolf").conditions


def test_an_adept_shaman_is_carried_two_zones(scene):
    corridor(scene)
    caster(scene, "shaman", adept=True, zone="gate")
    cast(scene, "4 6 2", "haste")
    zone = scene.draft("Nature aids", aid="move").fields[-1]
    assert [each.id for each in zone.options] == ["yard", "hall"]
    scene.answer("Nature aids", zone="hall")
    assert one(scene).zone == "hall"


@pytest.mark.parametrize(
    ("main", "adept", "dealt"), [(4, False, 0), (5, False, 2), (4, True, 2)], ids=str
)
def test_a_prayer_on_a_partial_success(scene, main, adept, dealt):
    duel(scene, "theurg", adept=adept)
    cast(scene, f"{main} 2 2", "magic-missile")
    react(scene)
    assert (one(scene, "wolf").hp, one(scene).fatigue, one(scene).hp) == (40 - dealt, 0, 10 - 2)


def test_a_prayer_never_corrupts(scene):
    caster(scene, "theurg")
    cast(scene, "3 1 1", "haste")
    assert (one(scene).caster.corruptions, one(scene).fatigue) == ([], 0)


@pytest.mark.parametrize(("third", "dealt", "fatigue"), [(False, 2, 1), (True, 4, 3)])
def test_awakened_casts_once_a_scene_without_a_roll(scene, third, dealt, fatigue):
    hero(scene, powers=["awakened"], traits={"arcana": 0})
    foe(scene)
    scene.will_roll(3, 3, 3)
    cast(scene, None, "magic-missile", third=third)
    assert (one(scene, "wolf").hp, one(scene).fatigue) == (20 - dealt, fatigue)
    assert "once a scene" in str(scene.refused("spell.cast", character="mara"))


@pytest.mark.parametrize("strain", [False, True])
def test_anyone_can_cast_from_a_scroll_once(scene, strain):
    hero(scene, gear=["scroll"], traits={"arcana": 0})
    foe(scene)
    scene.act("fight.start")
    scene.act("item.use", character="mara", item="scroll")
    scene.answer("Start from", choice="magic-missile")
    scene.answer("shapes", strain=strain)
    assert pool(scene) == 3 + strain
    scene.roll("6" + " 2" * (2 + strain))
    assert (one(scene, "wolf").hp, one(scene).fatigue, one(scene).items) == (18, 1 + strain, {})


def test_an_affective_zone_helps_every_other_turn(scene):
    zones(scene, "Shrine")
    with scene.arranging() as world:
        world.zones["shrine"].kinds = ["affective"]
    duel(scene, "theurg", zone="shrine", slots=14, hp=14)
    fits = []
    for _ in range(3):
        cast(scene, "6 2 2", "magic-missile", complexity=2)
        fits.append(not any("costs 3" in each.title for each in scene.questions()))
        while scene.questions():
            scene.answer()
    assert fits == [True, False, True]


def test_the_gm_vetoes_a_spell_after_the_fact(scene):
    seat = scene.join("Ada")
    duel(scene, holder=seat)
    shape(scene, "magic-missile", seat=seat)
    scene.answer("shapes", seat=seat)
    scene.roll("4 4 2", seat=seat)
    assert "Rule the spell impossible" not in scene.offers(seat)
    scene.take("Rule the spell impossible")
    assert (one(scene, "wolf").hp, one(scene).fatigue, scene.questions()) == (40, 0, [])
    assert "Cast a spell" in scene.offers(seat)


def test_a_named_spell_is_offered_again(scene):
    caster(scene)
    shape(scene, does="armor", complexity=2)
    scene.answer("shapes", name="Bark")
    scene.roll("6 6 2")
    shape(scene, "own/Bark")
    assert "+3 armor" in preview(scene)


def test_a_monsters_magic_is_free(scene):
    hero(scene)
    foe(scene, "Wraith", monster=True, deals="magical")
    scene.act("fight.start")
    scene.act("turn.end", character="mara")
    react(scene)
    assert (one(scene).hp, one(scene, "wraith").hp) == (8, 20)


def test_a_corrected_spell_comes_to_the_gm_as_it_was_shaped(scene):
    caster(scene, holder=(ann := scene.join("Ann")))
    foe(scene), foe(scene, "Rat")
    shape(scene, "magic-missile", seat=ann, target="rat")
    action, shaped = scene.question("shapes").action, card(scene, "shapes")
    scene.answer("shapes", seat=ann)
    scene.roll("6 2 2", "casts", seat=ann)
    hurt = one(scene, "rat").hp
    scene.act("log.correct", action=action)
    assert scene.question("shapes").asked and card(scene, "shapes") == shaped
    scene.answer("shapes")
    scene.answer("casts")
    assert one(scene, "rat").hp == hurt < one(scene, "wolf").hp
