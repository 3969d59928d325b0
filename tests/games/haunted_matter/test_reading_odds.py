"""Each quicker way to a roll's odds agrees with reading every branch of its dice in full."""

import pytest
from msgspec.structs import replace

from oddtable.dice.odds import odds
from oddtable.games.haunted_matter.result import Roll

ROLLS = [
    Roll(1),
    Roll(5),
    Roll(2, madness=2, no_full_success=True),
    Roll(4, fours_fail=True, sure_success=True),
    Roll(4, threes_pass=True, all_or_nothing=True),
    Roll(3, every_die_succeeds=True, verdict="partial"),
    Roll(3, penalty=1, ones_cut=True),
    Roll(3, splinter=True),
]


@pytest.mark.parametrize("roll", ROLLS)
def test_a_quicker_reading_changes_no_chance(roll):
    results = odds(roll.read, memoise=False)
    bare = results.map(lambda each: replace(each.bare(), main=each.main * roll.splinter))
    assert dict(roll.bare_results()) == dict(bare)
    assert dict(roll.outcomes()) == dict(results.map(lambda each: each.outcome))
    assert dict(odds(roll.glance)) == dict(results.map(lambda each: (each.outcome, each.highest)))
