"""Random play reaches all of the content, under both editions. `RANDOM_PLAY_SEEDS` plays more."""

import os
from typing import get_args

import pytest

from oddtable.engine.parameters import labelled_fields
from oddtable.games.haunted_matter.world import HouseRules
from tests.games.haunted_matter.sweep import runner
from tests.games.haunted_matter.sweep.entries import ENTRIES
from tests.games.haunted_matter.sweep.hints import HINTS, Hint

SEEDS = range(int(os.environ.get("RANDOM_PLAY_SEEDS", "1")))
EDITIONS = next(get_args(e.type) for e in labelled_fields(HouseRules) if e.name == "edition")
SHARDS = 4


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("shard", range(SHARDS))
@pytest.mark.parametrize("edition", EDITIONS)
def test_random_play_reaches_every_power_arcanum_condition_zone_move_and_item(edition, shard, seed):
    entries = ENTRIES[shard::SHARDS]
    reached = runner.sweep(entries, edition, seed)
    missed = ", ".join(str(entry) for entry in entries if entry not in reached)
    assert not missed, f"With seed {seed}, never acted at {runner.MOST_TABLES} tables: {missed}"


def test_an_arcanum_that_is_granted_and_worn_but_never_acts_is_not_reached(monkeypatch):
    monkeypatch.setattr(runner, "MOST_TABLES", 2)
    # It acts only when a fight brings its bearer low, and this one is kept at peace.
    ravens = next(entry for entry in ENTRIES if entry.id == "arcana-armor-of-ravens")
    monkeypatch.setitem(HINTS, ravens.id, Hint(fight=False))
    assert runner.sweep([ravens], "full-rules", 0) == {}


def test_every_hint_is_for_one_entry():
    ids = [entry.id for entry in ENTRIES]
    assert [id for id in HINTS if ids.count(id) != 1] == []
