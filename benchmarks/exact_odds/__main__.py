"""Prints the table, and whether each target holds. Words on the command line pick cases by name."""

import sys
from importlib.metadata import version
from statistics import geometric_mean

from benchmarks.exact_odds.cases import CASES, Case
from benchmarks.exact_odds.timing import Times, measure


def main() -> None:
    wanted = " ".join(sys.argv[1:]).lower()
    cases = [case for case in CASES if wanted in case.name.lower()]
    if not cases:
        raise SystemExit(f"No case has {wanted!r} in its name.")
    print("Median CPU time in ms, from empty caches. All three give the same fractions.\n")
    peers = " | ".join(f"{name} {version(name)}" for name in ("icepool", "dyce"))
    print(f"| Case | Reading the words | oddtable | {peers} | Speed against the faster peer |")
    print("|---|--:|--:|--:|--:|--:|")
    measured = {}
    for case in cases:
        times = measured[case] = measure(case)
        cells = " | ".join(f"{seconds * 1000:.3f}" for seconds in times)
        print(f"| {case.name} | {cells} | {times.peer / times.ours:.2f}× |", flush=True)
    if len(cases) == len(CASES):
        print_targets(measured)


def print_targets(measured: dict[Case, Times]) -> None:
    print("\n| Target | Needs | The odds alone | With reading the words |")
    print("|---|--:|---|---|")
    targets = (
        ("The worst notation", 1, "notation", min),
        ("The worst attack", 0.5, "attack", min),
        ("The geometric mean of all cases", 3, None, geometric_mean),
    )
    for name, needed, kind, summary in targets:
        times = [each for case, each in measured.items() if kind in (None, case.kind)]
        alone = summary(each.peer / each.ours for each in times)
        whole = summary(each.peer / (each.reading + each.ours) for each in times)
        cells = (f"{n:.2f}×, {'holds' if n >= needed else 'missed'}" for n in (alone, whole))
        print(f"| {name} | {needed}× | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
