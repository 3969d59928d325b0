"""Anyone may pause, and nothing says who did."""

import pytest

from oddtable.errors import NotNow
from oddtable.games.haunted_matter.world import Lasting
from oddtable.table.formats import dump
from tests.games.haunted_matter.setting import hero
from tests.scene import Scene


def test_timers_stand_still():
    scene = Scene("haunted-matter")
    hero(scene, lasting=[Lasting("roll.luck", "Light", "real-time", 3600)])
    scene.let_pass(10)
    scene.at += 5 * 60
    scene.act("table.pause")
    scene.let_pass(90)
    scene.at += 7 * 60
    scene.act("table.resume")
    scene.let_pass(1)
    assert [tag.note for tag in scene.view().state.characters[0].conditions] == ["44 min"]


def test_a_half_finished_roll_is_as_it_was(table):
    table.act("roll", seat=table.ada, character="mara", trait="athletics")
    before = dump(table.table.pending), table.questions(table.ada)
    paused = table.act("table.pause", seat=table.bo)
    assert table.view(table.cy).pause == paused
    table.act("table.resume", seat=table.cy)
    assert table.view(table.cy).pause == 0
    assert before[1]
    assert (dump(table.table.pending), table.questions(table.ada)) == before


def test_a_late_resume_ends_no_later_pause(table):
    first = table.act("table.pause")
    table.act("table.pause", seat=table.ada)
    table.act("table.resume", pause=first)
    second = table.act("table.pause", seat=table.bo)
    with pytest.raises(NotNow, match="paused again"):
        table.act("table.resume", pause=first)
    assert table.view().pause == second
