import pytest

from oddtable.games.haunted_matter.tables import POWERS
from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.sheets import sheet
from tests.games.haunted_matter.together import (
    all_roll,
    chances,
    each,
    group,
    panel,
    party,
    seated,
)


def pick(scene, **traits):
    for character, trait in traits.items():
        scene.act("group.pick", roll=group(scene).id, character=character, trait=trait)


def barred(scene, character, trait):
    return scene.refused("group.pick", roll=group(scene).id, character=character, trait=trait).rule


def dice(scene, name):
    return sum(hand.count for hand in scene.question(f"{name} rolls").hands)


def alone(scene, trait, faces):
    pick(scene, mara=trait)
    scene.roll(faces)


def test_a_chase_of_three_ends_once_two_segments_are_won(scene):
    party(scene, 3)
    scene.act("chase.start", steps="Street\nAlley\nCanals", prize="they escape", leader="borin")
    assert (group(scene).name, group(scene).threshold) == ("Street", 4)
    assert barred(scene, "mara", "mind") == "chase.trait-choice"
    pick(scene, borin="athletics", cass="stealth")
    assert barred(scene, "mara", "stealth") == "chase.trait-choice"
    pick(scene, mara="mind")
    assert [dice(scene, name) for name in ("Mara", "Borin", "Cass")] == [2, 2, 1]
    assert not [each for each in scene.question().fields if each.name.startswith("help")]
    all_roll(scene, "5 2", "4 2", "4")

    assert [row.name for row in panel(scene).rows] == ["Cass leads", "Mara", "Borin"]
    assert barred(scene, "cass", "athletics") == "chase.trait-bans"
    assert barred(scene, "cass", "stealth") == "chase.trait-bans"
    pick(scene, cass="mind", mara="stealth", borin="aim")
    all_roll(scene, "6 2", "4 2", "3 2")
    assert scene.state.scenes.chase is None
    assert "the party wins: they escape." in scene.heard("gm")


def test_any_of_them_may_lead_first(scene):
    party(scene, 3)
    leaders = set()
    for _ in range(12):
        scene.act("chase.start")
        leaders.add(scene.state.scenes.chase.leader)
        scene.act("chase.end")
    scene.transcript.clear()
    assert leaders == {"mara", "borin", "cass"}


def test_two_all_adds_a_decider_and_criticals_carry_over_until_the_last_segment(scene):
    hero(scene)
    scene.act("chase.start", segments=4, raised=3, toll="fatigue")
    alone(scene, "athletics", "6 6")
    alone(scene, "stealth", "6 2 2")
    alone(scene, "mind", "1 1")
    assert sheet(scene).fatigue == 1
    alone(scene, "will", "5")
    assert scene.state.scenes.chase.won == [True, True, False, False]
    assert group(scene).name == "The decider"
    scene.take("Threshold +1")
    pick(scene, mara="perception")
    assert chances(panel(scene).odds[0])["Pass"] == "1/36"  # two 6s: 3 points and 1 more
    scene.roll("6 6")
    assert "passes, with 4 points against 4" in scene.heard("gm")
    assert scene.state.scenes.chase is None


@pytest.mark.parametrize(("face", "hindered"), [(1, 0), (3, 2), (6, 3)])
def test_a_handicap_hinders_one_fewer_than_the_die(scene, face, hindered):
    party(scene, 3)
    scene.will_roll(face)
    scene.act("chase.start", handicap="deep water", leader="mara")
    pick(scene, mara="athletics", borin="mind", cass="deception")
    assert sum(dice(scene, name) for name in ("Mara", "Borin", "Cass")) == 6 - hindered


def test_the_party_moves_the_handicap(scene):
    party(scene, 2)
    seat = seated(scene, "mara")
    scene.will_roll(2)
    scene.act("chase.start", handicap="deep water", leader="mara")
    pick(scene, mara="athletics", borin="mind")
    assert (dice(scene, "Mara"), dice(scene, "Borin")) == (2, 1)
    scene.take("Take the handicap", seat=seat)
    assert (dice(scene, "Mara"), dice(scene, "Borin")) == (1, 2)


def test_one_power_of_speed_a_segment_and_never_the_same_again(scene):
    party(scene, 2, powers=["mobile"])
    scene.act("chase.start", leader="mara")

    def offered(name):
        return "chase.speed-power" in [each.name for each in scene.question(name).fields]

    pick(scene, mara="athletics", borin="mind")
    scene.roll("6 2 2", "Mara", **{"chase.speed-power": "mara/mobile"})
    assert each(scene, "fatigue") == [1, 0]
    assert not offered("Borin")
    scene.roll("3 2")
    pick(scene, borin="stealth", mara="will")
    assert (offered("Mara"), offered("Borin")) == (False, True)


def test_a_skipped_leader_hands_the_segment_to_the_next_seat(scene):
    party(scene, 3)
    scene.act("chase.start", leader="mara")
    scene.take("Skip Mara")
    assert (panel(scene).rows[0].name, group(scene).threshold) == ("Borin leads", 2)
    scene.act("chase.end", result="lost")
    assert not scene.view().state.scenes


def test_a_table_that_hides_odds_hides_the_groups_too(scene):
    seat = seated(scene, hero(scene))
    scene.act("chase.start")
    scene.table.odds_hidden = True
    assert (len(panel(scene).odds), len(panel(scene, seat).odds)) == (1, 0)


ASSEMBLY = "Our standing\nOur case\nTheir attacks\nThe crowd\nA way out"


@pytest.mark.parametrize(("face", "advantages"), [(2, 1), (3, 2), (6, 3)])
def test_an_argument_gives_half_a_die_of_advantages(scene, face, advantages):
    seat = seated(scene, hero(scene))
    scene.act("dispute.start", segments=5, steps=ASSEMBLY)
    scene.will_roll(face)
    scene.take("Accept an argument")
    while "Take an advantage" in scene.offers(seat):
        scene.take("Take an advantage", seat=seat)
    pick(scene, mara="persuasion")
    assert dice(scene, "Mara") == 2 + advantages


def test_a_dispute_rewards_a_social_lead_and_punishes_having_none(scene):
    party(scene, 2)
    scene.will_roll(1)
    scene.act("dispute.start", segments=5, steps=ASSEMBLY, handicap="a cold crowd", leader="mara")
    pick(scene, mara="persuasion", borin="mind")
    scene.will_roll(1)
    all_roll(scene, "4 2", "3 2")
    assert "passes, with 2 points against 2" in scene.heard("gm")

    assert group(scene).name == "Our case"
    pick(scene, borin="nature")
    assert barred(scene, "mara", "melee") == "dispute.trait-limits"
    with scene.arranging() as world:
        world.characters["mara"].traits["melee"] = 4
    scene.act("group.pick", roll=group(scene).id, character="mara", trait="melee", insist=True)
    assert (dice(scene, "Mara"), dice(scene, "Borin")) == (2, 1)
    scene.roll("4 2", "Mara")
    assert group(scene).points == 1


def test_the_books_assembly_goes_to_its_fifth_stage(scene):
    """Alone, against a threshold of 1: a 4 passes, and a 3 cannot be bought."""
    hero(scene)
    scene.act("dispute.start", segments=5, steps=ASSEMBLY, raised=1, prize="the crowd is theirs")
    traits = ("influence", "persuasion", "deception", "intimidation", "performance")
    rolls = ("4 2", "3 2", "3 2", "4 2", "4 2")
    for stage, trait, faces in zip(ASSEMBLY.splitlines(), traits, rolls, strict=True):
        assert group(scene).name == stage
        alone(scene, trait, faces)
    assert "3 won, 2 lost" in scene.heard("gm")
    assert "the party wins: the crowd is theirs." in scene.heard("gm")


def test_more_names_than_segments_are_refused(scene):
    hero(scene)
    assert "only 3 segments" in str(scene.refused("dispute.start", steps=ASSEMBLY))


def test_running_someone_down_with_a_power_and_being_hurt_for_it(scene):
    hero(scene, powers=["mobile"]), foe(scene, "Thief", state="fled")
    scene.act("chase.catch", character="mara", runner="thief")
    scene.roll("4 2 2", **{"chase.quick-catch-athletics": ["mobile"]})
    scene.will_roll(1)
    scene.answer(choice="status")
    assert (sheet(scene).fatigue, sheet(scene).statuses) == (POWERS["mobile"].cost, ["weakened"])
    assert "entangled" in scene.state.foes["thief"].conditions


@pytest.mark.parametrize(
    ("action", "args"),
    [("chase.catch", {}), ("chase.shoot", {"weapon": "bow"})],
    ids=["run", "shot"],
)
def test_in_a_fight_a_quick_catch_is_the_turns_action(scene, action, args):
    hero(scene, gear=["bow"]), hero(scene, "Borin")
    foe(scene), foe(scene, "Thief", state="fled")
    seat = seated(scene, "mara")
    scene.act("fight.start")
    scene.act(action, seat=seat, character="mara", runner="thief", **args)
    scene.roll("3 2", seat=seat)
    scene.draft("Wolf reacts", target="mara")
    scene.answer("Wolf reacts")
    assert sheet(scene).hp == 10 - 2 * 2
    assert scene.refused(action, seat=seat, character="mara", **args).rule == "combat.order"


def test_a_rough_catch_costs_the_whole_party_a_die_with_the_captive(scene):
    party(scene, 2), foe(scene, "Thief")
    scene.act("chase.catch", character="mara", runner="thief")
    scene.roll("4 2")
    scene.answer(choice="grudge")
    scene.act("roll", character="borin", trait="persuasion")
    assert dice(scene, "Borin") == 1
    scene.draft(grudge=False)
    assert dice(scene, "Borin") == 2


@pytest.mark.parametrize(
    ("faces", "hp", "state", "tags"),
    [("6 4", 16, "up", ["Unconscious"]), ("4 2", 18, "up", []), ("3 2", 20, "fled", [])],
)
def test_shooting_a_runner(scene, faces, hp, state, tags):
    hero(scene, gear=["bow"]), foe(scene, "Thief")
    scene.act("chase.shoot", character="mara", weapon="bow", runner="thief")
    scene.roll(faces)
    if faces == "4 2":
        scene.answer(choice="screams")
    thief = scene.state.foes["thief"]
    assert (thief.hp, thief.state, [each.name for each in thief.lasting]) == (hp, state, tags)
    assert ("prone" in thief.conditions) == (state == "up")


@pytest.mark.parametrize(
    ("mara", "borin", "verdict"),
    [("4 4", "6 3", "Mara wins, with more successes"), ("4 2", "4 3", "Borin wins, with the high")],
)
def test_an_opposed_test_goes_by_successes_and_then_by_the_sum(scene, mara, borin, verdict):
    party(scene, 2)
    scene.act("opposed.call", character="mara", trait="athletics", rival="borin")
    all_roll(scene, "5 2", "4 3")
    assert "Dead even" in scene.heard("gm")
    all_roll(scene, mara, borin)
    assert verdict in scene.heard("gm")
    assert not scene.view().state.scenes


def test_an_enemy_opposes_with_the_dice_of_its_tier(scene):
    hero(scene, traits={"athletics": 1}), foe(scene, tier="weak")
    scene.will_roll(4)
    scene.act("opposed.call", character="mara", trait="athletics", rival="wolf")
    assert scene.odds("The contest") == {
        "Mara wins": "1/3",
        "Roll again": "1/6",
        "Wolf wins": "1/2",
    }
    scene.roll("3")
    assert "Wolf wins" in scene.heard("gm")
