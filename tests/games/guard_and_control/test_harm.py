"""Hits, hazards, panic and scars."""

import pytest

from tests.games.guard_and_control.setting import foe, hero, sheet, strike


def test_seven_against_armor_two_and_guard_five_is_scar_five(scene):
    hero(scene, gear=["chainmail"]), foe(scene, gear=["sword"])
    scene.will_roll(2, 4)
    strike(scene, "wolf", "mara", ["sword"], "7")
    scene.take("Recover: Torn (ear)")
    assert (sheet(scene).guard, sheet(scene).max_guard, sheet(scene).strength) == (0, 9, 10)


def test_armor_stops_three_at_most_in_the_odds_too(scene):
    hero(scene, gear=["plate", "shield"]), foe(scene, gear=["dagger"])
    scene.act("attack", creature="wolf", targets=["mara"], weapons=["dagger"])
    scene.take("Roll the foes' attacks")
    assert scene.odds("Damage") == {"0": "1/2", "1": "1/6", "2": "1/6", "3": "1/6"}
    scene.roll("5")
    assert sheet(scene).guard == 3


def test_critical_damage_first_aid_and_an_omen(scene):
    hero(scene), foe(scene, gear=["sword"], on_critical="wound")
    strike(scene, "wolf", "mara", ["sword"], "8")
    scene.roll("8")
    assert (sheet(scene).strength, sheet(scene).state, len(sheet(scene).burdens)) == (
        7,
        "critical",
        1,
    )
    scene.take("Give first aid")
    scene.act("rest")
    mara = sheet(scene)
    assert (mara.state, mara.omens, mara.guard, mara.strength, mara.dies_at) == (
        "up",
        1,
        5,
        7,
        None,
    )


def test_the_untreated_die_in_an_hour_and_are_replaced(scene):
    hero(scene)
    scene.act("damage", creature="mara", amount="2", off_guard=True)
    scene.roll("9")
    scene.act("time.pass", count=5)
    assert sheet(scene).alive
    scene.act("time.pass")
    scene.will_roll(*[4] * 13)
    scene.take("Bring in a new character")
    assert [(each.strength, each.guard, each.coins) for each in scene.state.party] == [(12, 4, 12)]


@pytest.mark.parametrize(
    ("number", "faces", "maximum", "value"),
    [
        (2, [6], "guard", 6),
        (3, [1, 4], "guard", 5),
        (4, [3], "guard", 8),
        (6, [5, 4, 4], "guard", 8),
        (7, [4, 4, 5], "control", 13),
        (8, [6, 6, 2], "dexterity", 14),
        (9, [5, 5, 1], "strength", 11),
        (10, [1, 2], "guard", 3),
        (11, [1, 2], "guard", 7),
    ],
    ids=lambda each: "d" if isinstance(each, list) else None,
)
def test_scar(scene, number, faces, maximum, value):
    hero(scene)
    scene.will_roll(*faces)
    scene.act("scar.give", character="mara", number=number)
    mara = sheet(scene)
    assert (bool(mara.deprived), bool(mara.dies_at)) == (number in (4, 10), number == 10)
    if mara.scars[0].open:
        scene.take(f"Recover: {mara.scars[0].name}")
    mara = sheet(scene)
    assert (getattr(mara, f"max_{maximum}"), mara.deprived, mara.dies_at) == (value, {}, None)


def test_the_doomed_die_or_grow_at_the_next_critical_save(scene):
    scene.will_roll(4, 4, 4)
    for name, face in (("Mara", "9"), ("Bo", "10")):
        id = hero(scene, name)
        scene.act("scar.give", character=id, number=12)
        scene.act("damage", creature=id, amount="6")
        scene.roll(face)
    assert (sheet(scene).max_guard, sheet(scene, "bo").state) == (12, "dead")


def test_distress_brings_panic_which_impairs(scene):
    hero(scene, gear=["sword"]), foe(scene)
    scene.will_roll(3)
    scene.act("scar.give", character="mara", number=1)
    scene.roll("8")
    assert (sheet(scene).control, sheet(scene).guard) == (7, 0)
    scene.act("attack", creature="mara", targets=["wolf"], weapons=["sword"])
    scene.act("side.roll")
    assert scene.odds("Damage") == dict.fromkeys("1234", "1/4")
    scene.roll("4")
    scene.act("rest")
    scene.act("panic.call")
    scene.roll("7")
    assert (sheet(scene).panicked, sheet(scene).guard) == (False, 5)


def test_hazards_and_abilities_at_zero(scene):
    hero(scene), hero(scene, "Bo"), foe(scene)
    scene.will_roll(2, 4, 6, 3, 3, 2)
    scene.act("hazard", creature="mara", hazard="freezing-water")
    scene.act("hazard", creature="mara", hazard="falling", storeys=2, ability="dexterity")
    assert (sheet(scene).guard, sheet(scene).strength, sheet(scene).dexterity) == (0, 8, 0)
    scene.refused("attack", creature="mara", targets=["wolf"])
    scene.act("hazard", creature="mara", hazard="lightning")
    scene.act("damage", creature="wolf", amount="10", ability="control")
    scene.act("hazard", creature="bo", hazard="lava")
    assert (scene.state.party, sheet(scene, "wolf").guard) == ([], 5)


def test_fire_burns_outside_a_fight_too(scene):
    hero(scene, strength=18)
    scene.will_roll(1, 2, 3, 4)
    scene.act("hazard", creature="mara", hazard="on-fire")
    scene.take("Burn for a round")
    assert sheet(scene).strength == 15
    scene.act("time.pass")
    scene.answer("How long", rounds=2)
    assert (sheet(scene).strength, sheet(scene).conditions) == (8, {})


def test_the_delirious_cannot_act(scene):
    hero(scene), foe(scene)
    scene.act("damage", creature="wolf", amount="10", ability="control")
    assert scene.refused("attack", creature="wolf", targets=["mara"]).rule == "attribute.zero-ctrl"


def test_nobody_gives_themselves_first_aid(scene):
    ada = scene.join("Ada")
    hero(scene, holder=ada, state="critical")
    assert scene.refused("stabilize", seat=ada, patient="mara").rule == "rest.stabilize"


def test_an_earlier_fights_fallen_shake_nobody_and_can_be_cleared(scene):
    hero(scene), foe(scene, "Hound", state="critical")
    scene.act("fight.start")
    scene.act("fight.end")
    foe(scene, "Giant", guard=9)
    scene.act("damage", creature="giant", amount="1")
    assert (sheet(scene, "giant").guard, "morale" in scene.heard("gm")) == (8, False)
    scene.act("foe.clear")
    assert list(scene.state.foes) == ["giant"]


def test_a_wound_is_tagged_with_what_it_hinders(scene):
    hero(scene)
    scene.act("burden.add", character="mara", name="Gashed leg", hinders="dexterity")
    (tag,) = scene.view().state.characters[0].tags
    assert (tag.name, tag.note) == ("Gashed leg", "hinders DEX")
