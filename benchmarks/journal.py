"""Times the journal on a long campaign, beside loading its log: `python -m benchmarks.journal`.

Give it a PostgreSQL URL, of an empty database, to time that and not SQLite.
"""

import sys
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from django.test import Client
from msgspec.structs import replace

from oddtable.exchange.tables import Logged, Saved
from oddtable.table import formats
from oddtable.table.records import Entry
from oddtable.web import database, folder
from oddtable.web.settings import Hosting, configure
from tests.games.random_play import RandomPlay

ENTRIES, AN_EVENING = 50_000, 500


def campaign() -> Saved:
    """One evening of random play, repeated week after week."""
    play = RandomPlay("haunted-matter", 1)
    while len(play.log.entries) < AN_EVENING:
        play.step()

    def weekly() -> Iterator[Entry]:
        for start in range(0, ENTRIES, AN_EVENING):
            began = datetime(2024, 1, 5, 19, tzinfo=UTC) + timedelta(weeks=start // AN_EVENING)
            for each in play.log.entries[:AN_EVENING]:
                at = (began + timedelta(seconds=30 * each.seq)).isoformat()
                yield replace(each, seq=start + each.seq, action=start + each.action, at=at)

    log = [Logged(e.seq, e.action, e.passing, formats.dump(e)) for e in weekly()]
    return Saved(replace(play.table, seq=ENTRIES, pending={}, hindsights=[]), log)


def report(name: str, work: Callable[[], object]) -> None:
    began = perf_counter()
    work()
    print(f"{name:34}{1000 * (perf_counter() - began):7.0f} ms")


def main(data: Path, url: str = "") -> None:
    folder.prepare(data)
    configure(data, "127.0.0.1", 8000, Hosting(database=url))
    database.migrate()
    from oddtable.web import store, transfer  # their models need the settings

    table, browser = transfer.import_table(campaign()), Client()
    browser.cookies[f"seat-{table.id}"] = table.gm_key

    def visit(page: str) -> Callable[[], object]:
        def get() -> None:
            assert browser.get(f"/t/{table.id}/{page}").status_code == 200

        return get

    report("Baseline: load every entry", lambda: store.log_of(table.id).since(1))
    report("Contents, the first time", visit("journal"))
    report("Contents", visit("journal"))
    report("An evening", visit("journal/1"))
    report("Search for a common word", visit("journal?q=mara"))
    report("Search for an absent word", visit("journal?q=xyzzy"))
    report("Search that no database can narrow", visit("journal?q=龍"))
    report("The whole journal as Markdown", visit("journal.md"))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch), *sys.argv[1:])
