"""Rolls that people from other tools or books may mean another way."""

from oddtable.dice.notation.tree import (
    Chain,
    Comparison,
    Count,
    Group,
    Keep,
    Notation,
    Number,
    Pool,
    unlabelled,
)


def hints(notation: Notation) -> list[str]:
    match notation.root:
        case Comparison(left, sign, Number(target)):
            pool = unlabelled(left)
            if (
                isinstance(pool, Pool)
                and pool.count > 1
                and target in pool.die.faces
                and not any(isinstance(each, Count) for each in pool.modifiers)
            ):
                return [f"This tests the sum. To count dice, write {pool}cs{sign}{target}."]
    return []


def keeping_highest(notation: Notation) -> Notation | None:
    """`d6+d8` as `{d6,d8}kh`. None for anything but single dice joined by `+`."""
    root = notation.root
    if not isinstance(root, Chain) or any(sign != "+" for sign, _ in root.rest):
        return None
    members = (root.first, *(node for _, node in root.rest))
    for pool in map(unlabelled, members):
        if not isinstance(pool, Pool) or pool.count != 1 or pool.modifiers or pool.die.fate:
            return None
    return Notation(Group(members, (Keep(1),)), notation.comment)
