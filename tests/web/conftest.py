import pytest
from django.conf import settings

from oddtable.web import database, folder
from oddtable.web.settings import configure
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
    # An open Playwright leaves an event loop on this thread, which Django would object to.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    if not settings.configured:
        data = tmp_path_factory.mktemp("data")
        folder.prepare(data)
        configure(data, "127.0.0.1", 8000)
        database.migrate()
    from oddtable.web import store

    return store


@pytest.fixture
def keys(store):
    from oddtable.web import keys

    return keys
