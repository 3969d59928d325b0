"""The Big screen knows no more than any player, and can do nothing."""

import re
import sqlite3
from contextlib import closing
from random import Random

import pytest

from oddtable.games import GAME_IDS
from oddtable.web.folder import DATABASE_FILE
from tests import api
from tests.games.random_play import RandomPlay
from tests.games.test_every_game import suite


def fetch(seat, path, body=None):
    """As the pages' script does. A body makes it a POST."""
    token = "t" * 32
    cookie = f"seat-{seat.table.id}={seat.key}; csrftoken={token}"
    return seat.table.http.request(
        "GET" if body is None else "POST",
        f"/t/{seat.table.id}/{path}",
        headers={"Cookie": cookie, "X-CSRFToken": token},
        json=body,
    )


def link_of(table):
    return fetch(table.gm, "screen").headers["Location"]


def watch(table, link):
    return api.listen(table.http, f"{link}stream", {})


def test_no_secret_reaches_it_even_in_the_gms_browser(http, table):
    gm, ada, link = table.gm, table.join("Ada"), link_of(table)
    gm.act("demo.fill")
    hidden = next(foe["name"] for foe in gm.view()["state"]["foes"] if foe.get("hidden"))
    with watch(table, link) as stream:
        streamed = str(next(stream))
        gm.act("clock.add", name="The traitor's plan", segments=4, secret=True)
        gm.act("note.add", text="The well is poisoned", secret=True)
        ada.act("note.add", text="I pocket the ring", secret=True)
        gm.act("dice.roll", notation="1d97", secret=True)
        ada.act("dice.roll", notation="1d89", secret=True)
        gm.act("clock.add", name="Dawn", segments=4)
        gm.act("dice.roll", notation="1d83")
        while "d83" not in streamed:
            streamed += str(next(stream))
    page = fetch(gm, link.partition(f"{table.id}/")[2]).text
    gms_page = fetch(gm, "").text
    for secret in (hidden, "traitor", "poisoned", "pocket the ring", "d97:", "d89:"):
        assert secret in gms_page
        assert secret not in page + streamed
    for public in ("Mara", "Cutthroat", "Dawn", "d83:"):
        assert public in page
        assert public in streamed


@pytest.mark.parametrize("game", GAME_IDS)
def test_through_random_play_it_has_no_controls_and_no_secret_changes_it(store, game):
    from oddtable.web.pages.screen import render_panels

    def page():
        return "".join(render_panels(play.table, play.log.entries[-20:], "").values())

    play, rolls = RandomPlay(game, 0), 0
    for _ in range(50):
        play.step()
        shown, kept = page(), play.table.state
        assert not re.search(r"<(button|form|input|a|details)\b|data-act|<b>Ż", shown)
        with play.arranging() as state:
            suite(game).change_secrets(state, Random(0))
        assert page() == shown
        play.table.state = kept
        rolls += 'class="die' in shown
    assert rolls


def test_its_key_opens_nothing_else_and_is_not_stored(server, http, table):
    link = link_of(table)
    screen = api.Seat(table, "", link.split("/")[-2])
    assert "Set-Cookie" not in http.get(link).headers
    note = {"id": "1", "action": "note.add", "args": {"text": "Boo"}}
    answers = [
        screen.send("note.add", note["args"]),
        screen.request("GET", ""),
        screen.request("GET", "/log"),
        screen.request("POST", "/seats", json={"name": "A television"}),
        fetch(screen, "act", note),
        *(fetch(screen, path) for path in ("", "history", "screen", f"join/{screen.key}")),
        fetch(screen, "screen/controls", {"replace": True}),
    ]
    assert {each.status_code for each in answers} == {403}
    assert table.gm.view()["seq"] == 0
    with closing(sqlite3.connect(server.data / DATABASE_FILE)) as database:
        assert screen.key not in "".join(database.iterdump())


def test_only_its_own_key_opens_it_and_only_the_gm_is_given_that(http, table):
    ada, elsewhere = table.join("Ada"), link_of(api.new_table(http)).split("/")[-2]
    for key in ("wrong", ada.key, table.join_key, elsewhere):
        assert http.get(f"/t/{table.id}/screen/{key}/").status_code == 403
        with watch(table, f"/t/{table.id}/screen/{key}/") as stream:
            assert [each["event"] for each in stream] == ["gone"]
    assert fetch(ada, "screen").status_code == 403
    assert fetch(ada, "screen/controls").status_code == 403
    assert fetch(ada, "screen/controls", {"invites": False}).status_code == 403


def test_a_replaced_link_stops_working_at_once(http, table):
    old = link_of(table)
    with watch(table, old) as stream:
        assert next(stream)["event"] == "panels"
        dialog = fetch(table.gm, "screen/controls", {"replace": True}).text
        assert [each["event"] for each in stream] == ["gone"]
    refused, new = http.get(old), link_of(table)
    assert (refused.status_code, "has been replaced" in refused.text) == (403, True)
    assert new in dialog
    assert "Drowned Bell" in http.get(new).text


def test_the_join_code_follows_the_join_link_and_can_be_hidden(table):
    with watch(table, link_of(table)) as stream:
        first = next(stream)["data"]["invitation"]
        fetch(table.gm, "seats", {"replace": ""})
        second = next(stream)["data"]["invitation"]
        assert "<img" in first
        assert second != first
        fetch(table.gm, "screen/controls", {"invites": False})
        assert next(stream)["data"] == {"invitation": ""}
        fetch(table.gm, "screen/controls", {"invites": True})
        assert next(stream)["data"] == {"invitation": second}


def test_an_undone_roll_gives_way_to_the_one_before(http, table):
    link = link_of(table)
    table.gm.act("dice.roll", notation="1d83")
    latest = table.gm.act("dice.roll", notation="1d79")["action"]
    assert re.findall(r"(d\d+):", http.get(link).text)[:1] == ["d79"]
    table.gm.act("log.undo", action=latest)
    assert re.findall(r"(d\d+):", http.get(link).text)[:1] == ["d83"]
