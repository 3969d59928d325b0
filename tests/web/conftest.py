import pytest
from django.conf import settings
from django.db import connections
from django.db.utils import ConnectionHandler
from django.test import override_settings

from oddtable.web import database, folder, opening, postgres
from oddtable.web.settings import configure, database_at
from tests import api
from tests.server import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "data") as running:
        yield running
    assert running.errors == ""


@pytest.fixture
def http(server):
    with api.client(server) as client:
        yield client


@pytest.fixture
def table(http):
    return api.new_table(http)


@pytest.fixture
def store(tmp_path_factory, monkeypatch):
    """Django in this process, for what no public route reaches."""
    return _in_process(tmp_path_factory, monkeypatch)


def _in_process(tmp_path_factory, monkeypatch):
    # An open Playwright leaves an event loop on this thread, which Django would object to.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    if not settings.configured:
        data = tmp_path_factory.mktemp("data")
        folder.prepare(data)
        configure(data, "127.0.0.1", 8000)
        database.migrate()
    from oddtable.web import store

    return store


@pytest.fixture(scope="session")
def spare_database(cluster):
    return postgres.parameters(cluster.new_database())


@pytest.fixture(params=["sqlite", "postgresql"])
def either_store(request, tmp_path, tmp_path_factory, monkeypatch):
    """`store`, with an empty database of each kind in turn, for this thread alone."""
    store, server = _in_process(tmp_path_factory, monkeypatch), {}
    if request.param == "postgresql":
        server = request.getfixturevalue("spare_database")
    usual = connections["default"]
    connections["default"] = ConnectionHandler({"default": database_at(tmp_path, server)})[
        "default"
    ]
    with override_settings(DATA=tmp_path, POSTGRESQL=server):
        if server:
            with connections["default"].cursor() as cursor:
                cursor.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        opening.upgrade()
        yield store
    connections["default"].close()
    connections["default"] = usual


@pytest.fixture
def keys(store):
    from oddtable.web import keys

    return keys
