"""A forecast of four against five, beside a bare loop for the same fight, on one core.

python -m benchmarks.forecasts [GAME...] [--fights N] [--memory]
"""

import argparse
import re
import subprocess
import sys
from collections import deque
from importlib import import_module
from math import sqrt
from pathlib import Path
from time import process_time

from oddtable.analysis.forecast import studies
from oddtable.analysis.forecast.crew import Crew
from oddtable.games import GAME_IDS, game_named

TARGET = 30
RUNS = 3


def case(game):
    return import_module(f"benchmarks.forecasts.{game.replace('-', '_')}")


def ours(game, fights, seed):
    """All that the command does once the file is read. What it remembers starts empty."""
    return deque(studies.forecast(case(game).matchup(), seed, fights, Crew()), maxlen=1)[0]


def timed(work, *args):
    began = process_time()
    result = work(*args)
    return process_time() - began, result


def compare(game, fights):
    """The best of three for each, in turns, so that both meet the same machine."""
    runs = [
        (timed(ours, game, fights, seed), timed(case(game).bare, fights, seed))
        for seed in range(RUNS)
    ]
    seconds, bare_seconds = (min(run[side][0] for run in runs) for side in (0, 1))
    wins = sum(run[0][1].party_wins for run in runs) / RUNS
    rounds = sum(run[0][1].rounds_mean for run in runs) / RUNS
    bare_wins, bare_rounds = (sum(run[1][1][part] for run in runs) / RUNS for part in (0, 1))
    # Twice the margin of a difference between two such means.
    slack, first = 2 * sqrt(2 / RUNS), runs[0][0][1]
    agree = (
        abs(wins - bare_wins) < slack * first.margin
        and abs(rounds - bare_rounds) < slack * first.rounds_margin
    )
    ratio = seconds / bare_seconds
    print(
        f"| {game_named(game).name} | {seconds:.2f} s | {bare_seconds:.2f} s | {ratio:.1f} "
        f"| {wins:.1%} / {bare_wins:.1%} | {rounds:.2f} / {bare_rounds:.2f} |",
        flush=True,
    )
    return [f"{game}: the two disagree"] * (not agree) + [
        f"{game}: over {TARGET} times the bare loop"
    ] * (ratio > TARGET)


def peak_megabytes(game, fights):
    """Of a process of its own."""
    command = [sys.executable, "-m", __package__, game, "--fights", str(fights), "--peak"]
    return float(subprocess.check_output(command))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAME_IDS)
    parser.add_argument("--fights", type=int, default=10_000)
    parser.add_argument("--memory", action="store_true", help="peak memory instead, on Linux")
    parser.add_argument("--peak", action="store_true", help=argparse.SUPPRESS)
    asked = parser.parse_args()
    if asked.peak:
        ours(asked.games[0], asked.fights, 0)
        # Not getrusage, whose peak a process inherits from its parent.
        print(int(re.search(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[1]) / 2**10)
    elif asked.memory:
        sizes = (asked.fights, 10 * asked.fights)
        print(f"| Game | {sizes[0]:,} fights | {sizes[1]:,} |\n|---|---|---|")
        for game in asked.games:
            peaks = " | ".join(f"{peak_megabytes(game, fights):.0f} MB" for fights in sizes)
            print(f"| {game_named(game).name} | {peaks} |", flush=True)
    else:
        print("| Game | oddtable | Bare loop | Ratio | Won | Rounds |\n|---|---|---|---|---|---|")
        if misses := [miss for game in asked.games for miss in compare(game, asked.fights)]:
            sys.exit("\n".join(misses))


if __name__ == "__main__":
    main()
