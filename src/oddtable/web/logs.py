"""Links carry keys, and errors quote links. People paste those errors into bug reports."""

import logging
import re

from django.conf import settings

from oddtable.web.folder import KEY_LENGTH

_KEY = re.compile(rf"(?<![\w-])[\w-]{{{KEY_LENGTH}}}(?![\w-])", re.ASCII)


class KeylessFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _KEY.sub("[key]", super().format(record).replace(settings.HOST_KEY, "[key]"))


class NoRepeatedOutages(logging.Filter):
    """Django would add a line for each request turned away. `outages` has said why, once."""

    def filter(self, record: logging.LogRecord) -> bool:
        return getattr(record, "status_code", None) not in (503, 507)
