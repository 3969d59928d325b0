"""What must hold at any table, whatever is played at it."""

from fractions import Fraction
from importlib import import_module

from oddtable.engine.parameters import labelled_fields
from oddtable.errors import Refusal
from oddtable.games import game_named
from oddtable.table.formats import dump, load, plain
from oddtable.table.records import Entry, Table
from tests.scene import parts_of


def suite(game):
    return import_module(f"tests.games.{game.replace('-', '_')}.suite")


def check_labelled_ranges(value):
    for part in () if isinstance(value, dict | list | tuple) else labelled_fields(type(value)):
        if part.kind == "number":
            assert part.label.low <= getattr(value, part.name) <= part.label.high, part.name
    for each in parts_of(value):
        check_labelled_ranges(each)


def checked_step(play):
    """Make one request, then save the table and go on from the save. False if it was refused."""
    before, state = dump(play.table), play.table.state
    if isinstance(play.step(), Refusal):
        assert dump(play.table) == before
        return False
    if play.table.state != state:
        check_labelled_ranges(changed := play.state)
        suite(play.table.game).check_ranges(changed)
    saved = dump(play.table)
    loaded = load(saved, Table)
    assert dump(loaded) == saved
    # Equal tables look the same. They may differ where a tuple has come back as a list.
    seen = None if loaded == play.table else plain(play.view())
    play.table = loaded
    assert seen is None or plain(play.view()) == seen
    for question in play.questions():
        assert all(sum(Fraction(row.p) for row in chart.rows) == 1 for chart in question.odds)
    return True


def check_log(play):
    entries = play.log.entries
    assert [entry.seq for entry in entries] == list(range(1, play.table.seq + 1))
    assert all(dump(load(dump(entry), Entry)) == dump(entry) for entry in entries)
    cited = {rule for entry in entries for line in entry.lines for rule in line.rules}
    assert not cited - game_named(play.table.game).rules.keys()
