"""What spells do, and for how long."""

import pytest

from oddtable.games.haunted_matter.armor import whole_armor
from oddtable.games.haunted_matter.battlefield.heights import has_wings
from oddtable.games.haunted_matter.world import Body, Condition
from oddtable.games.haunted_matter.zones import kinds_felt, neighbours
from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.skirmish import corridor, one, pool, react
from tests.games.haunted_matter.spellcraft import cast, caster, shape

SIX = "5 6 4 4"  # four successes, and a Mage's two free ones


@pytest.fixture
def field(scene):
    """Mara at the gate; Bram and two foes in the yard."""
    corridor(scene)
    caster(scene, level=4, zone="gate")
    hero(scene, "Bram", zone="yard", slots=20, hp=20)
    foe(scene, zone="yard")
    foe(scene, "Bear", zone="yard")
    return scene


def hp(scene):
    return [one(scene, id).hp for id in ("mara", "bram", "wolf", "bear")]


def dice_for_will(scene):
    scene.act("roll", character="mara", trait="will")
    dice = pool(scene)
    scene.roll(" ".join("6" * dice))
    return dice


def test_a_fireball_shares_its_successes_and_catches_an_ally(scene, field):
    cast(scene, "6 4 4 2", "fireball")
    assert hp(scene) == [9, 17, 17, 17]


def test_a_tempest_falls_on_everyone_but_its_caster(scene, field):
    cast(scene, SIX, "elemental-tempest")
    assert hp(scene) == [9, 4, 4, 4]


def test_a_spells_damage_is_magical(scene):
    caster(scene)
    foe(scene, resists=["magical"])
    cast(scene, "6 4 4", "magic-missile")
    assert one(scene, "wolf").hp == 20 - 2 * 2


def test_a_covered_zone_hinders_a_spell_cast_into_it(scene, field):
    with scene.arranging() as world:
        world.zones["yard"].kinds = ["covered"]
    cast(scene, None, "fireball")
    assert pool(scene) == 3


def test_healing(scene):
    caster(scene)
    hero(scene, "Bram", hp=1)
    cast(scene, "6 4 2", does="heal", complexity=2, target="bram")
    assert one(scene, "bram").hp == 1 + 2 * 3


@pytest.mark.parametrize(
    ("choice", "after"),
    [("mauled", (0, 1, 1)), ("blinded", (1, 0, 1)), ("heal", (1, 1, 7))],
    ids=["status", "condition", "healing"],
)
def test_cleansing(scene, choice, after):
    caster(scene)
    hero(scene, "Bram", hp=1, statuses=["mauled"], conditions={"blinded": Condition(2)})
    cast(scene, "6 4 2", "cleansing", target="bram")
    scene.answer(choice=choice)
    bram = one(scene, "bram")
    assert (len(bram.statuses), len(bram.conditions), bram.hp) == after


@pytest.mark.parametrize(("duration", "turns"), [(0, 2), (1, 0)])
def test_a_condition_lasts_two_turns_or_the_scene(scene, field, duration, turns):
    cast(scene, SIX, does="condition", condition="blinded", duration=duration)
    assert one(scene, "wolf").conditions["blinded"].turns == turns


def test_earths_grasp_weakens_allies_for_the_scene_and_hurts_foes(scene, field):
    cast(scene, SIX, "earths-grasp")
    assert (one(scene, "bram").statuses, hp(scene)) == (["weakened"], [9, 20, 17, 17])
    scene.act("scene.end")
    assert one(scene, "bram").statuses == []


def test_dark_whisper_hurts_and_controls(scene, field):
    cast(scene, SIX, "dark-whisper")
    assert (one(scene, "wolf").hp, list(one(scene, "wolf").conditions)) == (4, ["charmed"])


def test_a_rite_of_power_outlasts_the_scene(scene, field):
    cast(scene, SIX, "rite-of-power")
    scene.act("scene.end")
    assert (dice_for_will(scene), one(scene).lasting[0].until) == (3, "session")


def test_the_shortest_boon_lasts_two_rolls_at_peace(scene, field):
    cast(scene, SIX, does="buff")
    assert [dice_for_will(scene) for _ in range(3)] == [3, 3, 2]


def test_a_hexed_foe_strikes_with_a_die_less(scene):
    caster(scene)
    foe(scene)
    scene.act("fight.start")
    cast(scene, "4 2 2", does="debuff")
    react(scene)
    assert one(scene).hp == 9 - 2


def test_stone_skin_gives_two_armor_for_a_day(scene, field):
    cast(scene, SIX, "stone-skin")
    scene.act("scene.end")
    assert whole_armor(scene.state, one(scene)) == (2, 0)
    assert [each.note for each in scene.view().state.characters[0].conditions] == ["24 h"]


def test_group_flight_lifts_only_friends(scene, field):
    def fliers():
        return [each.id for each in scene.state.creatures if has_wings(scene.state, each)]

    cast(scene, SIX, "group-flight", area="yard")
    assert fliers() == ["bram"]
    scene.act("scene.end")
    assert fliers() == []


def test_an_ice_barrier_seals_a_zone(scene, field):
    cast(scene, SIX, "ice-barrier", area="yard")
    assert neighbours(scene.state, "yard") == []
    scene.act("scene.end")
    assert neighbours(scene.state, "yard") == ["gate", "hall"]


def test_a_small_barrier_shuts_one_way(scene, field):
    cast(scene, SIX, "ice-barrier", scale=1, area="yard")
    scene.answer("Which way", choice="gate")
    assert neighbours(scene.state, "yard") == ["hall"]


def test_light_clears_the_dark_and_shows_the_hidden(scene, field):
    with scene.arranging() as world:
        world.zones["yard"].kinds = ["obscured"]
        world.foes["wolf"].conditions["hidden"] = Condition(2)
    cast(scene, SIX, "light")
    wolf = one(scene, "wolf")
    assert (kinds_felt(scene.state, wolf), wolf.conditions) == ([], {})


def test_a_summon_hits_as_hard_as_its_spell_is_complex(scene, field):
    cast(scene, SIX, does="summon", complexity=2)
    scene.answer("Where")
    (body,) = scene.state.bodies.values()
    assert (body.zone, body.might.damage, body.might.trait) == ("yard", 3, "arcana")


def test_a_summon_too_many_is_refused_before_the_roll(scene):
    caster(scene)
    cast(scene, "6 2 2", does="summon")
    shape(scene, does="summon")
    refusal = scene.refused("question.answer", question=scene.question().id, values={})
    assert "no more than 1" in str(refusal)


def test_a_copy(scene, field):
    cast(scene, SIX, does="copy", target="bram")
    scene.answer("Where")
    assert [(e.name, e.hp) for e in scene.state.bodies.values()] == [("Copy of Bram", 1)]


def test_a_shape_has_a_use_for_each_success(scene, field):
    cast(scene, "6 4 2 2", does="shape")
    scene.answer()
    assert one(scene).forms.uses == 3


def test_a_spell_of_the_story_keeps_its_time(scene, field):
    cast(scene, SIX, "crowd-illusion", duration=2)
    tags = scene.view().state.characters[0].conditions
    assert [(each.name, each.note) for each in tags] == [("Crowd Illusion", "1 h")]


def test_a_spell_of_shape_may_pay_a_use_to_act_at_once(scene, field):
    scene.act("fight.start")
    cast(scene, "4 4 2 2", does="shape")
    scene.answer("Which form")
    scene.answer("same turn", choice="yes")
    assert (one(scene).forms.uses, one(scene).turn.acted, scene.questions()) == (2, False, [])


def test_a_fireball_catches_a_copy_but_not_a_summon(scene, field):
    with scene.arranging() as world:
        for kind in ("summon", "copy"):
            world.bodies[kind] = Body(
                id=kind, name=kind, hp=1, zone="yard", owner="mara", kind=kind
            )
    cast(scene, "6 4 4 4", "fireball")
    assert (hp(scene), list(scene.state.bodies)) == ([9, 17, 17, 17], ["summon"])
