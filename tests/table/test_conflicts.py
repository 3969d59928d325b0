"""An edit says what its form showed, and overwrites nothing else."""

import pytest

from oddtable.engine.conflicts import Conflict
from oddtable.errors import BadInput
from oddtable.table import door


def edit(scene, action, seen, **args):
    scene.table = door.act(scene.table, scene.log, "gm", action, args, seen=seen).table


def clashes(*args, **named):
    with pytest.raises(Conflict) as raised:
        edit(*args, **named)
    return [(each.label, each.theirs, each.yours) for each in raised.value.clashes]


@pytest.fixture
def clock(table):
    """Made with four segments, and since then changed by someone else."""
    table.act("clock.add", name="Doom", segments=4)
    (id,) = table.state.clocks
    table.act("clock.edit", clock=id, segments=6, pace="dice")
    return id


def test_other_fields_and_the_same_value_are_no_conflict(table, clock):
    seen = {"name": "Doom", "segments": 4, "pace": "steps"}
    edit(table, "clock.edit", seen, clock=clock, name="Dawn", segments=4, pace="dice")
    saved = table.state.clocks[clock]
    assert (saved.name, saved.segments, saved.pace) == ("Dawn", 6, "dice")


def test_both_values_are_named_until_the_sender_has_seen_the_new_one(table, clock):
    mine = {"clock": clock, "segments": 8, "pace": "slow-dice"}
    assert clashes(table, "clock.edit", {"segments": 4, "pace": "steps"}, **mine) == [
        ("Segments", "6", "8"),
        ("It advances by", "Dice", "Slow dice"),
    ]
    edit(table, "clock.edit", {"segments": 6, "pace": "dice"}, **mine)
    assert table.state.clocks[clock].segments == 8


def test_a_record_that_is_gone_is_not_mistaken_for_another(table, clock):
    with pytest.raises(BadInput, match="no choice for 'clock'"):
        edit(table, "clock.edit", {"segments": 4}, clock="gone", segments=8)


def test_the_journal_is_guarded_too(table):
    table.act("session.end")
    table.act("session.journal", session="1", summary="We won")
    found = clashes(table, "session.journal", {"summary": ""}, session="1", summary="We ran")
    assert found == [("What happened", "We won", "We ran")]
    table.act("session.journal", session="1")
    assert table.state.session.journal[0].text == "We won"
