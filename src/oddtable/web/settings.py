"""Sets Django up for one database and one listening address."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import django
from django.conf import settings

from oddtable.web import postgres
from oddtable.web.folder import DATABASE_FILE, new_key
from oddtable.web.limits import LARGEST_TABLE, LOCK_WAIT_SECONDS

PACKAGE = Path(__file__).parent


@dataclass(frozen=True)
class Hosting:
    """How a community's server differs from a GM's laptop."""

    database: str = field(default="", repr=False)  # PostgreSQL's URL
    public_url: str = ""  # an origin, as browsers write it
    guest_tables: int = 0


A_LAPTOP = Hosting()


def configure(data: Path, host: str, port: int, hosting: Hosting = A_LAPTOP) -> None:
    """Call once, before importing any module that uses the database. It opens nothing."""
    server = postgres.parameters(hosting.database) if hosting.database else {}
    settings.configure(
        DATA=data,
        POSTGRESQL=server,
        PUBLIC_URL=hosting.public_url,
        GUEST_TABLES=hosting.guest_tables,
        LISTEN_HOST=host,
        LISTEN_PORT=port,
        # Nobody knows these two, so nothing opens before `use_keys`.
        HOST_KEY=new_key(),
        SECRET_KEY=new_key(),
        # The gateway checks the host, for streams too, and follows a laptop to another network.
        ALLOWED_HOSTS=["*"],
        INSTALLED_APPS=["oddtable.web"],
        ROOT_URLCONF="oddtable.web.urls",
        MIDDLEWARE=[
            "django.middleware.security.SecurityMiddleware",
            "django.middleware.gzip.GZipMiddleware",
            "oddtable.web.middleware.strict_headers",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.middleware.clickjacking.XFrameOptionsMiddleware",
            "oddtable.web.middleware.ExplainOutages",
        ],
        DATABASES={"default": database_at(data, server)},
        DEFAULT_AUTO_FIELD="django.db.models.BigAutoField",
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.jinja2.Jinja2",
                "DIRS": [PACKAGE / "templates"],
                "OPTIONS": {
                    "autoescape": True,
                    "environment": "oddtable.web.pages.jinja.environment",
                },
            }
        ],
        CSRF_FAILURE_VIEW="oddtable.web.pages.access.stale_form",
        CSRF_TRUSTED_ORIGINS=[hosting.public_url] if hosting.public_url else [],
        STATIC_URL="/static/",
        DATA_UPLOAD_MAX_MEMORY_SIZE=None,  # the gateway holds each route to its own limit
        FILE_UPLOAD_MAX_MEMORY_SIZE=LARGEST_TABLE,  # it is in memory already
        # Links carry keys, so no path. With no-referrer, forms would send no Origin to check.
        SECURE_REFERRER_POLICY="strict-origin",
        # Browsers ignore this header over plain HTTP, and log an error about it.
        SECURE_CROSS_ORIGIN_OPENER_POLICY=None,
        USE_I18N=False,
        TIME_ZONE="UTC",
        LOGGING={
            "version": 1,
            "disable_existing_loggers": False,
            "formatters": {"keyless": {"()": "oddtable.web.logs.KeylessFormatter"}},
            "filters": {"news": {"()": "oddtable.web.logs.NoRepeatedOutages"}},
            "handlers": {
                "console": {
                    "class": "logging.StreamHandler",
                    "formatter": "keyless",
                    "filters": ["news"],
                    "level": "ERROR",
                }
            },
            "root": {"handlers": ["console"]},
            "loggers": {"django": {"handlers": []}},
        },
    )
    django.setup()


def use_keys(host: str, signing: str) -> None:
    settings.HOST_KEY = os.environ.get("ODDTABLE_HOST_KEY", "").strip() or host
    settings.SECRET_KEY = signing


def keys_in_use() -> tuple[str, str]:
    return settings.HOST_KEY, str(settings.SECRET_KEY)


def data_folder() -> Path:
    return Path(settings.DATA)


def database_at(data: Path, server: dict[str, Any]) -> dict[str, Any]:
    return _postgresql(server) if server else _sqlite(data)


def _sqlite(data: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data / DATABASE_FILE,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": LOCK_WAIT_SECONDS,
            # On macOS, only fullfsync reaches the disk.
            # Each thread has a page cache, which any other's write empties, so keep it small.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
            " PRAGMA cache_size=-256",
        },
    }


def _postgresql(server: dict[str, Any]) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": server["dbname"],
        "CONN_MAX_AGE": None,
        # Or, after the database restarts, each thread would fail one request to find that out.
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": dict(server),
    }
