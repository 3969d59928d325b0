"""Walks every route and every action as each kind of visitor. A new route must be listed here."""

import json
import re
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection
from itertools import product

import pytest
from django.urls import get_resolver

from oddtable.dice.sources import RandomDice
from oddtable.errors import BadInput, NotYours, Refusal
from oddtable.games import GAME_IDS, game_named
from oddtable.table import door
from oddtable.table.door import ANYWHERE, REQUESTS
from tests import api
from tests.scene import Scene

SECRET = "Zzyzx"
TOKEN = "a" * 32
PLAYERS = {"player", "another player"}
OUTSIDERS = {"stranger", "join link", "big screen", "another table's GM"}
EVERYONE = PLAYERS | OUTSIDERS
# Who is let in, besides this table's GM or the host. ID stands for the table's.
WELCOME = {
    "": EVERYONE,
    "healthz": EVERYONE,
    "odds": EVERYONE,
    "rules/<game>": EVERYONE,
    "sheets/<game>": EVERYONE,
    "host/<key>": set(),
    "tables": set(),
    "tables/import": set(),
    "api/openapi.json": EVERYONE,
    "api/tables": set(),
    "api/tables/import": set(),
    "api/tables/ID": PLAYERS,
    "api/tables/ID/seats": {"join link"},
    "api/tables/ID/actions": PLAYERS,
    "api/tables/ID/actions/<action>": PLAYERS,
    "api/tables/ID/log": PLAYERS,
    "api/tables/ID/events": PLAYERS,
    "api/tables/ID/export": set(),
    "api/tables/ID/characters/<character>/export": {"player"},
    "api/tables/ID/characters/import": PLAYERS,
    "t/ID/": PLAYERS,
    "t/ID/act": PLAYERS,
    "t/ID/stream": PLAYERS,
    "t/ID/search": PLAYERS,
    "t/ID/more": PLAYERS,
    "t/ID/form/<name>": PLAYERS,
    "t/ID/rehearse": PLAYERS,
    "t/ID/history": PLAYERS,
    "t/ID/journal": PLAYERS,
    "t/ID/journal.md": PLAYERS,
    "t/ID/journal/<number>": PLAYERS,
    "t/ID/journal/<number>/recap": PLAYERS,
    "t/ID/sheets": PLAYERS,
    "t/ID/rules": PLAYERS,
    "t/ID/reference": PLAYERS,
    "t/ID/cited": PLAYERS,
    "t/ID/files": PLAYERS,
    "t/ID/files/import": PLAYERS,
    "t/ID/files/characters/<id>": {"player"},
    "t/ID/files/table": set(),
    "t/ID/correct/<number>": set(),
    "t/ID/homebrew": set(),
    "t/ID/homebrew/form": set(),
    "t/ID/homebrew/import": set(),
    "t/ID/homebrew/pack": set(),
    "t/ID/paste": set(),
    "t/ID/paste/check": set(),
    "t/ID/seats": set(),
    "t/ID/forecast": set(),
    "t/ID/forecast/fight": set(),
    "t/ID/forecast/stream": set(),
    "t/ID/screen": set(),
    "t/ID/screen/controls": set(),
    "t/ID/screen/<key>/": {"big screen"},
    "t/ID/screen/<key>/stream": {"big screen"},
    "t/ID/run": set(),
    "t/ID/delete": set(),
    "t/ID/bring-back": set(),
    "t/ID/erase": set(),
    "t/ID/join/<key>": PLAYERS | {"join link"},  # who has a seat is sent on to it
    "t/ID/move/<token>": set(),
}


@dataclass
class Visitor:
    """Tries the one key that they have in every place where a key can go."""

    table: api.Table
    key: str

    def ask(self, method, route, body=None, **parts):
        parts = {"key": self.key, "token": self.key, "number": 1, **parts}
        parts |= {"name": "note.add", "action": "note.add", "character": parts.get("id")}
        path = re.sub(r"<(\w+)>", lambda found: str(parts[found[1]]), route)
        headers = api.bearer(self.key) | {
            "Cookie": f"csrftoken={TOKEN}; seat-{self.table.id}={self.key}; host={self.key}",
            "X-CSRFToken": TOKEN,
        }
        path = "/" + path.replace("ID", self.table.id, route.count("ID"))
        with self.table.http.stream(method, path, headers=headers, json=body) as answer:
            text = ""
            for piece in answer.iter_text():
                text += piece
                if path.endswith("/events") or "event: " in text:
                    break
        self.table.http.cookies.clear()
        return 403 if "event: gone" in text else answer.status_code, text


def visitors_of(table):
    launched = table.http.get(
        f"/t/{table.id}/screen", headers={"Cookie": f"seat-{table.id}={table.gm_key}"}
    )
    keys = {
        "stranger": "x" * 24,
        "join link": table.join_key,
        "player": table.join("Ada").key,
        "another player": table.join("Bo").key,
        "big screen": launched.headers["Location"].strip("/").rpartition("/")[2],
        "another table's GM": api.new_table(table.http).gm_key,
    }
    return {who: Visitor(table, key) for who, key in keys.items()}


def every_route():
    from oddtable.web import forecasts, streams

    def under(patterns, start=""):
        for each in patterns:
            route = start + str(each.pattern)
            yield from under(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]

    for route in under(get_resolver().url_patterns):
        if not route.startswith("^"):  # static files, and the API's 404
            route = re.sub(r"<\w+:", "<", re.sub(r"<int:\w+>", "<number>", route))
            yield re.sub(r"<table(_id)?>", "ID", route)
    for pattern in streams.ROUTES | forecasts.ROUTES:
        yield pattern.pattern[1:].replace(r"([\w-]+)", "ID", 1).replace(r"([\w-]+)", "<key>")


def test_each_route_lets_in_only_whom_it_should_and_tells_no_secret(table, store):
    assert set(every_route()) == set(WELCOME)
    visitors = visitors_of(table)
    table.gm.act("foe.add", tier="weak", name=SECRET, hidden=True)
    table.gm.act("note.add", text=SECRET, secret=True)
    api.Seat(table, "", visitors["player"].key).act("character.random")
    before = table.gm.view()
    parts = {"id": before["state"]["characters"][0]["id"], "game": "haunted-matter"}
    assert SECRET in Visitor(table, table.gm_key).ask("GET", "t/ID/history")[1]

    wrong = []
    for route, welcome in WELCOME.items():
        for who, visitor in visitors.items():
            answers = [visitor.ask("GET", route, **parts), visitor.ask("POST", route, {}, **parts)]
            # The page that asks "Move here?" knows nothing until its button is pressed.
            statuses = {status for status, _ in answers[route.endswith("<token>") :]} - {405}
            let_in = not statuses <= {401, 403, 404}
            keys = {table.gm_key, table.join_key} - {visitor.key}
            # The Big screen shows the join link, unless the GM says otherwise.
            secrets = {SECRET, *(keys - {table.join_key} if who == "big screen" else keys)}
            leaks = [each for each in secrets for _, text in answers if each in text]
            if let_in != (who in welcome) or leaks or max(statuses) >= 500:
                wrong.append((route, who, statuses, leaks))
    assert wrong == []
    assert table.gm.view() == before


def test_no_outsider_can_take_any_action(table, server):
    visitors = visitors_of(table)
    before = table.gm.view()
    names = {each.name for game in GAME_IDS for each in game_named(game).actions if each.title}
    names |= {each.name for each in (*ANYWHERE, *REQUESTS)}
    # The standard library's client, since httpx would take longer than the server.
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        for who, name in product(OUTSIDERS, names):
            body = json.dumps({"id": name, "action": name}).encode()
            connection.request("POST", f"{table.path}/actions", body, api.bearer(visitors[who].key))
            answer = connection.getresponse()
            assert (answer.status, b"no seat" in answer.read()) == (403, True), (who, name)
    assert table.gm.view() == before


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_player_takes_no_action_of_the_gms_or_of_the_rules(game):
    scene = Scene(game, RandomDice(0))
    ada = scene.join("Ada")
    for action in (*game_named(game).actions, *ANYWHERE, *REQUESTS):
        if action.who != "anyone":
            with pytest.raises(NotYours):
                door.act(scene.table, scene.log, ada, action.name, {}, insist=True)


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_player_with_no_character_changes_nobody_elses(game):
    """Each action is sent as the sheet's own player would have filled it in."""
    scene = Scene(game, RandomDice(0))
    scene.act(game_named(game).demo)
    ada, bo = scene.join("Ada"), scene.join("Bo")
    sheet = next(iter(scene.state.characters))
    scene.request("gm", "sheet.hand", {"sheet": sheet, "seat": ada})
    before, refusals = scene.table.state["characters"][sheet], []
    for action, fields in door.open_forms(scene.table, ada):
        args = {each.name: each.value for each in fields if each.value is not None}
        try:
            done = door.act(scene.table, scene.log, bo, action.name, args, dice=RandomDice(0))
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            assert done.table.state["characters"][sheet] == before, action.name
            calls = [call for each in done.table.pending.values() for call in each.calls]
            assert all(sheet not in call.args.values() for call in calls), action.name
    assert sum(isinstance(each, BadInput) and sheet in str(each) for each in refusals) > 10
