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

from oddtable.engine.audience import GM
from oddtable.games import GAME_IDS, GAME_NAMES, game_named
from oddtable.table import door
from oddtable.web.recent import Recent


def test_a_story_is_read_afresh_after_the_database_is_put_back(either_store):
    from oddtable.web.gallery import Gallery, Glance
    from oddtable.web.models import StoredEntry, StoredTable

    id = either_store.create_table("action-points", "A").id
    gallery, copy = Gallery(id), StoredTable.find(id)

    def told(*notes):
        for text in notes:
            either_store.act(id, GM, "note.add", {"text": text})
        return [e.entries[0].lines[0].text for e in Glance(gallery).stories.told_to(GM)][::-1]

    assert (told("a"), told("b", "c"), told()) == (["a"], ["a", "b", "c"], ["a", "b", "c"])
    StoredEntry.objects.filter(table_id=id).delete()
    copy.save()
    assert told("w", "x", "y", "z") == ["w", "x", "y", "z"]


def test_streams_share_a_glance_but_not_a_failure(store):
    from oddtable.web.gallery import Gallery

    id = store.create_table("action-points", "A").id

    async def look_together():
        gallery = Gallery.of(id)
        readers = (lambda glance: glance, lambda glance: 1 / 0, lambda glance: glance)
        leaving = asyncio.create_task(gallery.look(readers[0]))
        looks = asyncio.gather(*map(gallery.look, readers), return_exceptions=True)
        await asyncio.sleep(0)
        leaving.cancel()
        return *await looks, await gallery.look(readers[0])

    # On a thread, since an open Playwright leaves an event loop on this one.
    with ThreadPoolExecutor(1) as thread:
        first, failed, third, later = thread.submit(asyncio.run, look_together()).result()
    assert first is third and first is not later and first.seats == later.seats
    assert isinstance(failed, ZeroDivisionError)


def test_a_stream_is_never_taken_back_to_an_action_that_it_has_passed(store):
    from oddtable.web import rows
    from oddtable.web.gallery import Gallery, _Look
    from oddtable.web.hub import Saved

    id = store.create_table("action-points", "A").id
    late = door.act(store.load(id), store.log_of(id), GM, "note.add", {"text": "a"})
    store._save(id, late)
    store.act(id, GM, "note.add", {"text": "b"})
    gallery = Gallery(id)

    def stories(glance):
        return len(list(glance.stories.told_to(GM)))

    handed = (None, Saved(late, rows.seats(id)))
    assert [gallery._read([_Look(stories, each, None)]) for each in handed] == [[2], [2]]


def test_an_action_starts_from_what_is_stored_whoever_wrote_it(either_store):
    from oddtable.web.models import StoredTable

    id = either_store.create_table("action-points", "Here").id
    either_store.act(id, GM, "note.add", {"text": "a"})
    row = StoredTable.find(id)
    row.data = row.data.replace('"Here"', '"Away"')
    row.save()
    either_store.act(id, GM, "note.add", {"text": "b"})
    assert either_store.load(id).name == "Away"


def test_only_the_latest_tables_are_kept_parsed():
    recent = Recent(most_text=10)
    for id, text in (("a", "1234"), ("b", "1234"), ("a", "12345"), ("c", "123")):
        recent.keep(id, text, id)
    asked = (("a", "12345"), ("a", "1234"), ("b", "1234"), ("c", "123"))
    assert [recent.find(*each) for each in asked] == ["a", None, None, "c"]


SWEEPING = """
import sys, weakref
from oddtable.web.garbage import Sweeper
class Knot: pass
sweeper, knot = Sweeper(), Knot()
knot.itself, left = knot, weakref.ref(knot)
del knot
grown = [str(each) for each in range(int(sys.argv[1]))]
for requests in (1, 2, 2):
    sweeper.look(requests)
    print(left() is not None)
"""


@pytest.mark.parametrize(
    ("growth", "left"),
    [(1000, "True True True"), (100_000, "True True False"), (600_000, "False False False")],
)
def test_garbage_waits_for_a_lull_unless_there_may_be_much_of_it(growth, left):
    said = subprocess.check_output([sys.executable, "-c", SWEEPING, str(growth)], text=True)
    assert said.split() == left.split()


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
