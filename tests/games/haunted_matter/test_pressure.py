import pytest

from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.sheets import sheet
from tests.games.haunted_matter.together import all_roll, each, panel, party, seated


def roll(scene, trait, faces, **values):
    scene.act("roll", character="mara", trait=trait)
    scene.roll(faces, **values)


def alarm(scene):
    return panel(scene).gauges[0].filled


def test_the_books_race_to_the_slums(scene):
    """Four rolls and two decisions, on an alarm of five."""
    seat = seated(scene, hero(scene))
    scene.act("pressure.start", name="The trail", peril="the captive dies")
    assert panel(scene, seat).gauges[0].size == 5
    roll(scene, "survival", "4 2")
    scene.take("Offer a decision", lure="tracks into an alley", find="a gang's whistle")
    scene.take("Move on", seat=seat)
    roll(scene, "technology", "6 2")
    roll(scene, "deception", "3 2")
    assert alarm(scene) == 3
    scene.take("Offer a decision", lure="a glint behind a beam", find="disguises", treasures=2)
    assert "disguises" not in scene.heard(seat)
    scene.take("Take it", seat=seat)
    assert (alarm(scene), [each.name for each in sheet(scene).items.values()]) == (
        4,
        ["Treasure", "Treasure"],
    )
    assert scene.refused("pressure.tempt").rule == "pressure.decisions"
    roll(scene, "stealth", "5 2")
    assert "Time has run out: the captive dies." in scene.heard(seat)
    assert scene.state.scenes.pressure is None


def test_criticals_move_the_alarm_by_three_and_minus_two_down_to_nothing(scene):
    hero(scene)
    scene.act("pressure.start", rolls=6)
    for faces, filled in (("1 1", 3), ("6 6", 1), ("6 6", 0)):
        roll(scene, "stealth", faces)
        assert alarm(scene) == filled


def test_side_rolls_are_free_and_dawdling_is_not(scene):
    hero(scene)
    scene.act("pressure.start")
    roll(scene, "mind", "3 2", alarm=False)
    scene.take("Next is a side roll")
    roll(scene, "nature", "3 2")
    assert alarm(scene) == 0
    scene.take("They waste time")
    scene.answer(choice="yes")
    roll(scene, "stealth", "4 2")
    assert alarm(scene) == 2


def test_dropping_rolls_keeps_the_alarm_and_the_last_one_ends_it(scene):
    hero(scene)
    scene.act("pressure.start", rolls=2)
    scene.take("Drop a planned roll")
    roll(scene, "stealth", "3 2")
    assert "alarm is at 2 of 3" in scene.heard("gm")
    assert "through in time" in scene.heard("gm")


@pytest.mark.parametrize("open_ended", [True, False])
def test_players_can_walk_away_only_from_what_is_open_ended(scene, open_ended):
    seat = seated(scene, hero(scene))
    scene.act("pressure.start", open_ended=open_ended)
    (scene.act if open_ended else scene.refused)("pressure.stop", seat=seat)
    assert (scene.state.scenes.pressure is None) == open_ended


def test_hidden_pressure_reaches_no_player_until_it_fills(scene):
    seat = seated(scene, hero(scene))
    without = str(scene.refused("pressure.stop", seat=seat))
    scene.act("pressure.start", name="The fire", rolls=2, peril="the letters burn", hidden=True)
    assert str(scene.refused("pressure.stop", seat=seat)) == without
    scene.act("roll", seat=seat, character="mara", trait="stealth")
    assert "alarm" not in repr(scene.view(seat).questions)
    scene.roll("3 2", seat=seat)
    assert (alarm(scene), scene.view(seat).state.scenes) == (2, [])
    assert not any(word in scene.heard(seat) for word in ("alarm", "fire", "letters"))
    roll(scene, "mind", "4 2")
    assert "the letters burn" in scene.heard(seat)


def test_a_puzzle_gives_a_hint_and_one_more_for_each_full_success(scene):
    party(scene, 3)
    scene.act("puzzle.ponder")
    all_roll(scene, "6 2", "6 6", "3 2")
    assert "gives 3 hints" in scene.heard("gm")


def test_a_failed_puzzle_tires_everyone_and_may_spring_its_trap(scene):
    party(scene, 2)
    scene.act("puzzle.ponder", trapped=True)
    all_roll(scene, "3 2", "3 2")
    scene.will_roll(1)
    scene.answer(choice="borin")
    assert (each(scene, "fatigue"), each(scene, "statuses")) == ([1, 1], [[], ["weakened"]])
