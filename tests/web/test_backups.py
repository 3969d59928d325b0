import json
import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection

from oddtable.errors import BadInput, NotNow, Refusal
from oddtable.web import backups, opening, postgres
from oddtable.web.folder import DATABASE_FILE, claimed
from oddtable.web.schema import Schema

FIRST_RELEASE = Path(__file__).parent.parent / "fixtures" / "format-1"


@pytest.fixture
def store(either_store):
    return either_store


@pytest.fixture
def table(store):
    table = store.create_table("haunted-matter", "Żółć’s \\ 100% 🎲")
    store.act(table.id, "gm", "note.add", {"text": "Before"}, request_id="first")
    return table


def restore(copy):
    connection.close()  # as for the command, which has nothing open
    return backups.restore(copy)


def rows(file, query):
    with closing(sqlite3.connect(file)) as database:
        return database.execute(query).fetchall()


def test_a_restore_goes_back_whole_and_can_itself_be_taken_back(store, keys, table):
    before = store.list_tables(), store.load(table.id), store.log_of(table.id).since(0)
    copy = backups.make("on-request")
    _, later_key = store.join(table.id, "Ada")
    store.create_table("action-points", "Later")

    replaced = restore(backups.find(Path(copy.name)))
    assert (store.list_tables(), store.load(table.id), store.log_of(table.id).since(0)) == before
    assert (keys.seat_for(table.id, table.gm_key), keys.seat_for(table.id, later_key)) == (
        "gm",
        None,
    )
    note = {"text": "Again"}
    assert store.act(table.id, "gm", "note.add", note, request_id="first")["seq"] == 1
    assert store.act(table.id, "gm", "note.add", note, request_id="second")["seq"] == 2

    restore(replaced)
    assert len(store.list_tables()) == 2
    assert keys.seat_for(table.id, later_key) == "seat-2"


def test_a_copy_is_private_and_holds_none_of_the_servers_keys(keys, table):
    host_key, copy = keys.host_key(), backups.make("daily")
    assert host_key.encode() not in copy.read_bytes()
    assert os.name == "nt" or copy.stat().st_mode & 0o777 == 0o600
    restore(copy)
    opening.upgrade()
    assert keys.host_key() == host_key


def test_the_first_releases_file_restores_into_either_database(store, keys, tmp_path):
    old = shutil.copy(FIRST_RELEASE / DATABASE_FILE, tmp_path / "old.sqlite3")
    restore(old)
    saved = json.loads((FIRST_RELEASE / "contents.json").read_text(encoding="utf-8")).values()
    assert {each.id for each in store.list_tables()} == {each["id"] for each in saved}
    from oddtable.web.models import StoredEntry

    assert [(StoredEntry.objects.count(),)] == rows(old, "SELECT count(*) FROM web_storedentry")
    for each in saved:
        assert keys.seat_for(each["id"], each["keys"]["gm"]) == "gm"


def test_a_copy_is_made_before_a_migration_and_only_then(store, table):
    opening.upgrade()
    assert backups.copies() == []
    Schema(connection).migrate("0001_initial")
    opening.upgrade()
    [copy] = backups.copies("before-upgrade")
    assert rows(copy, "SELECT name FROM django_migrations") == [("0001_initial",)]
    assert rows(copy, "SELECT id FROM web_storedtable") == [(table.id,)]
    assert store.load(table.id).seq == 1


def test_nothing_is_migrated_without_that_copy(store):
    Schema(connection).migrate("0001_initial")
    backups.shelf().write_text("in the way")
    with pytest.raises(Refusal, match="could not first be copied"):
        opening.upgrade()
    assert Schema(connection).version == "0001_initial"


def test_a_newer_versions_database_is_left_alone(store):
    with connection.cursor() as cursor:
        cursor.execute("INSERT INTO django_migrations VALUES (99, 'web', '9999', '2100-01-01')")
    with pytest.raises(Refusal, match="A newer oddtable"):
        opening.upgrade()


def test_a_copy_is_made_each_day_and_the_last_few_are_kept(store, table, monkeypatch):
    from oddtable.web import chores

    monkeypatch.setitem(backups.KEPT, "daily", 2)
    other, made = backups.make("on-request"), []
    for _ in range(3):
        chores.do_round()
        chores.do_round()
        [today] = set(backups.copies("daily")) - set(made)
        made.append(today)
        os.utime(today, (yesterday := time.time() - backups.A_DAY, yesterday))
    assert sorted(backups.shelf().iterdir()) == [other, *made[1:]]


def test_no_copy_takes_the_last_of_the_disk(store, table, monkeypatch, caplog):
    from oddtable.web import chores

    nearly_full = shutil.disk_usage(".")._replace(free=backups.ROOM_TO_PLAY)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: nearly_full)
    chores.do_round()
    assert "no room for a backup" in caplog.text
    assert list(backups.shelf().iterdir()) == []


def test_what_is_no_whole_copy_is_refused_and_changes_nothing(store, table, tmp_path):
    whole = backups.make("daily").read_bytes()
    for content in (b"", b"Dear diary" * 99, whole[:9000], whole[:-8192] + b"\xff" * 8192):
        (tmp_path / "bad").write_bytes(content)
        with pytest.raises(BadInput, match="bad"):
            restore(tmp_path / "bad")
    assert store.load(table.id).seq == 1
    assert len(list(backups.shelf().iterdir())) == 1


def test_nothing_is_restored_under_a_running_server(store, table, tmp_path):
    copy = backups.make("daily")
    store.join(table.id, "Ada")
    if postgres.in_use():
        serving = connection.get_new_connection(connection.get_connection_params())
        serving.execute("SELECT pg_advisory_lock_shared(%s)", [postgres.Lock.SERVING.value])
    else:
        serving = claimed(tmp_path)
    with serving, pytest.raises(NotNow, match="Stop it first"):
        restore(copy)
    assert store.load(table.id).seq == 2
