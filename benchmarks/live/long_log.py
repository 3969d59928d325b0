"""What acting on a table and opening it cost after 50,000 entries, beside the cost after 500."""

import json
from http.client import HTTPConnection
from statistics import median
from time import perf_counter

from msgspec.structs import replace

from benchmarks.live import stock
from benchmarks.live.delivery import serving
from benchmarks.live.evenings import Evening
from oddtable.engine.audience import GM
from oddtable.games import GAME_IDS

SHORT, LONG = 500, 50_000
TIMES_THE_SHORT = 1.5
REQUESTS = 40
A_FIGHT = 150  # requests, whose entries are told again and again to fill the log


def tables():
    """Two tables in the same state, with the same things to come. Only their pasts differ."""
    evening = Evening(GAME_IDS[0], 0).play(A_FIGHT)
    while evening.table.pending or evening.table.hindsights:  # which name entries by their seq
        evening.play(1)
    return [_aged(evening, length) for length in (SHORT, LONG)]


def _aged(evening, length):
    fight, entries = evening.log.entries, []
    for seq in range(1, length + 1):
        entry = fight[(seq - length - 1) % len(fight)]  # so that both logs end alike
        entries.append(
            replace(entry, seq=seq, action=max(1, seq - entry.seq + entry.action), cause=0)
        )
    later = evening.resumed(replace(evening.table, seq=length))
    table = later.table
    return stock.put(table, entries, later.play(REQUESTS).steps)


def compare(stocked, tables):
    """The two tables take turns, so that both meet the same machine. Returns the misses."""
    seconds = {}
    with serving(stocked) as server:
        line = HTTPConnection("127.0.0.1", server.port)
        for number in range(REQUESTS):
            for length, table in zip((SHORT, LONG), tables, strict=True):
                for name, request in _requests(table, number).items():
                    seconds.setdefault(name, {}).setdefault(length, []).append(
                        _timed(line, *request)
                    )
    print(f"| Median of {REQUESTS} | After {SHORT} entries | After {LONG:,} | Ratio |")
    print("|---" * 4 + "|")
    misses = []
    for name, taken in seconds.items():
        short, long = median(taken[SHORT]), median(taken[LONG])
        print(f"| {name} | {short * 1e3:.1f} ms | {long * 1e3:.1f} ms | {long / short:.2f} |")
        if long > TIMES_THE_SHORT * short:
            misses.append(f"{name}: within {TIMES_THE_SHORT} times the cost after {SHORT} entries")
    return misses


def _requests(table, number):
    step, api = table.script[number], f"/api/tables/{table.id}"
    action = {"id": str(number), "action": step.action, "args": step.args, "insist": step.insist}

    def bearer(seat):
        return {"Authorization": f"Bearer {table.keys[seat]}"}

    def cookie(seat):
        return {"Cookie": f"seat-{table.id}={table.keys[seat]}"}

    return {
        "An action": ("POST", f"{api}/actions", json.dumps(action), bearer(step.seat)),
        "The table, by the API": ("GET", api, None, bearer(GM)),
        "The GM's page": ("GET", f"/t/{table.id}/", None, cookie(GM)),
        "A player's page": ("GET", f"/t/{table.id}/", None, cookie(list(table.keys)[-1])),
    }


def _timed(line, *request):
    began = perf_counter()
    line.request(*request)
    response = line.getresponse()
    body = response.read()
    if response.status != 200:
        raise RuntimeError(f"{request[1]}: {response.status} {body[:200]}")
    return perf_counter() - began
