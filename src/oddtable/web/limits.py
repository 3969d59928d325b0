"""The server's limits, all far above real play. docs/hosting.md states them."""

import re
from collections.abc import Callable

MEGABYTE = 1024 * 1024
# Room for several of the longest texts, with every character escaped.
LARGEST_BODY = MEGABYTE
LARGEST_FILE = 8 * MEGABYTE  # brought to a table: sheets, a scenario, a bestiary
LARGEST_TABLE = 256 * MEGABYTE  # a whole campaign, with its log
DEEPEST_BODY = 20
FORECASTS_AT_ONCE = 4  # in one process, and one at a table
FORECAST_SECONDS = 300

REQUESTS_A_SECOND = 200  # with one key
REQUESTS_IN_A_BURST = 1000
KEYS_AN_ADDRESS_IS_WORTH = 10
STREAMS_OF_A_SEAT = 200
STREAMS_OF_A_TABLE = 1000
STREAMS = 5000

SILENT_SECONDS: float = 30  # for a client that stops halfway through a body
STALLED_SECONDS: float = 60  # for a client that reads nothing of what it is sent
LOCK_WAIT_SECONDS = 20  # for another process to finish with a table
GUEST_TABLES_A_DAY = 5  # from one address
DAYS_TO_TAKE_BACK = 30  # the deleting of a table

_TAKES_A_FILE = re.compile(r"/(?:t|api/tables)/[\w-]+/(?:[^/]+/)*(?:import|paste)", re.ASCII)
_TAKES_A_TABLE = ("/api/tables/import", "/tables/import")


def largest_body(method: str, path: str, from_host: Callable[[], bool]) -> int:
    """In bytes. It is settled from the headers alone, so a stranger cannot fill the memory."""
    if method == "POST":
        if path in _TAKES_A_TABLE and from_host():
            return LARGEST_TABLE
        if _TAKES_A_FILE.fullmatch(path):
            return LARGEST_FILE
    return LARGEST_BODY
