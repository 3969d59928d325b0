"""A quick roll's odds take shortcuts. Reading every branch in full must give the same."""

import pytest

from oddtable.analysis.asking import one_roll
from oddtable.dice.odds import odds
from oddtable.engine.quick import as_fields

ROLLS = [
    "haunted-matter test dice=4",
    "haunted-matter test dice=3 statuses=uncertain,hallucinating",
    "haunted-matter test dice=2 madness=1 penalty=1",
    "haunted-matter attack dice=3 enemy=strong enemy_armor=1",
    "haunted-matter attack dice=3 weapon=bow",
    "haunted-matter group pools=1,2",
    "action-points attack score=5 weapon=d2 target_score=4 hp=1 str=9",
    "action-points attack score=0 weapon=d2 advantage=1 target_score=18 hp=9 str=9",
    "brighter-worlds attack weapons=d4,d6 grit=2 str=d6 position=enhanced",
    "brighter-worlds attack weapons=d4,2d3 grit=2 str=d6",
    "guard-and-control attack weapons=d4,2d3 guard=2 str=3",
]


@pytest.mark.parametrize("words", ROLLS)
def test_a_shortcut_changes_no_chance(words):
    ready = one_roll(words.split())
    assert dict(ready.odds()) == dict(as_fields(odds(ready.cast.read, memoise=False), ready.fields))
