from fractions import Fraction

import pytest

from oddtable.engine.quick import QuickRoll
from oddtable.errors import BadInput
from oddtable.games.haunted_matter.scenes import scoring
from oddtable.games.haunted_matter.world import HouseRules
from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.together import (
    NAMES,
    all_roll,
    chances,
    each,
    group,
    panel,
    party,
    seated,
)


def quick(pools, raw=False):
    return QuickRoll(scoring.group).prepare(HouseRules(group_raw_dice=raw), {"pools": pools})


def test_points_add_up_against_twice_the_rollers_less_one(scene):
    party(scene, 4)
    scene.act("group.call", trait="stealth", name="Past the guards")
    all_roll(scene, "3 2", "4 2", "5 2")
    assert [roller.points for roller in group(scene).rollers.values()] == [0, 1, 2, 0]
    assert panel(scene).status == "3 of 7 points"
    scene.roll("6 2", "Dov rolls")
    scene.take("Let it stand")
    assert "the group fails, with 6 points against 7" in scene.heard("gm")
    assert each(scene, "fatigue") == [0, 0, 0, 0]


@pytest.mark.parametrize(("raw", "points"), [(False, [0, 2, 0]), (True, [2, 3, 0])])
def test_the_final_grade_scores_unless_the_house_rule_says_raw_dice(scene, raw, points):
    party(scene, 3, traits={"stealth": 3})
    with scene.arranging() as world:
        world.house_rules.group_raw_dice = raw
    scene.act("group.call", trait="stealth")
    all_roll(scene, "5 1 1", "6 1 1")
    assert [roller.points for roller in group(scene).rollers.values()] == points


@pytest.mark.parametrize(("raw", "points", "in_36"), [(False, 1, 9), (True, 3, 11)])
def test_raw_dice_score_as_they_fell_before_a_wound_lowers_them(scene, raw, points, in_36):
    """Only 3 points pass. Cut open, a 1 makes a 4 of the 6 beside it."""
    hero(scene, statuses=["cut-open"])
    with scene.arranging() as world:
        world.house_rules.group_raw_dice = raw
    scene.act("group.call", trait="stealth", shift=2)
    assert chances(panel(scene).odds[0])["Pass"] == str(Fraction(in_36, 36))
    all_roll(scene, "6 1")
    assert f"That is {points} point" in scene.heard("gm")


def test_fatigue_is_pledged_on_each_phone_and_paid_once_it_is_enough(scene):
    party(scene, 3)
    seat = seated(scene, "mara")
    scene.act("group.call", trait="athletics")
    all_roll(scene, "6 2", "4 2", "3 2")
    scene.take("Pledge 3", seat=seat)
    assert each(scene, "fatigue") == [0, 0, 0]
    scene.act("group.pledge", roll=group(scene).id, character="cass", fatigue=3)
    assert each(scene, "fatigue") == [3, 0, 1]
    assert "passes, with 4 points against 4" in scene.heard(seat)


@pytest.mark.parametrize(("third", "cost"), [("5 2", 4), ("4 2", 8), ("3 2", 12)])
def test_the_books_five_buy_three_steps_at_four_fatigue_each(scene, third, cost):
    party(scene, 5)
    scene.act("group.call", trait="athletics")
    all_roll(scene, "6 2", "6 2", third, "3 2", "3 2")
    scene.take(f"Share out {cost} fatigue")
    assert sum(each(scene, "fatigue")) == cost
    assert max(each(scene, "fatigue")) == -(-cost // 5)


def test_five_points_of_nine_are_past_saving(scene):
    party(scene, 5)
    scene.act("group.call", trait="athletics")
    all_roll(scene, "6 2", "5 2", "3 2", "3 2", "3 2")
    assert not scene.state.scenes.groups
    assert "fails, with 5 points against 9" in scene.heard("gm")


@pytest.mark.parametrize(
    ("rollers", "shift", "steps"),
    [(1, 0, 0), (2, 0, 1), (3, 0, 2), (4, 0, 3), (6, 3, 3), (5, -1, 2), (5, -4, 0)],
)
def test_what_fatigue_can_buy(rollers, shift, steps):
    assert scoring.steps_for_sale(2 * rollers - 1 + shift, [10] * rollers) == steps


def test_the_gm_shifts_the_threshold_and_skips_a_roller(scene):
    party(scene, 3)
    scene.act("group.call", trait="stealth", shift=2)
    assert group(scene).threshold == 7
    scene.take("Threshold −1")
    all_roll(scene, "5 2", "5 2")
    scene.take("Skip Cass")
    assert "passes, with 4 points against 4" in scene.heard("gm")
    assert not scene.questions()


def test_the_chance_follows_the_picks_the_card_and_an_overwhelming_threat(scene):
    hero(scene, traits={"athletics": 1, "mind": 3})
    scene.act("group.call")
    assert not scene.questions()
    scene.act("group.pick", roll=group(scene).id, character="mara", trait="athletics")
    assert chances(panel(scene).odds[0]) == {"Pass": "1/2", "Fail": "1/2"}
    scene.draft(push=True)
    assert scene.odds("The group") == {"Pass": "3/4", "Fail": "1/4"}
    scene.act("scene.overwhelm")  # the last die counts as 5 at most, for 2 points of 3
    scene.act("group.shift", roll=group(scene).id, by=2)
    assert chances(panel(scene).odds[0]) == {"Fail": "1"}


@pytest.mark.parametrize(
    ("pools", "raw", "percents"),
    [
        ((1, 2, 3, 3, 4), True, [56.75, 15.08, 11.84, 8.12, 8.21]),  # what the book prints
        ((1, 2, 2, 3, 4), True, [50.16, 15.53, 13.12, 9.81, 11.37]),  # the pools that it names
        ((1, 2, 2, 3, 4), False, [47.16, 15.37, 13.34, 10.47, 13.67]),
    ],
)
def test_the_books_table_fits_other_pools_than_it_names(scene, pools, raw, percents):
    for name, size in zip(NAMES, pools, strict=True):
        hero(scene, name, traits={"stealth": size})
    with scene.arranging() as world:
        world.house_rules.group_raw_dice = raw
    scene.act("group.call", trait="stealth")
    shown = [Fraction(row.p) for row in panel(scene).odds[0].rows]
    assert [round(100 * float(p), 2) for p in shown] == percents
    points = quick(",".join(map(str, pools)), raw).odds()
    assert points.chance(lambda fields: dict(fields)["points"] >= 9) == shown[0]


def test_the_quick_roll_reads_each_pool_in_turn():
    assert quick("1,2,3").roll((6, 4, 2, 5, 1, 1))[0] == {"points": 4}
    assert quick("1,2,3", raw=True).roll((6, 4, 2, 5, 1, 1))[0] == {"points": 6}
    with pytest.raises(BadInput, match="from 1 to 6, not '7'"):
        quick("2,7")


@pytest.mark.parametrize(("faces", "left"), [("6 2", 3), ("3 2", 5)])
def test_a_dangerous_camp_waits_for_a_group_roll_of_survival(scene, faces, left):
    party(scene, 2, fatigue=8, traits={"survival": 3})
    scene.act("rest", length="long", dangerous=True, crafting=["borin"])
    assert each(scene, "fatigue") == [8, 8]
    all_roll(scene, faces, "3 2")
    assert each(scene, "fatigue") == [left, left + 2]
