"""Times a crowded attack's odds beside icepool: `python -m benchmarks.action_points_odds`."""

from fractions import Fraction

from icepool import d

from benchmarks.odds_preview import RUNS, milliseconds
from oddtable.dice.odds import forget, odds
from oddtable.games.action_points.check import Check, Die
from oddtable.games.action_points.wounds import blow
from oddtable.games.cairn_family.damage import read_damage


def die(name: str, advantage: int = 0) -> Die:
    return Die(name, read_damage(name), advantage)


OBJECTS = (die("d4", 1), die("d6", 1), die("d6"))
ATTACK = Check(12, advantage=3, weapon=die("d10", 2), objects=OBJECTS)
SAVE = Check(11, advantage=1, objects=(die("d4"), die("d8")))


def ours() -> dict[int, Fraction]:
    return dict(odds(lambda dice: blow(dice, ATTACK, SAVE) or 0))


def peer() -> dict[int, Fraction]:
    attack = d(20).highest(4) + 12 + d(4).highest(2) + d(6).highest(2) + d(6)
    lead = attack - (d(20).highest(2) + 11 + d(4) + d(8))
    dealt = d(10).highest(3).map(lambda weapon: (lead + weapon >= 0).if_else(weapon, 0))
    return {damage: dealt.probability(damage) for damage in dealt}


def main() -> None:
    if ours() != peer():
        raise SystemExit("The distributions differ.")
    print(f"12 dice against a Save of 4; median CPU time of {RUNS} runs")
    print(f"oddtable, cold {milliseconds(ours, forget):6.1f} ms")
    print(f"oddtable, warm {milliseconds(ours):6.1f} ms")
    print(f"icepool        {milliseconds(peer):6.1f} ms")


if __name__ == "__main__":
    main()
