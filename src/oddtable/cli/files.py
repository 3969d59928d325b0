"""Reading the FILE of a command, which may be `-`."""

import sys
from pathlib import Path

from oddtable.errors import BadInput


def read_file(file: str, largest: int) -> bytes:
    """At most one byte more than is allowed, which is enough to refuse it."""
    try:
        if file == "-":
            return sys.stdin.buffer.read(largest + 1)
        with Path(file).open("rb") as opened:
            return opened.read(largest + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {file}: {error.strerror}.") from None


def name_of(file: str) -> str:
    return "The input" if file == "-" else file
