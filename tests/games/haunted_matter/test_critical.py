import pytest

from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.sheets import pool, sheet


def wound(scene, faces, amount=3):
    scene.act("damage", creature="mara", amount=amount)
    scene.roll(faces, "critical damage")


def test_a_six_leaves_one_hp_and_madness_and_ones_play_no_part(scene):
    hero(scene, hp=2, madness=2, splinters=1)
    wound(scene, "1 1 6")
    mara = sheet(scene)
    assert (mara.state, mara.hp, mara.fatigue, mara.critical_dice) == ("up", 1, 0, 2)
    assert mara.splinters == 1


def test_a_four_also_costs_three_fatigue(scene):
    hero(scene, hp=2)
    scene.act("damage", creature="mara", amount=3)
    # 1 − (5/6)³, (5/6)³ − (1/2)³ and (1/2)³
    assert list(scene.odds("Outcome").values()) == ["91/216", "49/108", "1/8"]
    scene.roll("2 4 3")
    mara = sheet(scene)
    assert (mara.state, mara.hp, mara.fatigue, mara.critical_dice) == ("up", 1, 3, 2)


def test_the_weary_roll_a_die_fewer_and_their_fatigue_stops_at_nine(scene):
    hero(scene, fatigue=7, hp=2)
    wound(scene, "5 2")
    assert (sheet(scene).state, sheet(scene).fatigue, sheet(scene).hp) == ("up", 9, 1)


@pytest.mark.parametrize(("amount", "dice"), [(8, 3), (9, 2)])
def test_a_blow_above_maximum_hp_costs_a_die(scene, amount, dice):
    hero(scene, fatigue=2, hp=5)
    scene.act("damage", creature="mara", amount=amount)
    assert pool(scene.question()) == dice
    scene.roll([6] * dice)


def test_a_five_in_medicine_saves_the_dying(scene):
    hero(scene, hp=2), hero(scene, "Ilse")
    wound(scene, "3 2 1")
    assert (sheet(scene).state, sheet(scene).fatigue) == ("dying", 3)
    scene.take("Save Mara")
    scene.roll("2 5")
    assert sheet(scene).state == "stable"


def test_outside_a_fight_there_is_one_try_and_a_four_is_not_enough(scene):
    hero(scene, state="dying", fate=0), hero(scene, "Ilse")
    scene.take("Save Mara")
    scene.roll("4 4")
    assert sheet(scene).state == "dead"


def test_the_dying_die_when_their_turn_comes(scene):
    hero(scene, hp=2, fate=0), hero(scene, "Ilse"), foe(scene)
    scene.act("fight.start")
    wound(scene, "3 2 1")
    scene.take("Save Mara")
    scene.roll("4 2")
    assert sheet(scene).state == "dying"
    scene.answer("reacts")
    assert sheet(scene).state == "dead"


@pytest.mark.parametrize(("face", "state"), [(4, "up"), (3, "stable")])
def test_the_stabilized_get_one_try_to_rejoin(scene, face, state):
    hero(scene, state="stable", hp=1), hero(scene, "Ilse"), foe(scene)
    scene.act("fight.start")
    scene.take("Try to get up")
    scene.roll([face])  # endurance 2, with a disadvantage
    assert (sheet(scene).state, sheet(scene).hp) == (state, 1)
    scene.refused("critical.return", character="mara")


def test_going_down_again_gives_another_try(scene):
    hero(scene, state="stable", hp=1), hero(scene, "Ilse"), foe(scene)
    scene.act("fight.start")
    scene.take("Try to get up")
    scene.roll("4")
    wound(scene, "2 2 3")
    scene.take("Save Mara")
    scene.roll("3 6")
    assert "Try to get up" in scene.offers()


def test_losing_a_critical_die_with_none_left_kills(scene):
    hero(scene, hp=2, critical_dice=0, fate=0)
    scene.act("damage", creature="mara", amount=3)
    assert (sheet(scene).state, scene.questions()) == ("dead", [])


def test_a_fate_point_cheats_death_and_leaves_a_trauma(scene):
    ann = scene.join("Ann")
    hero(scene, holder=ann, state="dying"), hero(scene, "Ilse"), foe(scene)
    scene.act("fight.start")
    scene.act("critical.succumb", character="mara")
    scene.answer("fate point", seat=ann, choice="yes")
    scene.answer("trauma", trauma="Faints at the sight of blood")
    mara = sheet(scene)
    assert (mara.state, mara.fate, mara.life.traumas) == (
        "stable",
        0,
        "Faints at the sight of blood",
    )
    assert scene.refused("critical.return", character="mara").rule == "critical.return"


def test_a_player_may_keep_the_fate_point_and_die(scene):
    hero(scene, state="dying")
    scene.act("critical.succumb", character="mara")
    scene.answer("fate point", choice="no")
    assert (sheet(scene).state, sheet(scene).fate) == ("dead", 1)


def test_a_rescue_while_fate_is_weighed_needs_the_gm_and_withdraws_the_card(scene):
    hero(scene, hp=2), hero(scene, "Ilse")
    wound(scene, "3 2 1")
    scene.take("Save Mara")
    scene.roll("4 4")
    assert scene.question("fate point") and "Save Mara" not in scene.offers()
    rescue = {"character": "ilse", "ally": "mara"}
    assert "too late" in str(scene.refused("critical.stabilize", **rescue))
    scene.act("critical.stabilize", insist=True, **rescue)
    scene.roll("2 5", "tends")
    assert (sheet(scene).state, sheet(scene).fate, scene.questions()) == ("stable", 1, [])
    wound(scene, "3 2")
    assert "Save Mara" in scene.offers()


def test_it_stays_too_late_past_the_fight_until_the_gm_cancels_the_death(scene):
    hero(scene, state="dying"), hero(scene, "Ilse"), foe(scene)
    scene.act("fight.start")
    for _ in range(2):
        scene.act("critical.succumb", character="mara")
    assert len(scene.questions()) == 1
    scene.act("scene.end")
    assert "Save Mara" not in scene.offers()
    scene.act("question.cancel", question=scene.question("fate point").id)
    assert "Save Mara" in scene.offers()


def test_a_rescue_shows_its_own_odds(scene):
    hero(scene, state="dying"), hero(scene, "Ilse", traits={"medicine": 1})
    scene.take("Save Mara")
    assert scene.odds("The rescue")["Saved"] == "1/3"


def test_oil_restores_a_die_only_in_a_long_rest(scene):
    hero(scene, critical_dice=1, gear=["healing-oil"])
    scene.refused("critical.oil", character="mara")
    scene.refused("item.use", character="mara", item="healing-oil")
    scene.act("rest", length="long")
    scene.act("rest.morning", fed=True)
    assert sheet(scene).critical_dice == 1
    scene.take("Apply healing oil")
    assert (sheet(scene).critical_dice, sheet(scene).items) == (2, {})
