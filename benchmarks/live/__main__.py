"""A live server under load, with a long log, and starting. It needs Linux, and a quiet machine.

python -m benchmarks.live [latency] [saturation] [long-log] [start] [--tables N] [--seconds N]
"""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.live import client, delivery, long_log, start, stock

PARTS = ("latency", "saturation", "long-log", "start")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--rate", type=float, default=delivery.RATE, help="actions a second")
    parser.add_argument("--seconds", type=float, default=15)
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"There is no part called {unknown.pop()}.")
    parts = asked.parts or PARTS
    times = client.schedule(asked.tables, max(asked.rate, delivery.AN_EASY_PACE), asked.seconds)
    missed = False
    with TemporaryDirectory() as home:
        stock.open_folder(data := Path(home))
        loaded = {"latency", "saturation"} & set(parts)
        requests = max(delivery.FLAT_OUT, *map(len, times))
        tables = stock.community(asked.tables if loaded else 1, requests)
        aged = long_log.tables() if "long-log" in parts else []
        stock.close_folder()
        runs = {
            "latency": lambda: delivery.latency(data, tables, asked.rate, asked.seconds),
            "saturation": lambda: delivery.saturation(data, tables[: delivery.TABLES_FLAT_OUT]),
            "long-log": lambda: long_log.compare(data, aged),
            "start": lambda: start.compare(data, tables),
        }
        for part in parts:
            print(f"## {part}\n", flush=True)
            misses = runs[part]()
            print("", *(f"Missed. {each}." for each in misses), sep="\n")
            print("" if misses else "Every target holds.\n", flush=True)
            missed |= bool(misses)
    sys.exit(missed)


if __name__ == "__main__":
    main()
