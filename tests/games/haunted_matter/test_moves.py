"""Moves whose outcome is a choice or a cost."""

import pytest

from oddtable.dice.sources import RandomDice
from oddtable.games.haunted_matter.moves.catalog import MOVES
from oddtable.games.haunted_matter.moves.points import is_open
from oddtable.games.haunted_matter.tables import RULES
from oddtable.table import door
from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.together import party, seated
from tests.games.haunted_matter.venturing import (
    FAILURE,
    FULL,
    PARTIAL,
    dice,
    holdings,
    make,
    mara,
    pick,
    reputation,
    sections,
    spend,
    toll,
)
from tests.scene import Scene

ROLLED = [id for id, move in MOVES.items() if not move.own_action]


def test_moves_are_folded_by_aim_found_by_name_and_few_in_a_fight(scene):
    hero(scene, traits={"survival": 3})
    seat = seated(scene, "mara")
    groups = [each for each in sections(scene, seat).values() if each.id.startswith("moves-")]
    assert [each.title for each in groups] == ["Learn", "Sway", "Sneak", "Travel", "Dare"]
    assert all(each.folded for each in groups)
    rows = [row for each in groups for row in each.rows]
    assert len(rows) == 27
    assert rows.pop().name == "Run someone down"
    assert rows[0].note.endswith("(survival 3)")
    titles = {each.title for each in door.open_actions(scene.table, seat)}
    assert all(row.name in titles and RULES[row.rule].title == row.name for row in rows)
    foe(scene)
    scene.act("fight.start")
    assert "Learn" not in sections(scene, seat)
    assert "I Instill Fear" in [row.name for row in sections(scene, seat)["Moves"].rows]
    scene.refused("move.push-through-terrain", seat=seat, character="mara")
    make(scene, "instill-fear", FULL, seat=seat, action=True)
    assert scene.state.fight.begun == ["mara"]


def paths(upshot):
    """Every way through its options."""
    return [[id, *rest] for id, each in upshot.options.items() for rest in paths(each)] or [[]]


def play_out(scene, path=()):
    path = list(path)
    while scene.table.pending:
        question = scene.question()
        if "what comes of it" in question.title and path:
            pick(scene, path.pop(0))
        else:
            scene.answer()
    assert not path


@pytest.mark.parametrize("id", ROLLED)
def test_every_move_can_be_played_to_its_end_on_each_outcome(id):
    move = MOVES[id]
    for grade, faces in (("full", FULL), ("partial", PARTIAL), ("failure", FAILURE)):
        purchases = move.on_sale if grade == "full" and move.full.points else {}
        for path, purchase in [(each, None) for each in paths(move.upshot([grade]))] + [
            ([], each) for each in purchases
        ]:
            scene = Scene("haunted-matter", RandomDice(1))
            hero(scene, gear=["component"])
            hero(scene, "Borin", fatigue=1)
            leverage = {"leverage": "leverage"} if "leverage" in move.circumstances else {}
            make(scene, id, faces, about="the reeve", **leverage)
            play_out(scene, path)
            while (points := mara(scene).moves.points.get(id)) and points.for_sale:
                scene.act("move.buy", character="mara", move=id)
            if purchase:
                spend(scene, id, purchase)
                play_out(scene)
                assert mara(scene).moves.points.get(id) != points
            if (points := mara(scene).moves.points.get(id)) and is_open(points):
                scene.take("Be done with it")
            assert move.name not in sections(scene)
            assert "Dropped" not in scene.heard("gm")


def test_following_tracks_costs_one_fatigue_on_a_partial_and_more_in_a_swamp(scene):
    hero(scene)
    for label, args in (("1 fatigue", {}), ("More fatigue", {"fatigue": 3})):
        scene.act("roll", character="mara", trait="survival", stakes="following the tracks")
        scene.roll(PARTIAL)
        scene.take(label, **args)
    assert mara(scene).fatigue == 4


@pytest.mark.parametrize(
    ("option", "paid"),
    [("shaken", (0, 0, ["jittery"])), ("strained", (2, 1, [])), ("seen", (0, 0, []))],
)
def test_the_sneak_picks_their_own_price(scene, option, paid):
    hero(scene)
    seat = seated(scene, "mara")
    make(scene, "sneak-by", PARTIAL, seat=seat)
    if option == "shaken":
        scene.will_roll(2)
    pick(scene, option, seat)
    assert toll(scene) == paid


def test_a_failure_with_no_listed_result_is_left_to_the_gm(scene):
    hero(scene)
    make(scene, "sneak-by", FAILURE)
    scene.take("Splinter")
    assert toll(scene) == (0, 1, [])


def test_a_thief_who_backs_off_gets_no_second_try(scene):
    party(scene, 2)
    make(scene, "steal", PARTIAL, about="The key")
    pick(scene, "left")
    assert "one chance" in str(scene.refused("move.steal", character="mara", about="the key"))
    make(scene, "steal", FULL, who="borin", about="The key")
    assert toll(scene) == (0, 0, [])


def test_a_clumsy_theft_costs_reputation_and_advances_the_clocks(scene):
    hero(scene)
    scene.act("clock.add", name="The watch", segments=4)
    scene.act("pressure.start", name="The market")
    make(scene, "steal", PARTIAL, about="A purse")
    pick(scene, "taken")
    (clock,) = scene.state.clocks
    scene.answer("fallout", clocks=["alarm", clock])
    assert toll(scene) == (2, 1, [])
    assert reputation(scene) == -1
    assert (scene.state.scenes.pressure.alarm, scene.state.clocks[clock].filled) == (2, 1)


def test_the_gm_can_change_the_costs_or_do_without_the_roll(scene):
    hero(scene)
    scene.act("move.settle", character="mara", move="sneak-by", outcome="partial")
    pick(scene, "strained")
    scene.take("Change the costs")
    scene.answer("What does it cost", words="A torn cloak", fatigue=1, splinter=False)
    assert toll(scene) == (1, 0, [])
    make(scene, "force-an-event", FAILURE)
    pick(scene, "other")
    scene.answer("What does it cost", reputation=True)
    assert (toll(scene), reputation(scene)) == ((1, 0, []), -1)


def test_asking_a_favor_is_harder_without_leverage_and_of_the_mighty(scene):
    hero(scene, traits={"deception": 4})
    seat = seated(scene, "mara")
    scene.act("move.do-something-for-me", seat=seat, character="mara", about="the gate guard")
    assert dice(scene) == 3
    scene.draft(authority="privileged")
    assert dice(scene) == 2
    scene.draft(seat=seat, leverage="core-values")
    assert scene.odds("Outcome") == {"Failure": "1"}
    scene.roll("4 2 2", seat=seat, leverage="leverage")
    pick(scene, "costly", seat)
    assert (toll(scene), scene.questions(seat)) == ((0, 0, []), [])
    scene.answer("what comes of it")
    scene.answer("fallout", reputation=True)
    assert (toll(scene), reputation(scene)) == ((2, 1, []), -1)


def test_a_belief_shifts_part_of_the_way(scene):
    hero(scene)
    make(scene, "change-beliefs", PARTIAL, about="The sacrifice is just")
    pick(scene, "halfway")
    scene.answer("believe now", answer="Another child must take her place")
    assert "Another child must take her place" in scene.heard("anyone")
    assert toll(scene) == (0, 0, [])


def test_two_may_look_for_a_contact_in_one_place_once_each_and_unhelped(scene):
    party(scene, 3)
    scene.act("move.know-someone-here", character="mara", about="Velen")
    assert "help-borin" not in [field.name for field in scene.question().fields]
    scene.roll(FULL)
    scene.answer("of rank", words="Bishop Orla")
    assert holdings(scene) == [
        ("A privileged contact, good for one key obstacle", "Bishop Orla, Velen")
    ]
    scene.refused("move.know-someone-here", character="mara", about="Velen")
    scene.will_roll(1)
    make(scene, "know-someone-here", FAILURE, who="borin", about="Velen")
    assert toll(scene, "borin") == (0, 0, ["sensitive"])
    scene.act("scene.end")
    scene.refused("move.know-someone-here", character="cass", about="velen")
    scene.act("move.know-someone-here", character="cass", about="Oxenfurt")


def test_a_globetrotter_fails_for_free(scene):
    hero(scene, powers=["globetrotter"])
    make(scene, "know-someone-here", "3 2 2", about="Velen", globetrotter=True)
    assert toll(scene) == (1, 0, [])


def test_forcing_an_event_and_gathering_information(scene):
    hero(scene)
    make(scene, "force-an-event", PARTIAL)
    pick(scene, "tiring")
    assert toll(scene) == (2, 1, [])
    scene.act("clock.add", name="Suspicion", segments=4)
    make(scene, "gather-information", PARTIAL, trait="performance")
    pick(scene, "clock")
    scene.answer("fallout", clocks=["social"])
    scene.answer("What does Mara hear", answer="Try the tannery")
    assert (mara(scene).last.trait, scene.state.witnesses.social_clock) == ("performance", 1)


def test_the_detail_of_a_hunch_costs_two_fatigue_on_a_partial(scene):
    hero(scene)
    make(scene, "more-here", PARTIAL)
    pick(scene, "something")
    pick(scene, "look")
    scene.answer("missed", answer="A loose board")
    assert toll(scene) == (2, 0, [])


@pytest.mark.parametrize(
    ("option", "fatigue"),
    [("halt", (0, 1)), ("surrender", (3, 4)), ("attack", (2, 3)), ("self-harm", (2, 4))],
)
def test_the_price_of_fear(scene, option, fatigue):
    party(scene, 2)
    for who, faces in (("mara", FULL), ("borin", PARTIAL)):
        make(scene, "instill-fear", faces, who=who)
        pick(scene, option)
    assert (toll(scene)[0], toll(scene, "borin")[0]) == fatigue


def test_a_surrender_that_the_gm_refuses_costs_nothing_and_is_chosen_again(scene):
    hero(scene)
    seat = seated(scene, "mara")
    make(scene, "instill-fear", PARTIAL, seat=seat)
    pick(scene, "surrender", seat)
    scene.answer("proposes", choice="no")
    pick(scene, "flee", seat)
    assert toll(scene) == (1, 0, [])


def test_a_grave_lie_needs_evidence_and_leaves_the_whole_party_suspect(scene):
    party(scene, 2)
    make(scene, "sell-a-lie", FULL, lie="bare")
    assert mara(scene).last.outcome == "failure"
    scene.answer("fallout")
    make(scene, "sell-a-lie", PARTIAL, about="the king", lie="backed")
    assert "improvised" not in [each.id for each in scene.question().fields[0].options]
    pick(scene, "wary")
    scene.act("roll", character="borin", trait="persuasion")
    scene.draft(**{"edge-0": True})
    assert dice(scene) == 1


def test_reading_someone_gives_a_die_on_one_social_test(scene):
    hero(scene)
    make(scene, "read-them", FULL, about="the miller")
    scene.act("roll", character="mara", trait="persuasion")
    scene.roll("6 2 2", **{"edge-0": True})
    assert not mara(scene).lasting


def test_seduction_is_harder_by_rank_and_takes_four_hours(scene):
    hero(scene, traits={"persuasion": 4})
    scene.act("move.seduce", character="mara", about="the captain")
    for rank, pool in (("dominant", 1), ("privileged", 2), ("threatening", 4), ("executive", 3)):
        scene.draft(authority=rank)
        assert dice(scene) == pool
    scene.roll("6 2 2")
    pick(scene, "favor")
    assert scene.state.hour == 4
    assert holdings(scene) == [("A favor from Mara's admirer", "the captain")]


@pytest.mark.parametrize(
    ("trait", "faces", "paid"),
    [("athletics", PARTIAL, (10, 0, ["weakened"])), ("deception", FAILURE, (12, 0, ["sensitive"]))],
)
def test_grasping_at_straws_ignores_fatigue_and_costs_dearly(scene, trait, faces, paid):
    hero(scene, slots=14, fatigue=6)
    scene.will_roll(1)
    make(scene, "grasping-at-straws", faces, trait=trait)
    assert toll(scene) == paid


def test_terrain_costs_more_for_each_failure_die_beyond_the_successes(scene):
    party(scene, 2, traits={"endurance": 4})
    make(scene, "push-through-terrain", "4 3 2 2")
    pick(scene, "on")
    make(scene, "push-through-terrain", "4 4 5 2", who="borin")
    pick(scene, "back")
    scene.will_roll(2)
    pick(scene, "hurt")
    assert (toll(scene), toll(scene, "borin")) == ((3, 0, []), (0, 0, ["wounded"]))


def test_whoever_gets_through_with_ease_takes_away_an_allys_failure_die(scene):
    party(scene, 2, traits={"endurance": 3})
    make(scene, "push-through-terrain", "6 2 2")
    make(scene, "push-through-terrain", "4 3 2", who="borin")
    scene.take("Mara takes away one of Borin's failure dice")
    pick(scene, "on")
    assert toll(scene, "borin")[0] == 1
    assert mara(scene).moves.points["push-through-terrain"].left == 0


@pytest.mark.parametrize("decided", [True, False], ids=["paid", "undecided"])
@pytest.mark.parametrize(
    ("faces", "fatigue"), [("4 3 2 2", 2), ("6 1 1 4", 0)], ids=["cheaper", "full"]
)
def test_the_die_can_be_taken_from_an_ally_who_rolled_first(scene, decided, faces, fatigue):
    """One success against three failures costs 3, and against two, 2. Two 1s spoil a 6."""
    party(scene, 2, traits={"endurance": 4})
    make(scene, "push-through-terrain", faces, who="borin")
    if decided:
        pick(scene, "on")
    make(scene, "push-through-terrain", "6 2 2 2")
    scene.take("Help Borin through")
    if fatigue and not decided:
        assert len(scene.questions()) == 1
        pick(scene, "on")
    assert (toll(scene, "borin")[0], scene.questions()) == (fatigue, [])
    assert mara(scene).moves.points["push-through-terrain"].left == 0


@pytest.mark.parametrize("faces", ["4", "4 2", "3 2 2"], ids=["one-die", "no-gain", "no-success"])
def test_no_hand_is_offered_where_it_would_change_nothing(scene, faces):
    hero(scene)
    hero(scene, "Borin", traits={"endurance": len(faces.split())})
    make(scene, "push-through-terrain", faces, who="borin", trait="endurance")
    make(scene, "push-through-terrain", FULL)
    assert "Help Borin through" not in scene.offers()


def test_acting_in_hiding_runs_an_alarm_until_it_fills(scene):
    hero(scene)
    seat = seated(scene, "mara")
    scene.act("move.acting-in-hiding", seat=seat, character="mara")
    scene.answer("acts in hiding", segments=6)
    scene.act("move.risk", character="mara", trait="investigation")
    scene.answer("may risk", seat=seat, choice="no")
    alarms = []
    for faces in (PARTIAL, FULL, "6 6", FAILURE, "1 1"):
        scene.act("move.risk", character="mara", trait="investigation")
        scene.answer("may risk", seat=seat, choice="yes")
        scene.roll(faces, seat=seat)
        alarms.append(scene.state.scenes.pressure.alarm)
    assert alarms == [1, 1, 0, 2, 5]
    make(scene, "sneak-by", PARTIAL)
    assert scene.state.scenes.pressure is None
    assert "Time has run out: Someone catches them" in scene.heard(seat)
