"""From an action to its last viewer, beside a bare relay, and how far a server can be pushed."""

import asyncio
import shutil
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.live import client
from benchmarks.live.client import EVENTS, PANELS, RELAY
from benchmarks.live.processes import Usage
from oddtable.web.folder import DATABASE_FILE
from tests.server import Server

RATE = 50
TIMES_THE_RELAY = 4
A_GLANCE = 0.1  # seconds: what that target is expected to come to
MEGABYTES = 200
AN_EASY_PACE = 10  # actions a second: one at each table every ten seconds
FLAT_OUT = 20  # requests for each table, all due at once
TABLES_FLAT_OUT = 40
NAMES = {RELAY: "Bare relay", EVENTS: "API events", PANELS: "Pages' panels"}


class Run(NamedTuple):
    outcome: client.Outcome
    usage: Usage
    actions: int


@contextmanager
def serving(stocked, module="seeded", cluster=None, workers=1):
    """A server of its own, on a copy of the stocked folder."""
    with TemporaryDirectory() as home:
        data, options = Path(home, "data"), []
        if cluster:
            options = ["--database", cluster.new_database()]
            restore = ["restore", stocked / DATABASE_FILE, "--data", data, *options]
            subprocess.run(
                [sys.executable, "-m", "oddtable", *restore], check=True, stdout=subprocess.DEVNULL
            )
        else:
            shutil.copytree(stocked, data)
        with Server(
            data,
            *options,
            f"--workers={workers}",
            command=(sys.executable, "-m", f"{__package__}.{module}"),
            env={"PYTHONPATH": str(Path(__file__).parents[2])},
        ) as server:
            if module != RELAY:  # streams alone would leave Django to load its routes under load
                line = HTTPConnection("127.0.0.1", server.port)
                line.request("GET", "/healthz")
                line.getresponse().read()
                line.close()
            yield server
        sys.stderr.write(server.errors)


def load(server, tables, kind, times, in_step=False):
    usage = Usage(server.process.pid)
    outcome = asyncio.run(client.run(server.port, tables, kind, times, usage, in_step))
    return Run(outcome, usage, sum(map(len, times)))


def latency(stocked, tables, rate, seconds):
    """Returns the targets that were missed."""
    print("| Viewers | Actions a second | p50 | p99 | p99 to the relay's | Deliveries ", end="")
    print("| Lost or doubled | CPU for an action | Sent for an action | Peak memory |")
    print("|---" * 10 + "|")
    misses = []
    for kind, pace in (*((kind, rate) for kind in NAMES), (PANELS, AN_EASY_PACE)):
        name, times = NAMES[kind], client.schedule(len(tables), pace, seconds)
        with serving(stocked, RELAY if kind == RELAY else "seeded") as server:
            outcome, usage, actions = load(server, tables, kind, times)
        p99 = outcome.percentile(0.99)
        if kind == RELAY:
            relays = p99
        print(
            f"| {name} | {pace:g} | {outcome.percentile(0.5) * 1e3:.1f} ms | {p99 * 1e3:.1f} ms "
            f"| {p99 / relays:.1f} | {outcome.deliveries:,} | {outcome.faults} "
            f"| {usage.cpu / actions * 1e3:.1f} ms | {outcome.bytes / actions / 1e3:.1f} kB "
            f"| {usage.megabytes:.0f} MB |",
            flush=True,
        )
        targets = {
            f"p99 within {TIMES_THE_RELAY} times the relay's": p99 <= TIMES_THE_RELAY * relays,
            f"p99 within {A_GLANCE * 1e3:.0f} ms": p99 <= A_GLANCE,
            "no delivery lost": not outcome.faults,
            f"under {MEGABYTES} MB": usage.megabytes < MEGABYTES,
        }
        if pace == rate:
            misses += [f"{name}: {target}" for target, holds in targets.items() if not holds]
    return misses


def saturation(stocked, tables):
    """Every table acts again as soon as its viewers have seen its last action."""
    from tests import postgres

    print("| Server | Viewers | Actions a second | Cores busy | Lost or doubled | Peak memory |")
    print("|---" * 6 + "|")
    misses = _flat_out("SQLite", stocked, tables)
    if not postgres.programs():
        print("\nPostgreSQL's server is not installed, so workers were not measured.")
        return misses
    with postgres.Cluster() as cluster:
        for workers, name in ((1, "PostgreSQL, 1 worker"), (2, "PostgreSQL, 2 workers")):
            misses += _flat_out(name, stocked, tables, cluster=cluster, workers=workers)
    return misses


def _flat_out(name, stocked, tables, **how):
    misses, times = [], [[0] * FLAT_OUT for _ in tables]
    for kind in (EVENTS, PANELS):
        with serving(stocked, **how) as server:
            outcome, usage, actions = load(server, tables, kind, times, in_step=True)
        seconds = outcome.seconds[-1]
        print(
            f"| {name} | {NAMES[kind]} | {actions / seconds:.0f} | {usage.cpu / seconds:.1f} "
            f"| {outcome.faults} | {usage.megabytes:.0f} MB |",
            flush=True,
        )
        misses += [f"{name}, {NAMES[kind]}: no delivery lost"] * bool(outcome.faults)
    return misses
