"""Journeys, with numbers worked out from the book."""

import pytest

from tests.games.guard_and_control.setting import hero, sheet
from tests.games.guard_and_control.steps import do, say


def set_out(scene, weather=(3, 4), **land):
    do(scene, "journey.begin", *weather, **land)


def test_bad_weather_halves_the_pace_and_tires(scene):
    hero(scene)
    set_out(scene, (1, 1))
    do(scene, "journey.travel", 6)
    scene.roll("11", "weather")
    assert (scene.state.campaign.journey.miles, sheet(scene).fatigue) == (3, 1)


def test_a_forced_march_is_slept_off_in_camp(scene):
    hero(scene, gear=["rations"])
    set_out(scene)
    for _ in range(4):
        do(scene, "journey.travel", 6, way="road")
    assert scene.state.campaign.journey.miles == 12 + 12 + 12 + 6  # the last starts at 20:00
    assert (sheet(scene).fatigue, bool(sheet(scene).deprived)) == (1, True)
    do(scene, "journey.camp", 4)
    do(scene, "journey.camp", 5, 3, 4)
    mara = sheet(scene)
    assert (mara.fatigue, mara.deprived, mara.items["rations"].uses) == (0, {}, 2)


def test_a_standing_camp_eats_every_day(scene):
    hero(scene, gear=["rations"])
    set_out(scene)
    for watch in range(7):
        do(scene, "journey.camp", 6, *((3, 4) if watch == 5 else ()))
    assert sheet(scene).items["rations"].uses == 1


def test_a_lost_party_veers_in_secret(scene):
    ada = scene.join("Ada")
    hero(scene)
    set_out(scene)
    scene.act("journey.travel", way="trackless", navigator="mara")
    scene.roll("15")
    say(scene, "fail", 7, 6)
    assert scene.state.campaign.journey.veered == "right"
    assert "right" not in scene.heard(ada) + str(scene.view(ada).state)


def test_foraging_harvesting_and_scouting(scene):
    for name in ("Mara", "Bo", "Cy"):
        hero(scene, name)
    set_out(scene)
    do(scene, "journey.gather", 7, 5, character="mara", activity="foraging", tools=True)
    assert [(each.name, each.uses) for each in sheet(scene).items.values()] == [("Feverfew", 5)]
    scene.act("journey.gather", character="bo", activity="harvesting")
    scene.roll("15")
    say(scene, "fail")
    say(scene, "yes", 3)
    assert (sheet(scene, "bo").items, sheet(scene, "bo").strength) == ({}, 7)
    scene.act("journey.scout", character="cy", feature="a ford")
    assert scene.state.campaign.journey.miles == 0


def test_wilderness_hazards(scene):
    hero(scene)
    set_out(scene)
    do(scene, "journey.watch", 2, 1)
    do(scene, "journey.watch", 1, 12, 3, 6, 6)
    assert [each.range for each in scene.state.foes.values()] == ["out-of-range"]
    do(scene, "journey.watch", 4)
    say(scene, "no")
    do(scene, "journey.watch", 5, 3)
    say(scene, "fatigue")
    assert sheet(scene).fatigue == 2
    assert "tar pits" in scene.heard("gm")
    do(scene, "journey.watch", 3)
    say(scene, "weather", 6, 6)
    assert scene.state.campaign.journey.weather == "Clear and warm"


@pytest.mark.parametrize(
    ("faces", "foes"), [([9], 0), ([10, 3, 4, 2, 3, 4], 2)], ids=["dead", "not-alone"]
)
def test_a_complication_changes_who_is_met(scene, faces, foes):
    ada = scene.join("Ada")
    set_out(scene)
    do(scene, "journey.watch", 1, 1, 10, *faces)
    assert len(scene.state.foes) == foes
    assert "a trap" in scene.heard("gm")
    assert "a trap" not in scene.heard(ada)


def test_midnight_does_not_end_a_forced_march(scene):
    hero(scene)
    set_out(scene)
    for _ in range(5):
        do(scene, "journey.travel", 6, light="bright")
    assert (scene.state.campaign.journey.miles, sheet(scene).fatigue) == (30, 2)


def test_a_lookout_needs_a_third_watch_to_sleep(scene):
    for name in ("Mara", "Bo"):
        hero(scene, name, gear=["rations"], fatigue=1)
    set_out(scene)
    do(scene, "journey.camp", 6, lookout="mara")
    do(scene, "journey.camp", 6)
    assert (sheet(scene).fatigue, sheet(scene, "bo").fatigue) == (1, 0)
    do(scene, "journey.camp", 6, lookout="bo")
    assert sheet(scene).fatigue == 0


def test_a_botched_hunt_takes_the_hunters_next_watch_too(scene):
    hero(scene)
    set_out(scene)
    scene.act("journey.gather", character="mara")
    scene.roll("15")
    say(scene, "watch", 2)
    for _ in range(2):
        assert "Mara" in str(scene.refused("journey.travel"))
        do(scene, "journey.watch", 6)
    do(scene, "journey.travel", 6)
    assert scene.state.campaign.journey.miles == 6


def test_a_threat_that_skill_cannot_pass_costs_a_resource(scene):
    hero(scene, gear=["torch"])
    set_out(scene)
    do(scene, "journey.watch", 5, 1)
    say(scene, "test")
    say(scene, "2")
    scene.roll("11")
    say(scene, "item")
    assert sheet(scene).items["torch"].uses == 2
