import json

import pytest

from oddtable.errors import NotNow, NotYours
from oddtable.table.formats import VERSION, Unreadable, dump, load
from oddtable.table.records import Table
from oddtable.table.seats import MOST_SEATS


def test_a_removed_player_loses_their_seat_and_the_gm_gets_their_question(table):
    table.act("roll", seat=table.ada, character="mara", trait="will")
    table.request("gm", "seat.remove", {"seat": table.ada})
    assert isinstance(table.refused("note.add", seat=table.ada, text="Hello"), NotYours)
    assert table.question().asked


def test_a_table_fills_up(table):
    for _ in range(MOST_SEATS - 3):
        table.join("Żółć O’Neil 🎲")
    with pytest.raises(NotNow, match="full"):
        table.join("Late")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": VERSION + 1, "novelty": 1}, "newer"),
        ({"game": "chess"}, "no game"),
        ({"version": 0}, "damaged"),
        ({"novelty": 1}, "damaged"),
        ({"seats": {}}, "damaged"),
        ({"state": {"foes": 3}}, "damaged"),
    ],
)
def test_a_newer_or_damaged_table_is_refused(table, change, cause):
    with pytest.raises(Unreadable, match=cause):
        load(json.dumps(json.loads(dump(table.table)) | change), Table)
