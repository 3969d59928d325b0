"""A side's attacks, declared first and rolled together, for the two games that pool them."""

from collections.abc import Iterable
from typing import Literal, TypeVar

from oddtable.games.cairn_family.records import Record

Position = Literal["normal", "enhanced", "impaired"]


class Declared(Record, kw_only=True):
    """One creature's attack, waiting for its side to roll. A game subclasses it."""

    attacker: str
    targets: list[str]  # several for a blast
    weapons: list[str] = []  # none: unarmed
    position: Position = "normal"


D = TypeVar("D", bound=Declared)


def by_target(declared: Iterable[D]) -> dict[str, list[D]]:
    """Each target's pool, in the order in which the targets were first named."""
    pools: dict[str, list[D]] = {}
    for attack in declared:
        for target in attack.targets:
            pools.setdefault(target, []).append(attack)
    return pools


def net_position(positions: Iterable[Position]) -> Position:
    """Enhanced and impaired cancel, and neither stacks."""
    found = set(positions) - {"normal"}
    return found.pop() if len(found) == 1 else "normal"
