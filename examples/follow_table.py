"""Prints what happens at a table, and picks up where it left off when the line drops.

    ODDTABLE_KEY=KEY python3 follow_table.py http://localhost:8000/api/tables/ID

Use a player's key for anything that players will read: the GM's key hears every secret.
"""

import json
import os
import sys
import time
from collections.abc import Iterable, Iterator
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

SILENT_SECONDS = 45  # a live stream says something every 15


def follow(table_url: str, key: str, after: int = 0) -> Iterator[dict[str, Any]]:
    """Each entry of the log, once and in order, until the key stops working."""
    while True:
        headers = {"Authorization": f"Bearer {key}", "Last-Event-ID": str(after)}
        request, pause = Request(f"{table_url}/events", headers=headers), 1
        try:
            with urlopen(request, timeout=SILENT_SECONDS) as stream:
                for entry in entries_in(stream):
                    after = entry["seq"]
                    yield entry
        except HTTPError as error:
            if error.code < 500 and error.code != 429:
                sys.exit(json.load(error)["error"])
            pause = int(error.headers.get("Retry-After", pause))
        except (OSError, HTTPException) as error:
            print(f"Trying again: {error}", file=sys.stderr)
        time.sleep(pause)


def entries_in(lines: Iterable[bytes]) -> Iterator[dict[str, Any]]:
    """An event counts only once its blank line has come, so half of one is never read."""
    data = b""
    for line in lines:
        if line.startswith(b"data:"):
            data = line.removeprefix(b"data:")
        elif data and not line.strip():
            yield json.loads(data)
            data = b""


if __name__ == "__main__":
    if len(sys.argv) != 2 or "ODDTABLE_KEY" not in os.environ:
        sys.exit(__doc__)
    for entry in follow(sys.argv[1], os.environ["ODDTABLE_KEY"]):
        for line in entry["lines"]:
            if not line["detail"]:
                print(f"{entry['by']}: {line['text']}", flush=True)
