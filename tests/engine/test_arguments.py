from contextlib import suppress
from functools import cache

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from oddtable.dice.sources import RandomDice
from oddtable.errors import Refusal
from oddtable.games import GAME_IDS, game_named
from oddtable.table import door
from oddtable.table.anywhere import ANYWHERE
from oddtable.table.formats import dump
from oddtable.table.requests import REQUESTS
from tests.games.random_play import RandomPlay

GAME = "haunted-matter"
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=9),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


@cache
def busy_table(game=GAME):
    """A demo with a finished roll and an open one, and fitting arguments for every action."""
    scene = RandomPlay(game, seed=1)
    rolled = scene.act("dice.roll", notation="d6")
    while not scene.questions():
        scene.step()
    known = {"question": scene.question().id, "action": rolled, "values": {}}
    requests = []
    for action in [*game_named(game).actions, *ANYWHERE, *REQUESTS]:
        with suppress(Refusal):
            fields = door.form(scene.table, "gm", action.name, {})[1]
            fitting = {
                each.name: known.get(each.name, each.value or "d6")
                for each in fields
                if each.required
            }
            requests += [(action.name, fitting, each.name) for each in fields]
    return scene, requests


@pytest.mark.parametrize(
    ("name", "args", "message"),
    [
        ("note.ad", {}, "Did you mean 'note.add'"),
        ("note.add", {"txt": "Hello"}, "Did you mean 'text'"),
        ("note.add", {}, "Note is missing"),
        ("note.add", {"text": "Hello", "secret": 1}, "Secret must be true or false"),
        ("roll.call", {"trait": "mele"}, "Did you mean 'melee'"),
        ("roll.call", {"trait": "melee", "dice": 10}, "from -9 to 9"),
    ],
)
def test_a_bad_argument_is_named(name, args, message):
    assert message in str(busy_table()[0].refused(name, **args))


@pytest.mark.parametrize("game", GAME_IDS)
@settings(max_examples=4, derandomize=True, deadline=None, database=None)
@given(value=JSON)
@example(value="\ud800")
@example(value={"\ud800": "\ud800"})
@example(value=[10**30])
def test_any_json_in_any_argument_is_taken_or_refused(game, value):
    scene, requests = busy_table(game)
    assert len(requests) > 150
    for name, fitting, argument in requests:
        try:
            args = fitting | {argument: value}
            done = door.act(scene.table, scene.log, "gm", name, args, dice=RandomDice(1))
        except Refusal as refusal:
            assert str(refusal).encode()
        else:
            assert all(dump(record) for record in (done.table, *done.entries))
