import pytest

from tests.browser.people import Night, chromium
from tests.server import Server


@pytest.fixture(scope="session")
def browser():
    """Never skipped: with no browser, these tests fail."""
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def house(tmp_path_factory):
    """One server for each worker, since each test plays at a table of its own."""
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
