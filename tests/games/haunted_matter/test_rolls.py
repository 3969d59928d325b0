from fractions import Fraction

from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.sheets import pool, rolls, sheet


def test_the_highest_die_decides(scene):
    hero(scene)
    outcomes = [rolls(scene, faces) for faces in ("2 6", "5 2", "3 4", "3 2", "1 3")]
    assert outcomes == ["full", "partial", "partial", "failure", "failure"]
    assert (sheet(scene).splinters, sheet(scene).narrative_dice) == (0, 0)


def test_two_ones_fail_whatever_else_short_of_a_six_and_leave_a_splinter(scene):
    hero(scene, traits={"will": 3})
    assert rolls(scene, "5 1 1") == "critical-failure"
    assert sheet(scene).splinters == 1


def test_two_sixes_earn_a_narrative_die(scene):
    hero(scene, traits={"will": 3})
    assert rolls(scene, "6 1 6") == "critical-success"
    assert sheet(scene).narrative_dice == 1


def test_the_books_examples_of_sixes_cancelling_ones(scene):
    hero(scene, traits={"will": 3, "mind": 4})
    assert rolls(scene, "1 1 6") == "partial"
    assert rolls(scene, "1 1 6 6", "mind") == "full"
    assert (sheet(scene).splinters, sheet(scene).narrative_dice) == (0, 0)


def test_sixes_cancel_only_one_more_than_their_number(scene):
    hero(scene, traits={"will": 4})
    assert rolls(scene, "6 6 1 1 1", modifier=1) == "full"
    assert rolls(scene, "6 1 1 1") == "critical-failure"
    assert rolls(scene, "6 6 1 1 1 1", modifier=2) == "critical-failure"


def test_the_books_table_of_the_chance_of_a_six(scene):
    hero(scene, traits={"will": 1})
    scene.act("roll", character="mara", trait="will")
    printed = ["16.67%", "30.56%", "42.13%", "51.77%", "59.81%", "66.51%"]
    for more, chance in enumerate(printed):
        assert scene.draft(modifier=more).odds[0].assumes.endswith(chance)
        assert sum(map(Fraction, scene.odds("Outcome").values())) == 1


def test_the_odds_of_two_dice(scene):
    hero(scene)
    scene.act("roll", character="mara", trait="will")
    # Of 36: one 6 6, ten with one 6, 25 − 9 topped by a 4 or 5, one 1 1, and the other eight.
    assert scene.odds("Outcome") == {
        "Critical success": "1/36",
        "Full success": "5/18",
        "Partial success": "4/9",
        "Failure": "2/9",
        "Critical failure": "1/36",
    }


def test_advantages_and_disadvantages_cancel(scene):
    hero(scene, statuses=["distracted"])
    assert rolls(scene, "2 3 4", modifier=2) == "partial"  # 2 + 2 − 1 dice


def test_no_pool_has_more_than_six_dice(scene):
    hero(scene, traits={"will": 4})
    assert rolls(scene, "2 2 3 3 4 5", modifier=3) == "partial"


def test_each_disadvantage_past_the_last_die_lowers_its_ceiling(scene):
    hero(scene)
    outcomes = [rolls(scene, "6", modifier=dice) for dice in (-1, -2, -3, -4)]
    assert outcomes == ["full", "partial", "partial", "failure"]  # read as 6, 5, 4 and 3


def test_a_player_may_leave_dice_out_but_not_the_last(scene):
    hero(scene, traits={"will": 3})
    assert rolls(scene, "2 6", drop=1) == "full"
    assert rolls(scene, "4", drop=5) == "partial"


def test_each_helper_offers_a_die_and_pays_one_fatigue(scene):
    ann, bob = scene.join("Ann"), scene.join("Bob")
    hero(scene, holder=ann), hero(scene, "Borin", holder=bob), hero(scene, "Ilse")
    scene.act("roll", seat=ann, character="mara", trait="athletics")
    scene.refused(
        "question.draft", seat=ann, question=scene.question().id, values={"help-borin": True}
    )
    assert pool(scene.draft(seat=bob, **{"help-borin": True})) == 3
    assert pool(scene.draft(**{"help-ilse": True})) == 4
    scene.roll("2 2 3 6", seat=ann)
    assert [sheet(scene, id).fatigue for id in ("mara", "borin", "ilse")] == [0, 1, 1]


def test_a_pushed_die_is_paid_for_after_the_roll(scene):
    hero(scene, fatigue=5)
    assert rolls(scene, "2 3 6", push=True) == "full"  # 7 fatigue would have cost a die
    assert sheet(scene).fatigue == 7


def test_each_retry_costs_more_and_is_no_easier(scene):
    hero(scene, traits={"athletics": 4})
    scene.act("roll.call", trait="athletics", stakes="Force the door", dice=-1)
    scene.roll("2 3", modifier=-1)
    scene.take("Try again (1 fatigue)")
    scene.roll("3 2", "Force the door")
    scene.take("Try again (2 fatigue)")
    scene.roll("3 5")
    assert sheet(scene).fatigue == 3
    scene.refused("roll.retry", character="mara")


def test_the_gm_calls_on_everyone_and_nobody_waits_for_another(scene):
    ann = scene.join("Ann")
    hero(scene, holder=ann), hero(scene, "Borin", traits={"stealth": 3})
    scene.act("roll.call", trait="stealth", stakes="The guard turns round", dice=1)
    scene.roll("2 2 3 6", "Borin")
    scene.roll("2 3 4", "Mara", seat=ann)
    assert [sheet(scene, id).last.outcome for id in ("mara", "borin")] == ["partial", "full"]


def test_only_the_two_best_roll_a_general_test(scene):
    everyone = [
        hero(scene, name, traits={"perception": level})
        for name, level in (("Mara", 1), ("Borin", 3), ("Ilse", 2))
    ]
    refusal = scene.refused("roll.call", trait="perception", characters=everyone, general=True)
    assert refusal.rule == "roll.general-test"
    scene.act("roll.call", trait="perception", general=True)
    assert [each.sheet for each in scene.questions()] == ["borin", "ilse"]


def test_with_no_pressure_there_is_no_roll(scene):
    hero(scene)
    scene.act("roll.waive", character="mara", what="she picks the lock overnight")
    assert not scene.questions()
    assert "Mara succeeds without a roll" in scene.heard("gm")


def test_luck_is_bad_up_to_three_and_secret_unless_shown(scene):
    ann = scene.join("Ann")
    scene.will_roll(3, 4)
    scene.act("roll.luck", question="Did the messenger arrive?")
    scene.act("roll.luck", question="Is the ferry in?", secret=False)
    assert "Did the messenger arrive? Luck is bad." in scene.heard("gm")
    assert "Is the ferry in? Luck is good." in scene.heard(ann)
    assert "messenger" not in scene.heard(ann)


def test_the_gm_may_waive_the_cost_of_a_partial(scene):
    hero(scene)
    rolls(scene, "4 2")
    scene.take("Nothing")
    assert (sheet(scene).hp, sheet(scene).fatigue) == (10, 0)
    assert "Splinter" not in scene.offers()


def test_a_cost_is_one_tap_and_a_full_success_has_none(scene):
    hero(scene)
    scene.will_roll(2)
    for cost in ("2 damage", "1 fatigue", "Mental status"):
        rolls(scene, "4 2")
        scene.take(cost)
    assert (sheet(scene).hp, sheet(scene).fatigue, sheet(scene).statuses) == (7, 1, ["jittery"])
    rolls(scene, "2 6")
    assert "Splinter" not in scene.offers()


def test_a_main_die_of_six_gives_an_extra_free_and_a_five_for_fatigue(scene):
    hero(scene)
    rolls(scene, "6 2")
    scene.take("Something extra (free)", what="she bars the door too")
    assert sheet(scene).fatigue == 0
    scene.refused("roll.extra", character="mara")
    rolls(scene, "5 2")
    scene.take("Something extra (1 fatigue)")
    assert sheet(scene).fatigue == 1
    rolls(scene, "4 6")
    scene.refused("roll.extra", character="mara")


def test_a_main_die_of_one_gives_the_enemy_an_extra_free_and_a_two_for_hp(scene):
    hero(scene), foe(scene)
    for faces, hp in (("1 6", 20), ("2 6", 19)):
        rolls(scene, faces)
        scene.take("An extra for the enemy", foe="wolf", what="it howls")
        assert scene.state.foes["wolf"].hp == hp
    rolls(scene, "3 6")
    scene.refused("roll.enemy-extra", character="mara", foe="wolf")


def test_an_attacks_main_die_offers_an_extra_too(scene):
    hero(scene, gear=["sword"])
    scene.act("attack", character="mara", weapon="sword")
    scene.roll("6 2")
    assert "Something extra (free)" in scene.offers()
