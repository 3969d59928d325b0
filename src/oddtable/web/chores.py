"""What a server does unasked: the daily backup, and erasing tables deleted long ago."""

import logging
import sqlite3
from threading import Thread
from time import sleep

from django.db import Error, connection

from oddtable.errors import Refusal
from oddtable.web import backups, deleting, outages
from oddtable.web.models import StoredTable

# Often, since a laptop serves for an evening and not at any fixed hour.
SECONDS_BETWEEN_ROUNDS = 600


def start() -> None:
    """Call it before serving: a server that starts with no tables has nothing to do at first."""
    at_once = StoredTable.objects.exists()
    connection.close()
    Thread(target=_keep_house, args=(at_once,), name="chores", daemon=True).start()


def do_round() -> None:
    try:
        try:
            if backups.daily_is_due() and StoredTable.objects.exists():
                backups.make("daily")
        finally:
            deleting.erase_expired()  # on a full disk above all
    except (OSError, sqlite3.Error, Error, Refusal) as error:
        logging.getLogger(__name__).error(
            "The daily backup or clean-up failed, and will be tried again: %s",
            outages.reason(error),
        )
    finally:
        connection.close()


def _keep_house(at_once: bool) -> None:
    if at_once:
        do_round()
    while True:
        sleep(SECONDS_BETWEEN_ROUNDS)
        do_round()
