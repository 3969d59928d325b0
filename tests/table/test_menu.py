import os
from contextlib import suppress
from copy import copy
from random import Random

import pytest

from oddtable.errors import BadInput, NotYours, Refusal
from oddtable.games import GAME_IDS
from oddtable.table import menu
from oddtable.table.formats import dump, load, plain
from oddtable.table.records import Table
from tests.games.invariants import suite
from tests.games.random_play import RandomPlay

SEEDS = range(int(os.environ.get("RANDOM_PLAY_SEEDS", "1")))
STEPS = 150 if "RANDOM_PLAY_SEEDS" in os.environ else 20


def options(view, name):
    return [
        each.id for argument in view.arguments if argument.name == name for each in argument.options
    ]


@pytest.fixture(scope="module")
def play():
    return RandomPlay("haunted-matter", 0)


def test_a_player_is_offered_their_own_character_and_none_of_the_gms_actions(play):
    ada = play.seats[1]
    hers = {each.name: each for each in menu.actions_view(play.table, ada)}
    gms = {each.name for each in menu.actions_view(play.table, "gm")}
    assert {"roll", "note.add", "question.answer"} <= hers.keys() & gms
    assert {"foe.add", "log.undo"} <= gms - hers.keys()
    assert "seat.join" not in gms
    assert options(hers["roll"], "character") == play.view(ada).you.sheets
    with pytest.raises(NotYours):
        menu.action_view(play.table, ada, "foe.add", {})


def test_later_options_follow_earlier_choices(play):
    offered = []
    for character in play.state.characters.values():
        view = menu.action_view(play.table, "gm", "attack", {"character": character.id})
        assert view.arguments[0].value == character.id
        offered.append({*options(view, "weapon")} - {"unarmed"})
        assert offered[-1] <= character.items.keys()
    assert all(offered[:2])


def test_a_choice_that_is_not_open_is_refused(play):
    ada, bo = play.seats[1:]
    [his] = play.view(bo).you.sheets
    with pytest.raises(BadInput, match="no choice for 'character'"):
        menu.action_view(play.table, ada, "attack", {"character": his})
    with pytest.raises(BadInput, match="Did you mean 'weapon'"):
        menu.action_view(play.table, ada, "attack", {"wepon": "unarmed"})


@pytest.mark.parametrize("game", GAME_IDS)
@pytest.mark.parametrize("seed", SEEDS)
def test_changing_a_secret_changes_nothing_in_a_players_list(game, seed):
    play = RandomPlay(game, seed)
    for step in range(1, STEPS + 1):
        with suppress(Refusal):
            play.request(*play.choose())
        if step % 10:
            continue
        twin = copy(play)
        twin.table = load(dump(play.table), Table)
        with twin.arranging() as state:
            suite(game).change_secrets(state, Random(seed))
        for seat in play.table.seats:
            ours, theirs = (plain(menu.actions_view(each.table, seat)) for each in (play, twin))
            if seat == "gm":
                assert suite(game).MARKER in str(theirs)
            else:
                assert (
                    [e for e in ours if e not in theirs]
                    == [e for e in theirs if e not in ours]
                    == []
                )
