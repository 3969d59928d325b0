"""The flow of turns, with players in their own seats."""

import pytest

from tests.games.haunted_matter.setting import foe, hero
from tests.games.haunted_matter.skirmish import due, one, pool, react, strike


@pytest.fixture
def seats(scene):
    seats = {name.lower(): scene.join(f"{name}'s player") for name in ("Mara", "Borin", "Ilse")}
    for id, seat in seats.items():
        hero(scene, id.capitalize(), gear=["sword"], holder=seat, fate=0)
    foe(scene, hp=99)
    return seats


def play(scene, seats, who, faces="6 4"):
    strike(scene, faces, who, seat=seats[who])


def refusal(scene, seats, who):
    return str(scene.refused("attack", seat=seats[who], character=who, weapon="sword"))


def cancel(scene, about, seat="gm"):
    scene.act("question.cancel", seat=seat, question=scene.question(about).id)


def test_a_volunteer_starts_and_the_others_follow_in_order(scene, seats):
    scene.act("fight.start")
    assert due(scene) == ["mara", "borin", "ilse"]
    play(scene, seats, "borin")
    assert "Ilse may go" in refusal(scene, seats, "mara")
    play(scene, seats, "ilse")
    play(scene, seats, "mara")
    assert (scene.state.fight.round, due(scene)) == (2, ["borin"])


def test_a_volunteer_who_thinks_again_holds_nobody_up(scene, seats):
    scene.act("fight.start")
    scene.act("attack", seat=seats["mara"], character="mara", weapon="sword", target="wolf")
    cancel(scene, "attacks", seats["mara"])
    play(scene, seats, "borin")
    assert scene.state.fight.order == ["borin", "ilse", "mara"]
    assert "ilse" in due(scene)


def test_waiting_puts_someone_last_for_one_round(scene, seats):
    scene.act("fight.start")
    play(scene, seats, "mara")
    scene.take("Act last", seat=seats["borin"])
    play(scene, seats, "ilse")
    assert (scene.state.fight.round, due(scene)) == (1, ["borin"])
    play(scene, seats, "borin")
    play(scene, seats, "mara")
    assert due(scene) == ["borin"]


def test_whoever_is_knocked_down_goes_last(scene, seats):
    scene.act("fight.start")
    play(scene, seats, "mara", "5 4")
    react(scene, target="borin", action_1="knock-down")
    assert (scene.state.fight.order, due(scene)) == (["mara", "ilse", "borin"], ["ilse"])


def test_the_next_players_need_not_wait_for_the_reaction(scene, seats):
    scene.act("fight.start")
    for who in seats:
        play(scene, seats, who, "5 2")
    assert due(scene) == []
    scene.act("question.defaults")
    assert [one(scene, who).hp for who in seats] == [8, 8, 8]
    assert (scene.state.fight.round, due(scene)) == (2, ["mara"])


def test_cancelling_the_reaction_still_ends_the_turn(scene, seats):
    scene.act("condition.add", creature="mara", condition="bleeding")
    scene.act("fight.start")
    play(scene, seats, "mara", "5 2")
    cancel(scene, "reacts")
    assert one(scene).hp == 8  # the bleeding alone
    play(scene, seats, "borin")
    play(scene, seats, "ilse")
    assert (scene.state.fight.round, due(scene)) == (2, ["mara"])


def test_a_late_reaction_does_not_end_a_later_turn(scene, seats):
    scene.act("fight.start")
    play(scene, seats, "mara", "5 2")
    scene.act("turn.end", character="mara")
    play(scene, seats, "borin")
    play(scene, seats, "ilse")
    react(scene)
    assert (one(scene).hp, due(scene)) == (8, ["mara"])


def test_play_passes_over_someone_who_collapses_in_their_turn(scene, seats):
    scene.act("fight.start")
    play(scene, seats, "mara")
    scene.act("fatigue.add", creature="borin", amount=10)
    play(scene, seats, "ilse")
    assert (scene.state.fight.round, due(scene)) == (2, ["mara"])


def test_a_quick_start_to_the_next_round_buys_the_dying_no_time(scene, seats):
    scene.act("fight.start")
    scene.act("character.edit", character="ilse", state="dying")
    play(scene, seats, "mara")
    play(scene, seats, "borin", "5 2")
    assert one(scene, "ilse").state == "dying"
    play(scene, seats, "mara")
    assert one(scene, "ilse").state == "dead"


def test_people_leave_and_join_in_mid_fight(scene, seats):
    scene.act("fight.start")
    play(scene, seats, "mara", "5 2")
    scene.act("character.remove", character="mara")
    hero(scene, "Tok", gear=["sword"])
    play(scene, seats, "borin")
    play(scene, seats, "ilse")
    assert due(scene) == ["tok"]
    strike(scene, "6 4", "tok")
    assert (scene.state.fight.round, due(scene), scene.questions()) == (2, ["borin"], [])


def test_with_no_order_everyone_still_has_one_turn_a_round(scene, seats):
    scene.act("fight.start", keep_order=False)
    play(scene, seats, "ilse")
    assert "Mara and Borin may go" in refusal(scene, seats, "ilse")
    play(scene, seats, "borin")
    play(scene, seats, "mara")
    assert (scene.state.fight.round, len(due(scene))) == (2, 3)


def test_with_no_foe_left_nobody_waits(scene, seats):
    scene.act("fight.start")
    play(scene, seats, "mara", "5 2")
    scene.act("foe.remove", foe="wolf")
    assert (scene.questions(), one(scene).hp, len(due(scene))) == ([], 10, 3)


def test_surprise_costs_a_die_in_the_first_turn_only(scene, seats):
    scene.act("fight.start", surprised=True)
    for who in seats:
        play(scene, seats, who, "6")
    scene.act("attack", character="mara", weapon="sword", target="wolf")
    assert pool(scene) == 2
