"""Several processes that serve one PostgreSQL database."""

import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from itertools import islice
from pathlib import Path

import psycopg
import pytest

from tests import api
from tests.server import QUICK_GAME, Server, until


def at(http, seat):
    """The same seat, through another server."""
    return replace(seat, table=replace(seat.table, http=http))


def waiting_for_locks(url):
    with psycopg.connect(url) as database:
        return database.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone()[0]


def test_two_servers_share_a_table_until_one_is_killed(cluster, tmp_path):
    env = {"ODDTABLE_DATABASE": cluster.new_database(), "ODDTABLE_HOST_KEY": ""}
    one, two = Server(tmp_path / "one", env=env), Server(tmp_path / "two", env=env)
    with ExitStack() as stack, ThreadPoolExecutor(8) as threads:
        # At once, so that both find the database empty.
        list(threads.map(stack.enter_context, (one, two)))
        here, there = (stack.enter_context(api.client(each)) for each in (one, two))
        assert one.host_key == two.host_key
        assert cluster.password not in one.output

        wanted, host = {"game": QUICK_GAME, "name": "A"}, api.bearer(two.host_key)
        table = api.Table(here, **api.ok(here.post("/api/tables", json=wanted, headers=host)))
        ada, bo = table.join("Ada"), at(there, table.join("Bo"))
        cookie = {"Cookie": f"seat-{table.id}={table.gm_key}"}
        screen = here.get(f"/t/{table.id}/screen", headers=cookie).headers["Location"]
        assert there.get(screen).status_code == 200

        def note(seat, number):
            return api.ok(seat.send("note.add", {"text": f"{seat.id} {number}"}, id=str(number)))

        with bo.events() as events:
            # Each of Ada's notes goes to both servers, and each server has other writers too.
            sent = [
                [threads.submit(note, seat, number) for seat in (ada, at(there, ada), bo)]
                for number in range(10)
            ]
            assert all(first.result() == again.result() for first, again, _ in sent)
            assert [int(event["id"]) for event in islice(events, 20)] == list(range(3, 23))

            last = note(ada, 10)
            one.kill()
            assert note(at(there, ada), 10) == last
            assert note(at(there, ada), 11)["seq"] == 24
            assert [event["id"] for event in islice(events, 2)] == ["23", "24"]
        assert bo.view()["seq"] == 24
    assert one.errors == two.errors == ""


@pytest.fixture(scope="module")
def url(cluster):
    return cluster.new_database()


@pytest.fixture(scope="module")
def server(url, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("community") / "data", "--database", url) as running:
        yield running


@pytest.fixture
def table(http):
    return api.new_table(http, game=QUICK_GAME)


def test_a_locked_table_holds_up_no_other(http, url):
    busy, other = api.new_table(http, game=QUICK_GAME), api.new_table(http, game=QUICK_GAME)
    with ThreadPoolExecutor(8) as phones:  # more than the server has threads
        with psycopg.connect(url) as rival:
            rival.execute("SELECT 1 FROM web_storedtable WHERE id = %s FOR UPDATE", [busy.id])
            taps = [phones.submit(busy.gm.act, "note.add", text="Me!") for _ in range(8)]
            until(lambda: waiting_for_locks(url))
            assert [other.gm.act("note.add", text="On we go")["seq"] for _ in "abc"] == [1, 2, 3]
            assert busy.gm.view()["seq"] == 0
            assert not any(tap.done() for tap in taps)
        assert sorted(tap.result()["seq"] for tap in taps) == list(range(1, 9))


def test_play_goes_on_after_the_database_restarts(cluster, server, http, table):
    with table.gm.events() as events, table.gm.panels() as panels:
        table.gm.act("note.add", text="Before")
        assert next(events)["id"] == "1"
        cluster.crash()
        try:
            refusal = table.gm.send("note.add", {"text": "During"}, id="once")
            page = http.get(f"/t/{table.id}/")
            stream, health = table.gm.request("GET", "/events"), http.get("/healthz")
        finally:
            cluster.start()
        assert "cannot reach its database" in api.refused(refusal, 503)
        assert refusal.headers["Retry-After"] == "1"
        assert page.status_code == stream.status_code == health.status_code == 503
        assert "<p>The server cannot reach its database" in page.text

        assert api.ok(table.gm.send("note.add", {"text": "During"}, id="once"))["seq"] == 2
        assert api.texts([next(events)["data"]]) == ["During"]
        assert any("During" in event["data"].get("stories", "") for event in panels)
    assert server.errors.startswith("The database is unavailable: ")
    assert server.errors.count("\n") == 1


def test_streams_hear_what_happened_while_nobody_listened(url, table):
    with table.gm.events() as events, psycopg.connect(url, autocommit=True) as admin:
        table.gm.act("note.add", text="Heard")
        assert next(events)["id"] == "1"
        listener = "FROM pg_stat_activity WHERE datname = current_database() AND query ~ '^LISTEN'"
        until(lambda: admin.execute(f"SELECT pg_terminate_backend(pid, 5000) {listener}").rowcount)
        table.gm.act("note.add", text="Unannounced")
        assert next(events)["id"] == "2"


def workers_of(server):
    pid = server.process.pid
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return {int(each) for each in children if b"spawn_main" in command_of(each)}


def command_of(pid):
    """Empty once it has ended."""
    try:
        return Path(f"/proc/{pid}/cmdline").read_bytes()
    except OSError:
        return b""


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers in /proc")
def test_dead_workers_are_replaced_and_none_outlives_its_supervisor(url, tmp_path):
    with Server(tmp_path / "data", "--database", url, "--workers", "2") as server:
        with api.client(server) as http:
            table = api.new_table(http, game=QUICK_GAME)
            table.gm.act("note.add", text="Before")
        first = workers_of(server)
        assert len(first) == 2
        for pid in first:
            os.kill(pid, signal.SIGKILL)
        until(lambda: len(workers_of(server) - first) == 2)
        with api.client(server) as http:
            assert at(http, table.gm).act("note.add", text="After")["seq"] == 2
        second = workers_of(server)
        server.kill()
        until(lambda: not any(map(command_of, second)))
    expected = {f"Worker {pid} ended with code -9. Starting another." for pid in first}
    assert set(server.errors.splitlines()) == expected
