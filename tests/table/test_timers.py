"""Real time runs only while people play."""

import pytest

from oddtable.engine.questions import Ask
from oddtable.games.haunted_matter.moments import EXPIRED, effect
from oddtable.games.haunted_matter.world import Lasting
from tests.games.haunted_matter.setting import hero
from tests.games.haunted_matter.skirmish import one, skirmish, strike
from tests.scene import Scene

FUSE = effect("roll.luck/fuse")


@FUSE.on(EXPIRED)
def _ask(expiry):
    expiry.play.ask(Ask("fuse", None, "The fuse burns down"))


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


def test_the_answer_names_the_action_although_a_timer_rings_with_it(lit):
    lit.let_pass(59)
    lit.at += 60
    number = lit.act("note.add", text="Is it getting dark?")
    assert [each.name for each in lit.log.since(number)] == ["note.add", "timers.ring"]


def test_ringing_leaves_the_offers_on_the_latest_result_open(lit):
    hero(lit, "Bram", powers=["supportive"])
    hero(lit, "Ilse", lasting=[Lasting("roll.luck", "Light", "real-time", 60)])
    skirmish(lit)
    strike(lit, "3 2 2")
    lit.let_pass(1)
    assert one(lit, "ilse").lasting == []
    lit.take("Bram makes it a partial success (1 fatigue)")
    assert (one(lit, "wolf").hp, one(lit, "ilse").lasting) == (18, [])


def test_one_that_asks_is_put_once_and_snoozes_if_cancelled(lit):
    hero(lit, "Bram", lasting=[Lasting(FUSE.id, "Fuse", "real-time", 60)])
    lit.let_pass(10)
    lit.act("note.add", text="Run!")
    (asked,) = lit.questions()
    lit.act("question.cancel", question=asked.id)
    lit.let_pass(4)
    assert lit.questions() == []
    lit.let_pass(1)
    lit.answer("fuse")
    assert one(lit, "bram").lasting == []


def test_what_is_counted_in_turns_ends_with_the_fight(lit):
    brief = [Lasting("roll.luck", "Haste", until, 9) for until in ("turns", "turn-start")]
    skirmish(lit, hero_has={"lasting": brief}, lasting=brief, hidden=True)
    lit.act("scene.end")
    assert one(lit).lasting == one(lit, "wolf").lasting == []
