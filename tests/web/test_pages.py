"""The pages, without a browser: who gets which, and that every template renders."""

import re
from collections import Counter

import pytest
from django.test import Client

from oddtable.engine.audience import GM
from oddtable.games import GAME_IDS, game_named
from oddtable.table import door
from oddtable.table.stories import Stories
from oddtable.table.views import table_view
from tests import api
from tests.games.random_play import RandomPlay
from tests.server import HOST_KEY

AT_A_TABLE = ("", "search", "history", "seats", "rules", "cited")


def post(http, path, **more):
    http.cookies["csrftoken"] = token = "t" * 32
    return http.post(path, headers={"X-CSRFToken": token}, **more)


def test_only_the_host_lists_creates_and_runs_tables(http):
    table = api.new_table(http, "The Hidden Vault")
    assert "Hidden Vault" not in http.get("/").text
    assert http.get("/host/wrong").status_code == 403
    assert post(http, "/tables", data={"game": "haunted-matter"}).status_code == 403
    assert post(http, f"/t/{table.id}/run").status_code == 403

    http.get(f"/host/{HOST_KEY}")
    assert "Hidden Vault" in http.get("/").text
    assert http.post("/tables", data={"game": "haunted-matter"}).status_code == 403  # no token
    too_long = post(http, "/tables", data={"game": "haunted-matter", "name": "x" * 121})
    assert (too_long.status_code, "120 characters" in too_long.text) == (400, True)
    opened = post(http, f"/t/{table.id}/run")
    assert 'class="table gm"' in http.get(opened.headers["Location"]).text


def test_a_stranger_gets_nothing_of_a_table(http, table):
    elsewhere = api.new_table(http).gm_key
    for key in ("", "wrong", table.join_key, elsewhere):
        http.cookies[f"seat-{table.id}"] = key
        answers = [http.get(f"/t/{table.id}/{path}") for path in AT_A_TABLE]
        for path in ("act", "form/note.add", "correct/1", "rehearse", "seats"):
            answers.append(post(http, f"/t/{table.id}/{path}", json={}))
        for answer in answers:
            assert answer.status_code == 403, answer.url
            assert "Drowned Bell" not in answer.text
    assert http.get(f"/t/{table.id}/join/wrong").status_code == 403
    assert http.get("/t/nowhere/").status_code == 404


def test_a_player_gets_none_of_the_gms_dialogs(http, table):
    http.cookies[f"seat-{table.id}"] = table.join("Ada").key
    assert http.get(f"/t/{table.id}/history").status_code == 200
    for path in ("seats", "correct/1", "form/foe.write"):
        assert post(http, f"/t/{table.id}/{path}", json={}).status_code == 403, path


def test_a_rehearsed_character_is_checked_and_not_kept(http, table):
    http.cookies[f"seat-{table.id}"] = table.gm_key
    wren = {
        "name": "Wren",
        "race": "elf",
        "threes": ["will", "stealth"],
        "twos": ["melee", "aim", "mind", "medicine", "survival"],
        "powers": ["brutal"],
        "training": ["bows", "thrown"],
    }
    path = f"/t/{table.id}/rehearse"
    assert post(http, path, json=wren).status_code == 204
    assert post(http, path, json=wren | {"twos": ["aim"]}).json()["rule"] == "creation.traits"
    assert table.gm.view()["seq"] == 0


@pytest.mark.parametrize("game", GAME_IDS)
def test_the_form_of_every_open_action_renders(store, keys, game):
    table = store.create_table(game, "Forms")
    player, player_key = store.join(table.id, "Ada")
    browsers = {GM: Client(), player: Client()}
    for seat, key in ((GM, table.gm_key), (player, player_key)):
        browsers[seat].cookies[keys.seat_cookie_name(table.id)] = key

    def open_every_form():
        for seat, browser in browsers.items():
            listed = browser.get(f"/t/{table.id}/search").text
            names = re.findall(r'data-dialog="form/([^"]+)"', listed)
            assert "note.add" in names
            for name in names:
                form = browser.post(f"/t/{table.id}/form/{name}", {}, "application/json")
                assert f'data-action="{name}"' in form.text, (seat, name)

    open_every_form()
    store.act(table.id, GM, game_named(game).demo, {})
    sheets = door.form(store.load(table.id), player, "sheet.claim", {})[1][0].options
    store.act(table.id, player, "sheet.claim", {"sheet": sheets[0].id})
    open_every_form()


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAME_IDS)
def test_the_panels_render_throughout_random_play(store, game, seed):
    from oddtable.web.pages.stream import render_panels

    play, cards = RandomPlay(game, seed), 0
    for seat in play.seats[:2] * 60:
        play.step()
        if seat in play.table.seats:
            view, stories = table_view(play.table, seat), Stories(play.log.entries[-20:])
            page = "".join(render_panels(play.table, view, stories).values())
            assert "<b>Ż" not in page
            ids = Counter(re.findall(r' id="([^"]+)"', page))
            assert [id for id in ids if ids[id] > 1] == []
            cards += "data-question" in page
    assert cards


def test_a_phone_keeps_the_sentences_about_its_own_characters(store):
    from oddtable.table.stories import Story
    from oddtable.table.views import EntryView, LineView
    from oddtable.web.pages.jinja import gist

    said = ["Tok attacks.", "He misses.", "Mara is hit.", *(f"Rat {n} bites." for n in range(6))]
    lines = [LineView(text, (), False, False) for text in said]
    story = Story(1, [EntryView(1, "", 1, "GM", "attack", lines, [], [], False)], *[False] * 3)
    kept = {line.text for line in gist(story, ["Mara"])}
    assert kept == {*said[:3], *said[-3:]}
