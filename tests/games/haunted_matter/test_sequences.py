import pytest

from oddtable.games.haunted_matter.records.scenes import Sequence, SequencePlan
from oddtable.games.haunted_matter.scenes.sequence_clocks import swing_of
from oddtable.games.haunted_matter.tables import POWERS
from oddtable.games.haunted_matter.world import Condition, Item
from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.sheets import sheet
from tests.games.haunted_matter.together import panel, party

DESPERATE = "Mara makes a desperate move (4 fatigue and a scar)"


def key_test(scene, character, trait, faces, *risk, branch=None, **values):
    scene.act("sequence.test", character=character, trait=trait)
    scene.will_roll(*risk)
    scene.roll(faces, **values)
    if branch:
        scene.answer(choice=branch)
    assert not scene.dice.faces


def clocks(scene):
    return scene.state.scenes.sequence.success, scene.state.scenes.sequence.failure


def begin(scene, success=0, failure=0, **plan):
    scene.act("sequence.start", **plan)
    with scene.arranging() as world:
        world.scenes.sequence.success, world.scenes.sequence.failure = success, failure


def test_the_books_break_in(scene):
    """Its fourth segment rolls four dice with two segments empty: the first two are used here."""
    party(scene, 4)
    begin(scene, name="The vault", prize="they have the list", peril="they are cornered")
    key_test(scene, "mara", "stealth", "4 2", 1, 2, 4, 6)
    assert clocks(scene) == (1, 2)
    key_test(scene, "borin", "deception", "2 2", 1, 1, 3, 5, branch="on")
    assert clocks(scene) == (2, 5)
    key_test(scene, "cass", "technology", "6 2", 6, 2, 3)
    assert clocks(scene) == (3, 4)
    key_test(scene, "dov", "investigation", "5 2", 2, 4)
    assert clocks(scene) == (4, 5)
    refusal = scene.refused("sequence.test", character="mara", trait="stealth")
    assert refusal.rule == "sequence.trait-limit"
    key_test(scene, "mara", "athletics", "6 2", 5, 1, 2)
    assert clocks(scene) == (5, 4)
    key_test(scene, "borin", "survival", "4 2", 1, 4)
    assert "Success 6 of 6, failure 5 of 6" in scene.heard("gm")
    assert "the party succeeds: they have the list." in scene.heard("gm")


@pytest.mark.parametrize(("size", "most"), [(8, 5), (7, 4), (6, 4), (5, 3), (4, 3)])
def test_the_most_dice_of_risk(size, most):
    assert swing_of(Sequence(SequencePlan(size=size)), "partial").dice == most


@pytest.mark.parametrize(("face", "scars"), [(1, []), (2, [1])])
def test_the_desperate_move_cancels_one_die_once(scene, face, scars):
    hero(scene)
    begin(scene, 3, 4)
    key_test(scene, "mara", "investigation", "5 2", 2, 2)
    assert clocks(scene) == (4, 6)
    scene.will_roll(face)
    scene.take(DESPERATE)
    assert (clocks(scene), sheet(scene).fatigue, sheet(scene).scars) == ((4, 5), 4, scars)
    with scene.arranging() as world:
        world.scenes.sequence.failure = 4
    key_test(scene, "mara", "mind", "5 2", 2, 6)
    assert DESPERATE not in scene.offers()


def test_a_full_failure_clock_takes_a_sacrifice_and_the_last_segment_no_desperate_move(scene):
    hero(scene)
    begin(scene, 1, 5, peril="they are cornered")
    key_test(scene, "mara", "mind", "5 2", 2)
    assert DESPERATE not in scene.offers()
    scene.refused("sequence.test", character="mara", trait="will")
    scene.take("A major sacrifice", character="mara")
    assert (clocks(scene), sheet(scene).slots, sheet(scene).hp) == ((2, 5), 9, 9)
    key_test(scene, "mara", "will", "5 2", 1)
    scene.take("They fail")
    assert "the party fails: they are cornered." in scene.heard("gm")


def test_a_stall_gains_nothing_and_shuts_its_trait_to_everyone(scene):
    party(scene, 2)
    begin(scene, size=4)
    key_test(scene, "mara", "stealth", "1 1", 2, 3, 3, branch="stall")
    assert clocks(scene) == (0, 2)
    refusal = scene.refused("sequence.test", character="borin", trait="stealth")
    assert refusal.rule == "sequence.consequence-segment"
    key_test(scene, "borin", "mind", "4 2", 3, 3)
    key_test(scene, "borin", "stealth", "4 2", 3, 3)
    assert clocks(scene) == (2, 2)


def test_the_failure_clock_stops_at_minus_half_its_size(scene):
    hero(scene)
    begin(scene, size=5)
    key_test(scene, "mara", "mind", "6 6", 5, 6)
    assert clocks(scene) == (1, -2)
    assert panel(scene).gauges[1].note == "2 below zero"


def test_filling_both_clocks_wins_at_a_price(scene):
    hero(scene)
    begin(scene, 3, 3, size=4)
    scene.act("sequence.test", character="mara", trait="mind")
    # A partial is 16/36 and then fills on 1-2; a failure 8/36 on 1-3; two 1s always do.
    assert scene.odds("The failure clock")["It fills"] == "31/108"
    scene.will_roll(1)
    scene.roll("4 2")
    assert "the goal costs dearly" in scene.heard("gm")
    assert scene.state.scenes.sequence is None


def test_only_a_marked_roll_moves_the_clocks(scene):
    hero(scene)
    begin(scene)
    scene.act("roll", character="mara", trait="mind")
    scene.roll("6 2")
    assert clocks(scene) == (0, 0)
    scene.act("roll", character="mara", trait="mind")
    scene.will_roll(1, 1, 1)
    scene.roll("6 2", key=True)
    assert clocks(scene) == (1, 0)


def test_of_a_traps_two_rolls_the_examining_counts(scene):
    hero(scene, gear=["lockpicks"])
    begin(scene)
    scene.take("A trap", character="mara")
    scene.will_roll(3, 3, 3, 3)
    scene.roll("4 2", "examines")
    scene.roll("6", "disarms")
    assert clocks(scene) == (1, 0)


def test_each_aid_works_once_and_a_brief_effect_for_one_test(scene):
    charm = Item("Grave charm", "charm", arcana=True)
    hero(scene, powers=["mobile"], items={"charm": charm}, conditions={"fast": Condition(2)})
    begin(scene)
    key_test(scene, "mara", "mind", "6 2 2 2", 1, 1, 1, **{"sequence.aids": "charm"})
    assert (sheet(scene).fatigue, sheet(scene).conditions) == (1, {})
    key_test(scene, "mara", "will", "6 2 2", 1, 1, 1, **{"sequence.aids": "mara/mobile"})
    assert sheet(scene).fatigue == 1 + POWERS["mobile"].cost
    scene.act("sequence.test", character="mara", trait="stealth")
    assert "sequence.aids" not in [each.name for each in scene.question().fields]


def test_a_long_sequence_outlasts_rests_allows_one_downtime_action_and_may_end_early(scene):
    hero(scene)
    steps = "The hideout\nAn informant\nThe raid\nThe move"
    begin(scene, name="Hiding the heir", size=4, steps=steps, long_term=True)
    key_test(scene, "mara", "stealth", "6 2", 1, 1)
    scene.act("rest.skip", days=21)
    assert panel(scene).status == "An informant"
    scene.take("Downtime", activity="send-message")
    again = scene.refused("downtime.take", character="mara", activity="send-message")
    assert again.rule == "downtime.eligibility"
    scene.take("End it")
    assert "the party succeeds" in scene.heard("gm")


def test_the_books_three_months_of_hiding_someone(scene):
    party(scene, 2)
    stages = ["The hideout", "An informant", "The raid", "The move"]
    begin(scene, size=4, steps="\n".join(stages), long_term=True, prize="the heir is safe")
    episodes = [
        ("mara", "stealth", "6 2", (5, 1), (1, -1)),
        ("borin", "intuition", "4 2", (1, 2, 6), (2, 1)),
        ("mara", "athletics", "5 2", (2, 3, 4), (3, 2)),
    ]
    for stage, (who, trait, faces, risk, after) in zip(stages, episodes, strict=False):
        assert panel(scene).status == stage
        key_test(scene, who, trait, faces, *risk)
        assert clocks(scene) == after
        scene.act("rest.skip", days=30)
    key_test(scene, "borin", "deception", "4 2", 1, 5)
    assert "Success 4 of 4, failure 3 of 4" in scene.heard("gm")
    assert "the party succeeds: the heir is safe." in scene.heard("gm")
