"""Crashes, a full disk, and a viewer who stops reading."""

import random
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Event

import httpx
import psycopg
import pytest

from tests import api
from tests.server import QUICK_GAME, Server, until


def notes(seat):
    entries, more = [], True
    while more:
        page = seat.log(entries[-1]["seq"] if entries else 0)
        entries, more = entries + page["entries"], page["more"]
    return [(each["seq"], text) for each in entries for text in api.texts([each]) if "#" in text]


def test_every_answered_action_is_there_once_however_the_server_is_killed(tmp_path):
    moments, enough, over, answered = random.Random(8), Event(), Event(), []

    def write(seat):
        """As a phone does: the same request again, until it is answered."""
        for text in (f"{seat.id} #{number}" for number in count()):
            while True:
                try:
                    answer = api.ok(seat.send("note.add", {"text": text}, id=text))
                    break
                except httpx.TransportError:
                    if over.wait(0.05):
                        return
            answered.append((answer["seq"], text))
            if enough.is_set():
                return

    with (
        Server(tmp_path / "data") as server,
        api.client(server) as http,
        ThreadPoolExecutor(4) as phones,
    ):
        table = api.new_table(http, game=QUICK_GAME)
        seats = [table.gm, table.join("Ada"), table.join("Bo")]
        writers = [phones.submit(write, seat) for seat in seats]
        try:
            for _ in range(3):
                target = len(answered) + moments.randint(5, 15)
                until(lambda target=target: len(answered) >= target)
                time.sleep(moments.uniform(0, 0.02))
                server.kill()
                server.start()
            target = len(answered) + 15
            until(lambda: len(answered) >= target)
            enough.set()  # but a request that a kill cut off must still be seen through
            for writer in writers:
                writer.result(60)
        finally:
            enough.set()
            over.set()
        assert notes(seats[0]) == sorted(answered)
        assert seats[0].view()["seq"] == len(answered) + 2
    assert server.errors == ""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit a running process")
def test_a_full_disk_is_explained_and_leaves_the_table_whole(tmp_path):
    import resource

    def limit_files(size):
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with Server(tmp_path / "data") as server, api.client(server) as http:
        table, saved = api.new_table(http, game=QUICK_GAME), []
        limit_files(400_000)
        for text in (f"#{number} {'x' * 3000}" for number in range(200)):
            if (response := table.gm.send("note.add", {"text": text}, id=text)).is_error:
                break
            saved.append((response.json()["seq"], text))
        assert "disk is full" in api.refused(response, 507)
        assert len(saved) == table.gm.view()["seq"] > 0
        assert notes(table.gm) == saved

        limit_files(resource.RLIM_INFINITY)
        saved.append((api.ok(table.gm.send("note.add", {"text": text}, id=text))["seq"], text))
        server.kill()
        server.start()
        assert notes(table.gm) == saved
    assert server.errors == "The disk is full: disk I/O error\n"


# What PostgreSQL raises on a full disk, once the table's own row has been written.
NO_ROOM = """
CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
    AS $$ BEGIN RAISE disk_full USING MESSAGE = 'No space left on device'; END $$;
CREATE TRIGGER no_room BEFORE INSERT ON web_storedentry EXECUTE FUNCTION no_room()
"""


def test_so_does_a_full_disk_under_postgresql(cluster, tmp_path):
    url = cluster.new_database()
    with (
        Server(tmp_path / "data", "--database", url) as server,
        api.client(server) as http,
        psycopg.connect(url, autocommit=True) as database,
    ):
        gm = api.new_table(http, game=QUICK_GAME).gm
        before = gm.view()
        database.execute(NO_ROOM)
        assert "disk is full" in api.refused(gm.send("note.add", {"text": "#1"}, id="1"), 507)
        assert (gm.view(), notes(gm)) == (before, [])
        database.execute("DROP FUNCTION no_room CASCADE")
        api.ok(gm.send("note.add", {"text": "#1"}, id="1"))
        assert notes(gm) == [(1, "#1")]
    assert server.errors == "The disk is full: No space left on device\n"


# Small buffers and little patience, so that a stall takes a few notes and a moment.
IMPATIENT = """
import socket
from oddtable import cli
from oddtable.web import limits, server

def listen(*address, listen=server._listen):
    listener = listen(*address)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    return listener

server._listen, limits.STALLED_SECONDS = listen, 0.5
cli.main()
"""


def test_a_viewer_who_stops_reading_holds_nobody_up_and_is_dropped(tmp_path):
    def is_dropped(viewer):
        try:
            viewer.send(b"\r\n")  # a closed end answers this with a reset
        except ConnectionError:
            return True

    server = Server(tmp_path / "data", command=[sys.executable, "-c", IMPATIENT])
    with server, api.client(server) as http:
        table = api.new_table(http, game=QUICK_GAME)
        asleep = [socket.socket() for _ in range(8)]  # more than the server has threads
        for viewer in asleep:
            viewer.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            viewer.connect(("127.0.0.1", server.port))
            viewer.sendall(
                f"GET {table.path}/events?after=0 HTTP/1.1\r\nHost: localhost\r\n"
                f"Authorization: Bearer {table.gm_key}\r\n\r\n".encode()
            )
        with table.gm.events() as events:
            for seq in range(1, 16):
                table.gm.act("note.add", text="🎲" * 3000)
                assert next(events)["id"] == str(seq)
            for viewer in asleep:
                with viewer:
                    until(lambda viewer=viewer: is_dropped(viewer))
            table.gm.act("note.add", text="The one who reads is still here")
            assert next(events)["id"] == "16"
    assert server.errors == ""
