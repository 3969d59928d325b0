from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.sheets import rolls, sheet


def test_exactly_zero_hp_scars_once_in_an_encounter(scene):
    hero(scene, hp=3)
    scene.will_roll(1)
    for _ in range(2):
        scene.act("damage", creature="mara", amount=3)
        mara = sheet(scene)
        assert (mara.state, mara.hp, mara.critical_dice, mara.scars) == ("up", 0, 3, [1])
        scene.act("heal", creature="mara", amount=3)


def test_losing_the_last_critical_die_scars(scene):
    hero(scene, hp=1, critical_dice=1)
    scene.act("damage", creature="mara", amount=2)
    scene.will_roll(5)
    scene.roll("6")
    mara = sheet(scene)
    assert (mara.state, mara.critical_dice, mara.development, mara.madness) == ("up", 0, 2, 1)


def test_brittle_bones_stack_but_leave_one_damage(scene):
    hero(scene, gear=["sword"], scars=[1]), foe(scene)
    scene.act("scar.add", character="mara", number=1)
    for faces, hp in (("4 6", 18), ("3 6", 17)):  # 4 − 2, then 2 − 2 raised to 1
        scene.act("attack", character="mara", weapon="sword", target="wolf")
        scene.roll(faces)
        assert scene.state.foes["wolf"].hp == hp


def test_a_shattered_body_keeps_one_fatigue_until_it_is_treated(scene):
    hero(scene, fatigue=2)
    scene.act("scar.add", character="mara", number=2)
    scene.act("rest", length="long")
    assert sheet(scene).fatigue == 1
    scene.act("scar.cure", character="mara")
    assert (sheet(scene).fatigue, sheet(scene).hp, sheet(scene).scars) == (0, 10, [])


def test_a_battered_body_loses_a_die_that_oil_cannot_restore(scene):
    hero(scene, gear=["healing-oil"])
    scene.act("scar.add", character="mara", number=3)
    scene.act("rest", length="long")
    scene.refused("critical.oil", character="mara")
    assert sheet(scene).critical_dice == 2
    scene.act("scar.cure", character="mara")
    assert sheet(scene).critical_dice == 3


def test_a_permanent_splinter_bites_last_and_stays(scene):
    hero(scene, splinters=1)
    scene.act("scar.add", character="mara", number=4)
    for _ in range(2):
        assert (rolls(scene, "1 6"), sheet(scene).splinters) == ("partial", 1)
    scene.refused("splinter.downtime", character="mara")
    scene.act("scar.cure", character="mara")
    assert sheet(scene).splinters == 0


def test_hardened_skin_gives_a_fate_point_or_a_slot_up_to_fourteen(scene):
    hero(scene, slots=13)
    for gift in ("fate", "slot"):
        scene.act("scar.add", character="mara", number=6)
        scene.answer("hardened skin", choice=gift)
    assert (sheet(scene).slots, sheet(scene).fate) == (14, 2)
    scene.act("scar.add", character="mara", number=6)
    assert (sheet(scene).slots, sheet(scene).fate) == (14, 3)
    scene.refused("scar.cure", character="mara")
