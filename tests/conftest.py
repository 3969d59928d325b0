import os

import pytest

from tests.server import WINDOWS

# Whoever runs the tests may also run a real server.
os.environ.pop("ODDTABLE_DATABASE", None)


@pytest.fixture(scope="session")
def cluster():
    from tests import postgres

    if WINDOWS or not postgres.programs():
        give_up = pytest.fail if os.environ.get("REQUIRE_POSTGRESQL") else pytest.skip
        give_up("PostgreSQL's server is not installed: there is no initdb.")
    with postgres.Cluster() as running:
        yield running
