"""Drawing and sending only what changed must change nothing that anyone is shown."""

import json

import msgspec
import pytest
from django.test import RequestFactory
from jinja2 import DictLoader, Environment
from markupsafe import Markup
from msgspec import Struct

from oddtable.games import GAME_IDS, game_named
from oddtable.table import door
from oddtable.table.sitting import state_of
from oddtable.table.snapshot import Snapshot
from oddtable.web.pages.fragments import Fragments, drawing_from, watched
from oddtable.web.pages.jinja import environment
from tests import api
from tests.games.random_play import RandomPlay


class You(Struct):
    gm: bool
    name: str


class State(Struct):
    day: int
    secret: str


class View(Struct):
    you: You
    state: State
    game: str = "any"


MACROS = """
{% macro day(world) %}{{ note("day") }}{{ world.day }}{% endmacro %}
{% macro card(view, label) %}{{ note("card") }}{{ label }} {{ day(view.state) }}
{%- if view.state.day > 2 %} {{ view.state.secret }}{% endif %}{% endmacro %}
"""


@pytest.fixture
def draw():
    """Gives a card's HTML, and the macros that had to run for it."""
    page = '{% from "macros" import card %}{{ card(view, label) }}'
    env = environment(loader=DictLoader({"macros": MACROS, "page": page}), autoescape=True)
    fragments, ran, kept = Fragments(), [], []
    env.globals["note"] = lambda name: ran.append(name) or ""

    def draw(name="Ada", day=1, secret="", label="Day"):
        ran.clear()
        with drawing_from(fragments) as used:
            view = watched(View(You(False, name), State(day, secret)))
            html = env.get_template("page").render(view=view, label=label)
        kept[:] = used
        return html, " ".join(ran)

    return draw


def test_a_macro_runs_again_only_for_what_it_reads(draw):
    assert draw() == ("Day 1", "card day")
    assert draw(name="Bo", secret="unread") == ("Day 1", "")
    assert draw(label="Night") == ("Night 1", "card")
    assert draw(label="Night", day=2) == ("Night 2", "card day")
    assert draw(day=3, secret="a") == ("Day 3 a", "card day")
    assert draw(day=3, secret="b") == ("Day 3 b", "card")


def test_a_fragment_that_nobody_is_shown_is_forgotten(draw):
    assert [draw(day=day)[1] for day in (1, 2, 1)] == ["card day"] * 3


def test_text_is_never_given_the_fragment_of_the_same_markup(draw):
    assert draw(label=Markup("<b>"))[0] == "<b> 1"
    assert draw(label="<b>")[0] == "&lt;b&gt; 1"


@pytest.mark.parametrize(
    "value",
    ["plain", "<b>", "a & b", "'", '"', "<!--#1-->", Markup("<b>"), 7, 0.5, True, None, ["<"]],
)
def test_text_is_escaped_as_jinja_itself_would(value):
    source = "{{ value }} {{ value ~ '>' }} {{ value if value }} {{ value if not value }}"
    ours, stock = environment(autoescape=True), Environment(autoescape=True)
    assert ours.from_string(source).render(value=value) == stock.from_string(source).render(
        value=value
    )


def test_json_cannot_leave_its_attribute():
    args = {"name": 'O\'Neil </button> & "Żółć"'}
    html = environment(autoescape=True).from_string("{{ args|tojson }}").render(args=args)
    assert json.loads(html) == args and not set("<>&'") & set(html)


@pytest.mark.parametrize("handed_over", [True, False])
@pytest.mark.parametrize("game", GAME_IDS)
def test_streamed_panels_are_those_that_each_seat_would_get_alone(store, keys, game, handed_over):
    from oddtable.web import rows, streams
    from oddtable.web.gallery import Gallery, Glance
    from oddtable.web.hub import Saved
    from oddtable.web.pages import screen, stream

    play, id = RandomPlay(game, 5 + handed_over), store.create_table(game, "A").id
    gallery, seq, following = Gallery(id), 0, {}
    request = RequestFactory().get("/", headers={"Cookie": f"seat-{id}=key"})

    def shown(glance, seat, opening):
        feed, page = following.get(seat) or following.setdefault(seat, (opening(), api.Page()))
        if text := feed._news(glance, seat).text:
            page.show(json.loads(text.partition("data: ")[2]))
        return page.panels

    for _ in range(10):
        play.step(), play.step()
        snapshot = Snapshot(game, play.table.state)
        done, seq = door.Done(play.table, play.log.entries[seq:], snapshot), play.table.seq
        store._save(id, done)
        glance = Glance(gallery, Saved(done, rows.seats(id)) if handed_over else None)
        for seat in play.table.seats:
            assert shown(glance, seat, lambda: streams.SeatStream(request, id)) == stream.panels(
                id, seat
            )
        assert shown(glance, "tv", lambda: streams.ScreenStream(request, id, "")) == screen.panels(
            id
        )
        # The next action starts from what the views were built from.
        assert msgspec.json.encode(snapshot.shared) == msgspec.json.encode(state_of(play.table))


def test_a_stream_carries_only_the_panes_in_sight_and_what_changed_in_them(table):
    table.gm.act(game_named("haunted-matter").demo)
    mara = table.gm.view()["state"]["characters"][0]
    with table.gm.panels("?panes=table,attic") as stream:
        first = next(stream)
        table.gm.act("adjust", creature=mara["id"], number="hp", by=-1)
        second = next(stream)
    assert first["data"].keys() == {"heading", "pause", "dock", "table"}
    assert f"<b>{mara['hp'] - 1}</b>/{mara['max_hp']} HP" in second["data"]["table"]
    assert "House rules" in second["data"]["table"] and "House rules" not in second["sent"]
    assert len(second["sent"]) < len(first["sent"]) / 3
