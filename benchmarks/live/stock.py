"""A data folder of tables in the middle of an evening, and what is to happen next at each."""

from typing import NamedTuple

from benchmarks.live.evenings import Evening, Step
from oddtable.exchange.tables import Logged, Saved
from oddtable.games import GAME_IDS
from oddtable.table import formats
from oddtable.web import folder, opening

SO_FAR = 100  # requests, which fills a page's log
TABLES_TO_AN_EVENING = 5
APART = 8  # requests between tables that share an evening


class Stocked(NamedTuple):
    id: str
    game: str
    keys: dict[str, str]  # by seat
    script: list[Step]


def open_folder(data):
    folder.prepare(data)
    opening.locate(data, "")
    opening.upgrade()


def put(table, entries, script):
    from oddtable.web import keys, transfer  # these need the folder open

    log = [Logged(each.seq, each.action, each.passing, formats.dump(each)) for each in entries]
    id = transfer.import_table(Saved(table, log)).id
    return Stocked(id, table.game, {seat: keys.issue_key(id, seat) for seat in table.seats}, script)


def community(tables, requests):
    """Each game has an equal share of the tables, and each table has this many requests to come."""
    stocked, evenings = [], {}
    for number in range(tables):
        place, game = divmod(number, len(GAME_IDS))
        seed, later = divmod(place, TABLES_TO_AN_EVENING)
        if not later:
            evenings[game] = Evening(GAME_IDS[game], seed).play(SO_FAR + requests)
        evening = evenings[game].play(APART if later else 0)
        now = evening.steps[-requests - 1].table
        stocked.append(put(now, evening.log.entries[: now.seq], evening.steps[-requests:]))
    return stocked


def close_folder():
    from oddtable.web import database

    database.checkpoint()
