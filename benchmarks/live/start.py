"""From starting `oddtable serve` to its first answers."""

import shutil
import socket
import subprocess
import sys
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from oddtable.games import GAME_IDS

RUNS = 5
ABOUT_A_SECOND = 1.5
HOST_KEY = "the-host-key-of-this-benchmark"


def first_answer(data, path, cookie):
    """Seconds from the start of a new process until it has answered this."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = ["--host", "127.0.0.1", "--port", str(port), "--data", data, "--no-browser"]
    began = perf_counter()
    server = subprocess.Popen(
        [sys.executable, "-m", "oddtable", "serve", *options],
        stdout=subprocess.DEVNULL,
        env={"ODDTABLE_HOST_KEY": HOST_KEY},
    )
    try:
        while server.poll() is None:
            with suppress(ConnectionRefusedError):
                line = HTTPConnection("127.0.0.1", port)
                line.request("GET", path, headers={"Cookie": cookie})
                response = line.getresponse()
                response.read()
                if response.status != 200:
                    break
                return perf_counter() - began
            sleep(0.01)
        raise RuntimeError(f"The server did not answer {path}.")
    finally:
        server.kill()
        server.wait()


def compare(stocked, tables):
    """Returns the misses."""
    table = next(each for each in tables if each.game == GAME_IDS[0])
    seat, host = f"seat-{table.id}={list(table.keys.values())[-1]}", f"host={HOST_KEY}"
    cases = {
        "The first answer": (True, "/healthz", "", ABOUT_A_SECOND),
        "The home page": (True, "/", host, ABOUT_A_SECOND),
        "The home page, with no data folder yet": (False, "/", host, ABOUT_A_SECOND),
        "A player's page, in the largest game": (True, f"/t/{table.id}/", seat, None),
    }
    print(f"| From the command to | Median of {RUNS} |\n|---|---|")
    misses = []
    with TemporaryDirectory() as home:
        kept = shutil.copytree(stocked, Path(home, "kept"))
        for name, (has_tables, path, cookie, target) in cases.items():
            seconds = median(
                first_answer(kept if has_tables else Path(home, str(run)), path, cookie)
                for run in range(RUNS)
            )
            print(f"| {name} | {seconds:.2f} s |", flush=True)
            if target and seconds > target:
                misses.append(f"{name}: within {target} s")
    return misses
