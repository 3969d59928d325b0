"""What only PostgreSQL needs: its URL, its advisory locks, and news from other processes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum
from hashlib import sha256
from threading import Event, Thread
from time import sleep
from typing import Any

from django.conf import settings
from django.db import connection

from oddtable.errors import BadInput
from oddtable.web import limits

CHANNEL = "oddtable"
_EXAMPLE = "postgresql://USER:PASSWORD@HOST:5432/NAME"
# A machine that vanishes closes nothing, so both ends watch the line. The URL may overrule these.
_CONNECTION = {
    "application_name": "oddtable",
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
}
_SESSION = (
    f"-c synchronous_commit=on -c lock_timeout={limits.LOCK_WAIT_SECONDS}s"
    " -c idle_in_transaction_session_timeout=60s"
    " -c tcp_keepalives_idle=10 -c tcp_keepalives_interval=5 -c tcp_keepalives_count=3"
)


class Lock(IntEnum):
    """Advisory locks. They start with "oddt", to keep clear of other programs'."""

    SCHEMA = 0x6F646474_01  # to migrate or restore
    SERVING = 0x6F646474_02  # shared by every process that serves
    QUOTA = 0x6F646474_03  # to count the guests' tables, and add one


def in_use() -> bool:
    return bool(settings.POSTGRESQL)


def parameters(url: str) -> dict[str, Any]:
    """For psycopg. No message quotes the URL, which may hold a password."""
    if not url.startswith(("postgresql://", "postgres://")):
        raise BadInput(f"--database takes a URL like {_EXAMPLE}. For SQLite, use --data alone.")
    try:
        import psycopg
    except ImportError:
        raise BadInput(
            "PostgreSQL needs a driver that is not installed. Install oddtable with its extra,"
            " as oddtable[postgresql]."
        ) from None
    try:
        given = psycopg.conninfo.conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError):
        given = {}
    if not given.get("dbname") or "@" in f"{given.get('host')}{given.get('port')}{given['dbname']}":
        raise BadInput(
            f"--database takes a URL like {_EXAMPLE}, with any of libpq's parameters after a ?."
            " In a password, write @ as %40, / as %2F and % as %25."
        )
    return _CONNECTION | given | {"options": f"{_SESSION} {given.get('options', '')}"}


def described() -> str:
    place = ":".join(filter(None, map(settings.POSTGRESQL.get, ("host", "port"))))
    return f"the PostgreSQL database {settings.POSTGRESQL['dbname']} at {place or 'this machine'}"


def fingerprint() -> str:
    """Tells databases apart in a file's name."""
    return sha256(described().encode()).hexdigest()[:8]


def ask(question: str, *values: int | str) -> Any:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {question}", values)
        return cursor.fetchone()[0]


@contextmanager
def holding(lock: Lock) -> Iterator[None]:
    """Waits for as long as it takes, where `pg_advisory_lock` would meet the lock timeout."""
    while not ask("pg_try_advisory_lock(%s)", lock.value):
        sleep(0.1)
    try:
        yield
    finally:
        connection.close()  # which lets go, even of a line that has failed


def listen(changed: Callable[[str], None], missed: Callable[[], None]) -> None:
    """From now on, call `changed` with each table's id, and `missed` after any gap in the news."""
    import psycopg

    tried = Event()

    def keep_listening() -> None:
        while True:
            with (
                suppress(psycopg.Error),  # requests and streams report the outage
                psycopg.connect(**settings.POSTGRESQL, autocommit=True) as line,
            ):
                line.execute("SELECT pg_advisory_lock_shared(%s)", [Lock.SERVING.value])
                line.execute(f"LISTEN {CHANNEL}")
                tried.set()
                missed()
                for news in line.notifies():
                    changed(news.payload)
            tried.set()
            sleep(0.5)

    Thread(target=keep_listening, name="listener", daemon=True).start()
    tried.wait()
