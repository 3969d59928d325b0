import json
import socket
import sys
from contextlib import ExitStack

import pytest

from oddtable.errors import NotNow
from oddtable.table import room
from tests import api
from tests.api import bearer, refused, texts
from tests.scene import Scene
from tests.server import Server

WITH_LOW_LIMITS = """
from oddtable.cli import main
from oddtable.web import limits
limits.REQUESTS_A_SECOND, limits.REQUESTS_IN_A_BURST = 0.01, 3.5
limits.STREAMS_OF_A_SEAT, limits.SILENT_SECONDS = 2, 3
main()
"""


@pytest.fixture
def traffic(store):
    from oddtable.web import traffic

    return traffic


def test_a_pace_allows_a_burst_and_then_its_rate(traffic):
    now = 0.0
    pace = traffic.Pace(4, 8, lambda: now)
    assert [pace.allows("bot") for _ in range(9)] == [True] * 8 + [False]
    assert pace.allows("another")
    now += 0.5
    assert [pace.allows("bot") for _ in range(3)] == [True, True, False]


def test_a_bot_may_send_a_hundred_actions_a_second_for_ever(traffic):
    ticks = (number / 100 for number in range(10_000))
    limits = traffic.limits
    pace = traffic.Pace(limits.REQUESTS_A_SECOND, limits.REQUESTS_IN_A_BURST, ticks.__next__)
    assert all(pace.allows("bot") for _ in range(10_000))


def test_made_up_keys_are_held_to_their_addresss_rate(traffic, monkeypatch):
    monkeypatch.setattr(traffic.limits, "REQUESTS_A_SECOND", 1e-6)
    monkeypatch.setattr(traffic.limits, "REQUESTS_IN_A_BURST", 1.05)
    counting = traffic.Traffic()
    for key in range(1, 11):
        counting.admit(traffic.Asker("here", "", key))
    with pytest.raises(traffic.TooMany, match="your address"):
        counting.admit(traffic.Asker("here", "", 11))
    counting.admit(traffic.Asker("there", "", 12))


def test_a_flood_is_turned_away_and_the_rest_of_the_table_plays_on(tmp_path):
    command = (sys.executable, "-c", WITH_LOW_LIMITS)
    with Server(tmp_path / "data", command=command) as server, api.client(server) as http:
        table = api.new_table(http, game="brighter-worlds")
        bot, watcher = table.join("Bot"), table.join("Watcher")
        answers = [bot.send("note.add", {"text": f"Note {n}"}) for n in range(4)]
        assert "Slow down" in refused(answers[3], 429)
        assert answers[3].headers["Retry-After"] == "1"
        assert texts(table.gm.log()["entries"])[2:] == ["Note 0", "Note 1", "Note 2"]

        with ExitStack() as open_streams:
            for _ in range(2):
                open_streams.enter_context(watcher.events())
            assert "2 streams" in refused(watcher.request("GET", "/events"), 429)

        with socket.create_connection(("127.0.0.1", server.port), timeout=20) as halting:
            halting.sendall(b"POST /api/tables HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{")
            assert halting.recv(100).startswith(b"HTTP/1.1 408")


def test_a_closed_stream_frees_its_place(traffic, monkeypatch):
    monkeypatch.setattr(traffic.limits, "STREAMS_OF_A_TABLE", 1)
    counting, ada, bo = traffic.Traffic(), traffic.Asker("", "t", 1), traffic.Asker("", "t", 2)
    with counting.streaming(ada), pytest.raises(traffic.TooMany, match="A table"):
        counting.streaming(bo).__enter__()
    with counting.streaming(bo), counting.streaming(bo._replace(table="other")):
        pass


@pytest.mark.parametrize("text", ["\ud800", "a\0b"], ids=["surrogate", "nul"])
@pytest.mark.parametrize(
    "body",
    [
        lambda text: {"action": "note.add", "args": {"text": text}},
        lambda text: {"action": "dice.roll", "args": {"notation": f"d6 # {text}"}},
        lambda text: {"action": "table.rename", "args": {"name": text}},
        lambda text: {"action": "foe.add", "args": {"tier": "weak", "name": text}},
        lambda text: {"action": text},
    ],
)
def test_text_that_cannot_be_stored_is_refused(table, body, text):
    sent = json.dumps({"id": "1", **body(text)})
    answer = table.http.post(f"{table.path}/actions", content=sent, headers=bearer(table.gm_key))
    assert refused(answer, 400)
    assert table.gm.view()["seq"] == 0


@pytest.mark.parametrize("charset", ["utf-7", "utf-16", "iso-8859-1"])
def test_a_form_is_read_as_utf_8_whatever_it_claims(http, table, charset):
    http.cookies["csrftoken"] = token = "t" * 32
    headers = {
        "X-CSRFToken": token,
        "Content-Type": f"application/x-www-form-urlencoded; charset={charset}",
    }
    http.post(f"/t/{table.id}/join/{table.join_key}", headers=headers, content="name=Ż%2B2AA-")
    assert [seat["name"] for seat in table.gm.view()["seats"]] == ["GM", "Ż+2AA-"]


def test_a_full_table_takes_no_more_but_may_shrink(monkeypatch):
    scene = Scene("brighter-worlds")
    scene.act("foe.add")
    scene.act("foe.add")
    monkeypatch.setattr(room, "LARGEST_STATE", 10)
    assert "full" in str(scene.refused("foe.add"))
    scene.act("note.add", text="The log has no limit.")
    scene.act("creature.remove", creature=next(iter(scene.state.foes)))
    assert len(scene.state.foes) == 1


def test_only_so_many_actions_may_wait(monkeypatch):
    scene = Scene("brighter-worlds")
    scene.act("foe.add")
    monkeypatch.setattr(room, "MOST_WAITING", 1)
    (foe,) = scene.state.foes
    scene.act("attack", creature=foe)
    with pytest.raises(NotNow, match="waiting for answers"):
        scene.act("attack", creature=foe)
    scene.roll("3")
    scene.act("attack", creature=foe)
