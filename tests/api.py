"""A small client of the HTTP API."""

import json
import re
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

import httpx

from tests.server import HOST_KEY

_IDS = count()


def client(server):
    return httpx.Client(base_url=server.url, trust_env=False, timeout=20)


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def refused(response, status):
    """The message of an error that has this status and the promised shape."""
    assert response.status_code == status, response.text
    assert response.headers["Content-Type"] == "application/json"
    return response.json()["error"]


def new_table(http, name="The Drowned Bell", game="haunted-matter"):
    made = ok(http.post("/api/tables", json={"game": game, "name": name}, headers=bearer(HOST_KEY)))
    return Table(http, made["id"], made["gm_key"], made["join_key"])


@dataclass
class Table:
    http: httpx.Client
    id: str
    gm_key: str
    join_key: str

    @property
    def path(self):
        return f"/api/tables/{self.id}"

    @property
    def gm(self):
        return Seat(self, "gm", self.gm_key)

    def ask_to_join(self, name):
        return self.http.post(
            f"{self.path}/seats", json={"name": name}, headers=bearer(self.join_key)
        )

    def join(self, name):
        joined = ok(self.ask_to_join(name))
        return Seat(self, joined["seat"], joined["key"])


@dataclass
class Seat:
    table: Table
    id: str
    key: str

    def request(self, method, route, **more):
        return self.table.http.request(
            method, self.table.path + route, headers=bearer(self.key), **more
        )

    def send(self, action, args=None, **body):
        body = {"id": f"request-{next(_IDS)}", "action": action, "args": args or {}, **body}
        return self.request("POST", "/actions", json=body)

    def act(self, action, /, **args):
        return ok(self.send(action, args))

    def view(self):
        return ok(self.request("GET", ""))

    def log(self, after=0):
        return ok(self.request("GET", "/log", params={"after": after}))

    def events(self, query="", **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        return listen(
            self.table.http, f"{self.table.path}/events{query}", bearer(self.key) | headers
        )

    def panels(self, query=""):
        cookie = {"Cookie": f"seat-{self.table.id}={self.key}"}
        return listen(self.table.http, f"/t/{self.table.id}/stream{query}", cookie)


def texts(entries):
    return [line["text"] for entry in entries for line in entry["lines"]]


@contextmanager
def listen(http, path, headers):
    """An iterator of server-sent events, each a dict whose `data` is decoded."""
    with http.stream("GET", path, headers=headers) as response:
        assert response.status_code == 200, response.read()
        assert response.headers["Content-Type"].startswith("text/event-stream")
        yield _events(response.iter_lines())


class Page:
    """Puts panels together from a stream's updates, as a page's script does."""

    def __init__(self):
        self.panels, self._texts, self._fragments = {}, {}, {}

    def show(self, update):
        """The panels that changed."""
        at_hand, self._fragments = self._fragments | update["fragments"], {}

        def fill(text):
            return re.sub(r"<!--#(\d+)-->", lambda name: fill(keep(name[1])), text)

        def keep(number):
            return self._fragments.setdefault(number, at_hand[number])

        self._texts |= update["panels"]
        self.panels = {id: fill(text) for id, text in self._texts.items()}
        return {id: self.panels[id] for id in update["panels"]}


def _events(lines):
    event, page, idle = {}, Page(), 0
    for line in lines:
        if line:
            idle += line == ": still here"  # or heartbeats would keep a test waiting for ever
            assert idle < 4, "no event came"
            name, _, value = line.partition(": ")
            event[name] = value
        else:
            if event.get("event") == "panels":
                yield event | {"data": page.show(json.loads(event["data"])), "sent": event["data"]}
            elif "data" in event:
                yield event | {"data": json.loads(event["data"])}
            event = {}
