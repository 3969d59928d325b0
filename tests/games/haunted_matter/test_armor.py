import pytest

from oddtable.games.haunted_matter.armor import armor_left
from tests.games.haunted_matter.duel import (
    afflict,
    duel,
    fight,
    mara,
    react,
    strike,
    trade,
    wait,
    wolf,
)
from tests.games.haunted_matter.setting import foe, hero

PIECES = [
    # piece, half slots, armor, agility penalty, visibility penalty
    ("light-armor", 2, 1, 0, 0),
    ("medium-armor", 2, 2, 1, 0),
    ("heavy-armor", 4, 3, 2, 0),
    ("helmet", 2, 1, 0, 1),
    ("small-shield", 2, 1, 1, 0),
    ("large-shield", 4, 2, 1, 1),
]


def outcome(scene, trait, faces, **choices):
    scene.act("roll", character="mara", trait=trait)
    scene.roll(faces, **choices)
    return mara(scene).last.outcome


@pytest.mark.parametrize(
    ("piece", "size", "points", "agility", "visibility"), PIECES, ids=[row[0] for row in PIECES]
)
def test_each_piece_blocks_and_hampers_as_listed(scene, piece, size, points, agility, visibility):
    hero(scene, gear=[piece], traits={"stealth": 1, "perception": 1})
    scene.act("damage", creature="mara", dice=4)
    assert (mara(scene).load, mara(scene).hp) == (size, 10 - 2 * (4 - points))
    for trait, penalty in (("stealth", agility), ("perception", visibility)):
        assert outcome(scene, trait, [4 + penalty]) == "partial"
        assert outcome(scene, trait, [3 + penalty]) == "failure"


def test_three_armor_blocks_three_dice_in_a_fight_and_then_refills(scene):
    fight(scene, "sword", "heavy-armor")
    assert [trade(scene, "4 2 2")[1] for _ in range(3)] == [0, 2, 4]
    scene.act("creature.scene", creature="mara", temporary_armor=2)
    assert armor_left(scene.state, mara(scene)) == (2, 0)
    scene.act("scene.end")
    assert armor_left(scene.state, mara(scene)) == (3, 0)


@pytest.mark.parametrize(("damage", "taken"), [(4, 0), (5, 1)])
def test_a_point_stops_four_at_most_and_a_die_takes_one_point(scene, damage, taken):
    fight(scene, "sword", "heavy-armor", wolf={"damage": damage})
    assert trade(scene, "4 4 2") == (4, taken)
    assert armor_left(scene.state, mara(scene)) == (2, 0)


def test_six_physical_and_four_magical_points_are_the_most(scene):
    hero(scene, gear=["heavy-armor", "helmet", "large-shield"])
    scene.act("item.edit", character="mara", item="helmet", armor=3, magical_armor=3)
    scene.act("item.edit", character="mara", item="heavy-armor", magical_armor=3)
    scene.act("damage", creature="mara", dice=12)
    assert mara(scene).hp == 6  # ten dice blocked, two through


def test_only_magical_armor_stops_mental_harm_and_it_is_spent_last(scene):
    hero(scene, gear=["medium-armor"])
    scene.act("item.edit", character="mara", item="medium-armor", magical_armor=1)
    scene.act("damage", creature="mara", type="magical")
    assert (mara(scene).hp, armor_left(scene.state, mara(scene))) == (10, (1, 1))
    scene.act("damage", creature="mara", dice=2, type="mental")
    assert (mara(scene).hp, armor_left(scene.state, mara(scene))) == (8, (1, 0))


def test_a_careful_player_may_save_armor_for_later(scene):
    fight(scene, "sword", "heavy-armor", careful=True)
    trade(scene, "4 2 2")
    scene.answer("4 damage is coming", armor=1)
    assert (mara(scene).hp, armor_left(scene.state, mara(scene))) == (8, (2, 0))


def test_a_foes_armor_is_spent_like_anyone_elses(scene):
    fight(scene, wolf={"armor": 3, "known": True})
    assert [trade(scene, "6 4 2")[0] for _ in range(3)] == [0, 2, 4]


def test_penalties_add_up_and_each_lowers_the_die_that_is_then_highest(scene):
    hero(scene, gear=["heavy-armor", "small-shield"])
    assert outcome(scene, "dexterity", "6 2") == "failure"  # 3 2
    assert outcome(scene, "dexterity", "6 5") == "partial"  # 4 4
    assert outcome(scene, "melee", "6 2") == "full"


def test_athletics_is_hampered_only_when_someone_says_so(scene):
    hero(scene, gear=["medium-armor"])
    assert outcome(scene, "athletics", "6 2") == "full"
    assert outcome(scene, "athletics", "6 2", agility=True) == "partial"
    assert outcome(scene, "stealth", "6 2", agility=False) == "full"


def test_a_helmet_spoils_a_shot(scene):
    fight(scene, "shortbow", "helmet")
    assert trade(scene, "6 2 2") == (2, 2)  # a partial now: two dice, one of them blocked


@pytest.mark.parametrize(("shield", "left"), [("small-shield", 2), ("large-shield", 4)])
def test_a_shield_is_offered_against_a_felling_blow_and_stops_four_or_six(scene, shield, left):
    fight(scene, "sword", shield, hp=6, wolf={"damage": 4, "piercing": 2})
    trade(scene, "4 2 2")
    scene.answer("8 damage is coming", shield=True)
    assert (mara(scene).hp, [*mara(scene).items]) == (left, ["sword"])


def test_a_shield_lost_to_stop_a_maneuver_weakens_the_hand_for_the_scene(scene):
    fight(scene, "sword", "small-shield", "great-axe")
    scene.act("item.equip", character="mara", item="great-axe")
    wait(scene, "knock-down")
    scene.answer("about to be knocked down", choice="yes")
    assert (mara(scene).conditions, armor_left(scene.state, mara(scene))) == ({}, (0, 0))
    refusal = scene.refused("attack", character="mara", weapon="great-axe", target="wolf")
    assert refusal.rule == "armor.shield-sacrifice"
    scene.act("scene.end")
    assert trade(scene, "6 2 2", "great-axe") == (3, 0)


def test_a_shield_can_be_kept_and_then_spent_on_a_status(scene):
    duel(scene, "small-shield", wolf={"tier": "powerful"})
    afflict(scene, "mara", "burning", by="wolf")
    scene.answer("about to be burning")
    assert [*mara(scene).conditions] == ["burning"]
    scene.act("condition.remove", creature="mara", condition="burning")
    scene.act("fight.start")
    scene.will_roll(3)  # a main die of 2 beside a powerful enemy gives a status
    trade(scene, "2 6 2", "unarmed")
    scene.answer("about to be mauled", choice="yes")
    assert (mara(scene).statuses, mara(scene).items) == ([], {})


def test_someone_already_prone_is_not_offered_a_sacrifice_against_falling(scene):
    duel(scene, "small-shield")
    afflict(scene, "mara", "prone", by="wolf")
    scene.answer("about to be prone")
    afflict(scene, "mara", "prone", by="wolf")
    assert (scene.questions(), [*mara(scene).conditions]) == ([], ["prone"])


def test_whoever_is_denied_armor_cannot_sacrifice_a_shield(scene):
    duel(scene, "small-shield", statuses=["shocked"])
    afflict(scene, "mara", "slowed", by="wolf")
    assert (scene.questions(), [*mara(scene).conditions]) == ([], ["slowed"])


def test_a_shield_wall_takes_the_shots_across_its_border(scene):
    duel(scene, "large-shield", apart=1, wolf={"range": 2})
    hero(scene, "Bram", zone="gate")
    scene.act("fight.start")
    scene.act("shield.wall", character="mara", facing="yard")
    react(scene, target="bram")
    assert (scene.state.characters["bram"].hp, armor_left(scene.state, mara(scene))) == (10, (1, 0))


def test_a_shield_wall_stands_against_maneuvers_until_the_next_turn(scene):
    fight(scene, "large-shield")
    scene.act("shield.wall", character="mara")
    react(scene, "knock-down")
    assert not mara(scene).conditions
    wait(scene, "knock-down")
    scene.answer("about to be knocked down", choice="no")
    assert [*mara(scene).conditions] == ["prone"]


def test_a_small_shield_makes_no_wall(scene):
    fight(scene, "small-shield")
    assert scene.refused("shield.wall", character="mara").rule == "armor.shield-wall"


def fumble(scene, face):
    scene.will_roll(face)
    strike(scene, "1 1 4 4")
    react(scene, "nothing")


@pytest.mark.parametrize(("face", "dealt"), [(1, 2), (2, 4), (3, 6)])
def test_a_damaged_weapon_loses_successes_until_it_is_repaired(scene, face, dealt):
    fight(scene, traits={"melee": 4}, wolf={"hp": 30})
    fumble(scene, face)
    assert [trade(scene, "6 4 4 4")[0] for _ in range(2)] == [dealt, dealt]
    scene.act("scene.end")
    scene.act("item.repair", character="mara", item="sword")
    assert trade(scene, "6 4 4 4") == (8, 0)


@pytest.mark.parametrize(("face", "left"), [(4, 2), (5, 1), (6, 0)])
def test_dented_armor_does_not_refill(scene, face, left):
    fight(scene, "sword", "heavy-armor", traits={"melee": 4})
    scene.act("item.edit", character="mara", item="heavy-armor", magical_armor=1)
    fumble(scene, face)
    scene.act("scene.end")
    assert armor_left(scene.state, mara(scene)) == (left, 1)  # dents take the physical points first


def test_arcana_take_no_damage(scene):
    fight(scene, traits={"melee": 4})
    scene.act("item.edit", character="mara", item="sword", arcana=True)
    fumble(scene, 1)
    assert trade(scene, "6 4 4 4") == (8, 0)


def test_outside_a_fight_a_critical_failure_damages_nothing(scene):
    hero(scene, gear=["sword"])
    foe(scene)
    strike(scene, "1 1")
    assert (mara(scene).items["sword"].spoiled, wolf(scene).hp) == (0, 20)
