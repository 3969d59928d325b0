import os
import shutil
import socket
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from oddtable.errors import BadInput
from oddtable.web import postgres
from tests import api
from tests.server import HOST_KEY, QUICK_GAME, WINDOWS, Server, until


def run(*arguments):
    command = [sys.executable, "-m", "oddtable", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def fail_to_serve(*options):
    done = run("--host", "127.0.0.1", "--no-browser", *options)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr
    return done.stderr


def test_an_answered_action_survives_a_crash(tmp_path):
    with Server(tmp_path / "data") as server, api.client(server) as http:
        table = api.new_table(http, "Salt & Ash / #2?")
        player = table.join("Żółć O’Neil 🎲")
        table.gm.act("demo.fill")
        answer = api.ok(player.send("dice.roll", {"notation": "10d100"}, id="once"))
        before = player.view(), player.log(), table.gm.view(), table.gm.log()
        server.kill()
        server.start()
        assert api.ok(player.send("dice.roll", {"notation": "10d100"}, id="once")) == answer
        assert (player.view(), player.log(), table.gm.view(), table.gm.log()) == before
    assert server.errors == ""


def test_ctrl_c_ends_open_streams_and_leaves_one_whole_file_with_no_seats_keys(tmp_path):
    with Server(tmp_path / "data") as server, api.client(server) as http:
        table = api.new_table(http, game=QUICK_GAME)
        player = table.join("Ada")
        with player.events() as events, player.panels() as panels:
            next(panels)
            code = server.stop()
            # A stream that was cut off, not ended, would raise here.
            assert list(events) == list(panels) == []
    assert code == 0 or WINDOWS
    assert server.errors == ""
    backup = shutil.copy(server.data / "oddtable.sqlite3", tmp_path)
    with closing(sqlite3.connect(backup)) as database:
        stored = "\n".join(database.iterdump())
    assert "Ada joins the table" in stored
    assert not any(key in stored for key in (player.key, table.gm_key, HOST_KEY))


def test_the_host_key_is_made_once_and_shown_with_the_address(tmp_path):
    with Server(tmp_path / "new folder", env={"ODDTABLE_HOST_KEY": ""}) as server:
        key = server.host_key
        assert len(key) == 32
        assert f"{server.url}/host/{key}\n" in server.output
        assert "█ ▄▄▄▄▄ █" in server.output
        with api.client(server.restart()) as http:
            assert api.ok(http.get("/api/tables", headers=api.bearer(key))) == {"tables": []}
    assert WINDOWS or stat.S_IMODE((server.data / "host-key").stat().st_mode) == 0o600


@pytest.mark.skipif(WINDOWS, reason="the stand-in for a browser is a shell script")
def test_the_browser_opens_at_the_host_link(tmp_path):
    os.mkfifo(opened := tmp_path / "opened")
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o700)
    env = {"BROWSER": str(browser), "ODDTABLE_HOST_KEY": "żó łć", "PYTHONIOENCODING": "cp1252"}
    with Server(tmp_path / "data", env=env, browser=True) as server:
        link = subprocess.check_output(["cat", opened], text=True, timeout=20)
        assert link == f"{server.url}/host/%C5%BC%C3%B3%20%C5%82%C4%87\n"
        with api.client(server) as http:
            api.ok(http.get("/api/tables", headers={"Authorization": "Bearer żó łć".encode()}))
    assert server.errors == ""


def test_a_port_in_use_gets_a_plain_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        message = fail_to_serve("--port", str(port), "--data", tmp_path)
    assert f"Port {port} is already in use" in message


def test_an_unusable_folder_gets_a_plain_message(tmp_path):
    (tmp_path / "file").touch()
    assert "--data" in fail_to_serve("--port", "0", "--data", tmp_path / "file" / "data")


def test_a_damaged_database_is_left_alone_until_one_command_restores_it(tmp_path):
    with Server(tmp_path / "data") as server, api.client(server) as http:
        table, data = api.new_table(http, game=QUICK_GAME), ("--data", server.data)
        table.gm.act("note.add", text="Safe")
        copy = Path(run("backup", *data).stdout.strip())
        server.stop()
        (database := server.data / "oddtable.sqlite3").write_text("Something else entirely")
        assert "not a database" in fail_to_serve("--port", "0", *data)
        assert copy.name in run("restore", *data).stdout  # which only lists
        assert database.read_text() == "Something else entirely"

        replaced = run("restore", copy.name, *data).stdout.partition("kept as ")[2].strip()
        assert Path(replaced).read_text() == "Something else entirely"
        server.start()
        assert api.texts(table.gm.log()["entries"]) == ["Safe"]
        until(lambda: list(copy.parent.glob("*-daily.sqlite3")))
    assert server.errors == ""


def test_several_workers_need_postgresql(tmp_path):
    assert "--database" in fail_to_serve("--port", "0", "--data", tmp_path, "--workers", "2")


def test_a_database_that_refuses_gets_a_plain_message_without_the_password(cluster, tmp_path):
    url = cluster.url("postgres").replace(cluster.password, "a-guess")
    message = fail_to_serve("--port", "0", "--data", tmp_path, "--database", url)
    assert "password authentication failed" in message
    assert "a-guess" not in message


@pytest.mark.parametrize(
    "url",
    [
        "mysql://me:secret@localhost/a",
        "postgresql://me:secret@localhost",
        "postgresql://me:secret%@localhost/a",
        "postgresql://me:a@secret@localhost/a",
        "postgresql://me:secret/a@localhost/a",
        "postgresql://me:secret@localhost/a?b=c",
    ],
)
def test_a_malformed_url_is_explained_and_not_quoted(url):
    with pytest.raises(BadInput, match="takes a URL like") as refusal:
        postgres.parameters(url)
    assert "secret" not in str(refusal.value)


def test_a_missing_driver_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(BadInput, match=r"oddtable\[postgresql\]"):
        postgres.parameters("postgresql://localhost/a")
