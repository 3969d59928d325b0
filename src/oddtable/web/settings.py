"""Sets Django up for one data folder and one listening address."""

import os
from pathlib import Path

import django
from django.conf import settings

from oddtable.web.folder import DATABASE_FILE, kept_key
from oddtable.web.limits import LARGEST_TABLE

PACKAGE = Path(__file__).parent


def configure(data: Path, host: str, port: int) -> None:
    """Call once, before importing any module that uses the database. `data` must exist."""
    settings.configure(
        LISTEN_HOST=host,
        LISTEN_PORT=port,
        HOST_KEY=os.environ.get("ODDTABLE_HOST_KEY", "").strip() or kept_key(data / "host-key"),
        SECRET_KEY=kept_key(data / "signing-key"),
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
        ],
        DATABASES={
            "default": {
                "ENGINE": "django.db.backends.sqlite3",
                "NAME": data / DATABASE_FILE,
                "CONN_MAX_AGE": None,
                "OPTIONS": {
                    "transaction_mode": "IMMEDIATE",
                    "timeout": 20,
                    # On macOS, only fullfsync reaches the disk.
                    "init_command": (
                        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
                    ),
                },
            }
        },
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
        STATIC_URL="/static/",
        DATA_UPLOAD_MAX_MEMORY_SIZE=None,  # the gateway holds each route to its own limit
        FILE_UPLOAD_MAX_MEMORY_SIZE=LARGEST_TABLE,  # it is in memory already
        SECURE_REFERRER_POLICY="same-origin",
        # Browsers ignore this header over plain HTTP, and log an error about it.
        SECURE_CROSS_ORIGIN_OPENER_POLICY=None,
        USE_I18N=False,
        TIME_ZONE="UTC",
        LOGGING={
            "version": 1,
            "disable_existing_loggers": False,
            "formatters": {"keyless": {"()": "oddtable.web.logs.KeylessFormatter"}},
            "handlers": {
                "console": {
                    "class": "logging.StreamHandler",
                    "formatter": "keyless",
                    "level": "ERROR",
                }
            },
            "root": {"handlers": ["console"]},
            "loggers": {"django": {"handlers": []}},
        },
    )
    django.setup()
