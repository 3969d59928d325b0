"""Semi-public clocks and clocks that advance by dice, in every game."""

import pytest

from oddtable.games import GAME_IDS
from tests.scene import Scene


@pytest.mark.parametrize("game", GAME_IDS)
def test_nothing_that_a_player_gets_depends_on_a_semi_public_clock_s_size(game):
    def as_a_player_sees_it(segments):
        scene = Scene(game)
        ada = scene.join("Ada")
        scene.act("clock.add", name="The tide", segments=segments, semi_public=True, pace="dice")
        (clock,) = scene.state.clocks
        scene.will_roll(1, 3, *[4] * (segments - 2))
        scene.act("clock.advance", clock=clock)
        scene.act("clock.edit", clock=clock, segments=segments + 1)
        return scene.view(ada).board.clocks, scene.heard(ada)

    (shown,), heard = as_a_player_sees_it(5)
    assert (shown.filled, shown.segments) == (2, 0)
    assert ([shown], heard) == as_a_player_sees_it(9)


def test_a_slow_clock_counts_ones_and_twos_on_its_empty_segments():
    scene = Scene(GAME_IDS[0])
    scene.act("clock.add", name="The tide", pace="slow-dice")
    (clock,) = scene.state.clocks
    scene.act("clock.tick", clock=clock)
    scene.will_roll(1, 2, 3)
    scene.act("clock.advance", clock=clock)
    assert scene.view().board.clocks[0].cue == "Roll 1d6"
    scene.act("clock.tick", clock=clock)
    assert "is full" in str(scene.refused("clock.advance", clock=clock))
