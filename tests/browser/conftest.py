import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.people import Night
from tests.server import MADE_UP_HOST, Server


@pytest.fixture(scope="session")
def browser():
    """Never skipped: with no browser, these tests fail."""
    with sync_playwright() as playwright:
        # A made-up name, since localhost is a secure context and a table on a LAN is not.
        rules = f"--host-resolver-rules=MAP {MADE_UP_HOST} 127.0.0.1, MAP * ~NOTFOUND"
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[rules])


@pytest.fixture(scope="session")
def house(tmp_path_factory):
    """One server for all, since each test plays at a table of its own."""
    with Server(tmp_path_factory.mktemp("house") / "data") as server:
        yield server


@pytest.fixture
def night(browser, house):
    if house.process.poll() is not None:  # an earlier test failed in mid-restart
        house.start()
    logged, night = len(house.errors), Night(browser, house)
    yield night
    night.end()
    assert not house.errors[logged:]
    assert not night.faults
