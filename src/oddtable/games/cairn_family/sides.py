"""A side's attacks, declared first and rolled together, for the two games that pool them."""

from collections.abc import Collection, Iterable
from typing import Any, Literal, TypeVar

from oddtable.games.cairn_family.records import Creature, Item, Record

Position = Literal["normal", "enhanced", "impaired"]


class Declared(Record, kw_only=True):
    """One creature's attack, waiting for its side to roll. A game subclasses it."""

    attacker: str
    targets: list[str]  # several for a blast
    weapons: list[str] = []  # none: unarmed
    position: Position = "normal"


D = TypeVar("D", bound=Declared)
T = TypeVar("T", bound=Item | Creature[Any])


def by_target(declared: Iterable[D]) -> dict[str, list[D]]:
    """Each target's pool, in the order in which the targets were first named."""
    pools: dict[str, list[D]] = {}
    for attack in declared:
        for target in attack.targets:
            pools.setdefault(target, []).append(attack)
    return pools


def net_position(positions: Collection[Position]) -> Position:
    """Enhanced and impaired cancel, and neither stacks."""
    if "enhanced" in positions:
        return "normal" if "impaired" in positions else "enhanced"
    return "impaired" if "impaired" in positions else "normal"


def once(things: list[T] | None) -> list[T]:
    """Without any that was picked twice."""
    if things and len(things) > 1:
        return list({thing.id: thing for thing in things}.values())
    return things or []
