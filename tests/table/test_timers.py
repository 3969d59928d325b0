"""Real time runs only while people play."""

import pytest

from oddtable.games.haunted_matter.world import Lasting
from tests.games.haunted_matter.setting import hero
from tests.scene import Scene


@pytest.fixture
def lit():
    scene = Scene("haunted-matter")
    hero(scene, lasting=[Lasting("roll.luck", "Light", "real-time", 3600)])
    return scene


def tags(scene):
    return [(tag.name, tag.note) for tag in scene.view().state.characters[0].conditions]


def test_a_timer_runs_down_and_rings(lit):
    lit.let_pass(59)
    assert tags(lit) == [("Light", "1 min")]
    lit.let_pass(1)
    assert tags(lit) == []
    assert "Mara: Light ends." in lit.heard("gm")


def test_a_week_between_evenings_costs_it_nothing(lit):
    lit.let_pass(10)
    lit.at += 7 * 24 * 3600
    lit.let_pass(5)
    assert tags(lit) == [("Light", "45 min")]


def test_the_gm_can_wind_it_on_or_end_it(lit):
    lit.act("timers.shift", minutes=20)
    assert tags(lit) == [("Light", "40 min")]
    lit.act("lasting.end")
    assert tags(lit) == []
