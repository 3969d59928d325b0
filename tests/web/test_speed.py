"""What keeps a table quick must change nothing that anyone is shown."""

import asyncio
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urljoin

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from jinja2 import DictLoader
from markupsafe import Markup
from msgspec import Struct

from oddtable.engine.audience import GM
from oddtable.games import GAME_IDS, GAME_NAMES, game_named
from oddtable.table import door
from oddtable.web.pages.fragments import Fragments, drawing_from, watched
from oddtable.web.pages.jinja import environment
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


@pytest.mark.parametrize("game", GAME_IDS)
def test_shared_panels_are_those_that_each_seat_would_get_alone(store, game):
    from oddtable.web.gallery import Gallery, Glance
    from oddtable.web.pages import screen, stream

    play, id, kept = RandomPlay(game, 5), store.create_table(game, "A").id, {}
    gallery, saved = Gallery(id), 0
    for _ in range(12):
        play.step(), play.step()
        store._save(id, door.Done(play.table, play.log.entries[saved:]))
        glance, saved = Glance(gallery), play.table.seq
        for seat in play.table.seats:
            with drawing_from(gallery.fragments) as used:
                shared = stream.render_panels(glance.table, glance.story, seat)
            kept[seat] = used
            assert shared == stream.panels(id, seat)
        with drawing_from(gallery.fragments) as used:
            shared = screen.panels(id)
        kept["screen"] = used
        assert shared == screen.panels(id)


def test_a_story_is_read_afresh_after_the_database_is_put_back(either_store):
    from oddtable.web.gallery import Gallery, Glance
    from oddtable.web.models import StoredEntry, StoredTable

    id = either_store.create_table("action-points", "A").id
    gallery, copy = Gallery(id), StoredTable.find(id)

    def told(*notes):
        for text in notes:
            either_store.act(id, GM, "note.add", {"text": text})
        return [entry.lines[0].text for entry in Glance(gallery).story]

    assert (told("a"), told("b", "c"), told()) == (["a"], ["a", "b", "c"], ["a", "b", "c"])
    StoredEntry.objects.filter(table_id=id).delete()
    copy.save()
    assert told("w", "x", "y", "z") == ["w", "x", "y", "z"]


def test_streams_share_a_glance_but_not_a_failure(store):
    from oddtable.web.gallery import Gallery

    id = store.create_table("action-points", "A").id

    async def look_together():
        gallery = Gallery.of(id)
        readers = (lambda glance: glance.table, lambda glance: 1 / 0, lambda glance: glance.table)
        leaving = asyncio.create_task(gallery.look(readers[0]))
        looks = asyncio.gather(*map(gallery.look, readers), return_exceptions=True)
        await asyncio.sleep(0)
        leaving.cancel()
        return *await looks, await gallery.look(readers[0])

    # On a thread, since an open Playwright leaves an event loop on this one.
    with ThreadPoolExecutor(1) as thread:
        first, failed, third, later = thread.submit(asyncio.run, look_together()).result()
    assert first is third and first is not later and first == later
    assert isinstance(failed, ZeroDivisionError)


def test_an_action_makes_five_queries(store):
    id = store.create_table("action-points", "A").id
    with CaptureQueriesContext(connection) as queries:
        store.act(id, GM, "note.add", {"text": "A note"}, request_id="1")
    verbs = [query["sql"].split()[0] for query in queries]
    assert verbs == ["BEGIN", "SELECT", "SELECT", "UPDATE", "INSERT", "INSERT", "COMMIT"]


def test_an_action_numbered_past_any_integer_is_just_not_there(either_store):
    id = either_store.create_table("action-points", "A").id
    assert either_store.log_of(id).action(10**30) == []


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_players_first_page_is_under_200_kb(store, keys, game):
    """As it is sent, with every style and script that it brings, in the middle of a fight."""
    table = store.create_table(game, "A")
    seat, key = store.join(table.id, "Ada")
    store.act(table.id, GM, game_named(game).demo, {})
    sheet = next(iter(store.load(table.id).state["characters"]))
    store.act(table.id, seat, "sheet.claim", {"sheet": sheet})
    phone = Client()
    phone.cookies[keys.seat_cookie_name(table.id)] = key
    brings = re.compile(r'(?:href=|src=|from |import |url\()"([\w./-]+\.(?:css|js|svg))"')
    waiting, sizes = [f"/t/{table.id}/"], {}
    while waiting:
        if (path := waiting.pop()) not in sizes:
            response = phone.get(path, headers={"Accept-Encoding": "gzip"})
            assert response.status_code == 200, path
            sizes[path] = len(response.content)
            waiting += [urljoin(path, each) for each in brings.findall(phone.get(path).text)]
    assert {"/static/js/morph.js", f"/static/css/games/{game}.css"} <= sizes.keys()
    assert sum(sizes.values()) < 200_000


def test_the_games_are_listed_by_their_own_names():
    assert {id: game_named(id).name for id in GAME_IDS} == GAME_NAMES


HOME_PAGE = """
import sys
from pathlib import Path
from django.test import Client
from oddtable import cli
from oddtable.web import opening
opening.locate(Path(sys.argv[1]), "")
opening.upgrade()
assert "Haunted Matter" in Client().get("/").text
print(*sys.modules)
"""


def test_the_home_page_loads_no_game(tmp_path):
    loaded = subprocess.check_output([sys.executable, "-c", HOME_PAGE, tmp_path], text=True)
    assert "oddtable.games" in loaded.split() and "oddtable.games." not in loaded
