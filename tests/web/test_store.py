import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from oddtable.errors import NotNow, NotYours
from oddtable.web import outages


@pytest.fixture
def store(either_store):
    return either_store


@pytest.fixture
def id(store):
    return store.create_table("haunted-matter", "The Drowned Bell").id


def note(store, id, secret=False):
    return store.act(id, "gm", "note.add", {"text": "A note", "secret": secret})


def test_the_migrations_match_the_models(store, capsys):
    call_command("makemigrations", "--check", "--dry-run", skip_checks=True)
    assert "No changes" in capsys.readouterr().out


def test_the_database_waits_for_the_disk(store):
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            assert cursor.execute("PRAGMA journal_mode").fetchone() == ("wal",)
            assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)
        else:
            asked = "SELECT setting, source FROM pg_settings WHERE name = 'synchronous_commit'"
            assert cursor.execute(asked).fetchone() == ("on", "client")


def test_a_table_is_not_saved_without_its_entries(store, id, monkeypatch):
    def full_disk(table_id, entries):
        raise OSError

    monkeypatch.setattr(store.rows, "add_entries", full_disk)
    with pytest.raises(OSError):
        store.act(id, "gm", "table.rename", {"name": "Lost"})
    assert (store.load(id).seq, store.load(id).name) == (0, "The Drowned Bell")


@pytest.mark.parametrize("either_store", ["sqlite"], indirect=True)
def test_a_database_with_no_room_is_told_from_one_that_is_away(store, id):
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA max_page_count = 1")  # as many as it has
    with pytest.raises(outages.OUTAGES) as failure:
        store.act(id, "gm", "note.add", {"text": "🎲" * 3000})
    assert isinstance(outages.report(failure.value), outages.DiskFull)
    assert (store.load(id).seq, store.log_of(id).since(0)) == (0, [])


def test_latest_entries_skip_passing_ones(store, id):
    for _ in range(3):
        note(store, id)
        store.act(id, "gm", "seat.dice", {"real": False})
    assert [entry.seq for entry in store.latest_entries(id, 2)] == [3, 5]
    assert [entry.seq for entry in store.latest_entries(id, 9, before=5)] == [1, 3]
    assert [entry.seq for entry in store.log_of(id).since(5)] == [5, 6]
    assert [entry.seq for entry in store.log_of(id).action(3)] == [3]


def test_pages_of_the_log_count_only_what_the_seat_sees(store, id, monkeypatch):
    monkeypatch.setattr(store, "PAGE_SIZE", 2)
    seat, _ = store.join(id, "Ada")
    for mark in "sssssosssssoosssss":
        note(store, id, secret=mark == "s")

    def page(after):
        found = store.page_after(id, seat, after)
        return [entry.seq for entry in found.entries], found.more

    assert page(0) == ([1, 7], True)
    assert page(7) == ([13, 14], False)
    assert page(14) == ([], False)


@pytest.mark.parametrize("either_store", ["sqlite"], indirect=True)  # PostgreSQL plans by size
def test_no_query_reads_through_a_log(store, keys, id):
    with CaptureQueriesContext(connection) as queries:
        store.act(id, "gm", "note.add", {"text": "A note"}, request_id="1")
        keys.seat_for(id, "key")
        store.latest_entries(id, 10)
        store.log_of(id).action(1)
        store.page_after(id, "gm", 1)
    with connection.cursor() as cursor:
        plans = [
            step[-1]
            for query in queries
            if query["sql"].startswith("SELECT")
            for step in cursor.execute("EXPLAIN QUERY PLAN " + query["sql"]).fetchall()
        ]
    assert all(plan.startswith("SEARCH") for plan in plans), plans
    assert "entry_in_story" in str(plans)
    assert "entry_by_action" in str(plans)


def test_a_seat_may_have_several_keys(store, keys, id):
    seat, first = store.join(id, "Ada")
    second = keys.issue_key(id, seat)
    assert keys.seat_for(id, first) == keys.seat_for(id, second) == seat
    assert keys.seat_of_cookies({keys.seat_cookie_name(id): second}, id) == seat
    assert keys.seat_of_cookies({}, id) is None


def test_moving_a_seat_works_once_and_locks_the_old_phone_out(store, keys, id):
    seat, old = store.join(id, "Ada")
    _, bystander = store.join(id, "Bo")
    replaced, token = keys.move_seat(id, seat), keys.move_seat(id, seat)
    assert (keys.seat_for(id, old), keys.seat_for(id, token)) == (seat, None)
    for not_a_token in (replaced, old):
        with pytest.raises(NotYours):
            keys.redeem(id, not_a_token)
    moved, new = keys.redeem(id, token)
    assert (moved, keys.seat_for(id, new), keys.seat_for(id, old)) == (seat, seat, None)
    assert keys.seat_for(id, bystander)
    with pytest.raises(NotYours):
        keys.redeem(id, token)


def test_a_removed_seat_cannot_be_moved(store, keys, id):
    seat, _ = store.join(id, "Ada")
    token = keys.move_seat(id, seat)
    store.act(id, "gm", "seat.remove", {"seat": seat})
    with pytest.raises(NotYours):
        keys.redeem(id, token)
    with pytest.raises(NotNow):
        keys.move_seat(id, seat)


def test_replacing_the_join_key_keeps_the_seats(store, keys, id):
    old = keys.join_key(id)
    seat, key = store.join(id, "Ada")
    new = keys.replace_join_key(id)
    assert (keys.is_join_key(id, old), keys.is_join_key(id, new)) == (False, True)
    assert keys.seat_for(id, key) == seat
