"""A database that is away or full is no bug: people are told so, and the log gets one line."""

import logging
import time

from django.db import InterfaceError, OperationalError

from oddtable.errors import Refusal

OUTAGES = (OperationalError, InterfaceError)
# SQLite reports a quota or a file-size limit as a failed write. 53100 is PostgreSQL's disk_full.
_NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "53100")
_SECONDS_BETWEEN_REPORTS = 60
_reported: dict[type[Refusal], float] = {}


class Unavailable(Refusal):
    """If the line failed in mid-commit, the action may stand. Its id makes a resend safe."""

    def __init__(self) -> None:
        super().__init__("The server cannot reach its database just now. Try again in a moment.")


class DiskFull(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "That was not saved: the server's disk is full, or cannot be written to."
            " The table is as it was. Ask the host to make room, and then try again."
        )


def report(error: Exception) -> Refusal:
    """Log one of `OUTAGES`, and give what to tell whoever asked."""
    cause = error.__cause__
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None)
    kind = DiskFull if code in _NO_ROOM else Unavailable
    now = time.monotonic()
    if kind not in _reported or now - _reported[kind] > _SECONDS_BETWEEN_REPORTS:
        _reported[kind] = now
        trouble = "The disk is full" if kind is DiskFull else "The database is unavailable"
        logging.getLogger(__name__).error("%s: %s", trouble, reason(error))
    return kind()


def reason(error: Exception) -> str:
    """In one line."""
    return str(getattr(error, "strerror", None) or error).partition("\n")[0].rstrip(".")
