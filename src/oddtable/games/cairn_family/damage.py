"""Damage dice, armor, and the pool that soaks a hit before the body does."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct

from oddtable.dice.notation import Sum, parse_sum
from oddtable.dice.sources import Dice, Hand
from oddtable.engine.explanation import Line, why
from oddtable.errors import BadInput
from oddtable.games.cairn_family.records import MOST_ARMOR, Creature

MOST_DICE, MOST_SIDES = 8, 100
_HIGHEST_OF = re.compile(r"1?d\d+(?:\+1?d\d+)+|\{(?:1?d\d+,)+1?d\d+\}kh1?")


class Damage(Struct, frozen=True):
    """One or more rolls, of which the highest counts."""

    rolls: tuple[Sum, ...]

    def __str__(self) -> str:
        each = [re.sub(r"\b1d", "d", str(roll)) for roll in self.rolls]
        return each[0] if len(each) == 1 else f"{{{','.join(each)}}}kh"

    def __or__(self, other: "Damage") -> "Damage":
        return Damage(self.rolls + other.rolls)

    @property
    def hands(self) -> tuple[Hand, ...]:
        return tuple(hand for roll in self.rolls for hand in roll.hands)

    def each(self, dice: Dice) -> tuple[int, ...]:
        return tuple(max(dice.step(_total, roll), 0) for roll in self.rolls)

    def read(self, dice: Dice) -> int:
        highest = dice.fold(max, _total, self.rolls)
        return highest if highest > 0 else 0


def _total(dice: Dice, roll: Sum) -> int:
    return roll.read(dice)


@lru_cache(maxsize=256)
def read_damage(text: str) -> Damage:
    """A weapon's dice as Cairn prints them: `d8+d8` is the higher of two, while `d6+1` adds."""
    compact = "".join(text.lower().split())
    parts = re.findall(r"1?d\d+", compact) if _HIGHEST_OF.fullmatch(compact) else [text]
    damage = Damage(tuple(map(parse_sum, parts)))
    if damage.rolls[0].comment:
        raise BadInput(
            f"Damage is only dice, such as d8. Put {damage.rolls[0].comment!r} in the notes."
        )
    hands = damage.hands
    if sum(hand.count for hand in hands) > MOST_DICE or any(h.sides > MOST_SIDES for h in hands):
        raise BadInput(f"Damage may have {MOST_DICE} dice of {MOST_SIDES} sides at most.")
    return damage


def armor_of(creature: Creature[Any]) -> tuple[int, list[Line]]:
    """Its own armor and what it wears or holds, capped, with the reasons."""
    to = creature.numbers_audience
    parts = [(item.name, item.armor) for item in creature.items.values() if item.equipped]
    parts = [(name, armor) for name, armor in [("its own", creature.armor), *parts] if armor]
    worn = sum(armor for _, armor in parts)
    sums = ", ".join(f"{name} {armor}" for name, armor in parts)
    lines = [why(f"{creature.name}'s armor: {sums}", to=to)] if parts else []
    if worn > MOST_ARMOR:
        lines.append(why(f"Armor {worn} counts as {MOST_ARMOR}", "armor.cap", to=to))
    return min(worn, MOST_ARMOR), lines


class Soaked(NamedTuple):
    damage: int  # after armor
    pool: int  # what is left of HP, Grit or Guard
    excess: int


def soak(rolled: int, armor: int, pool: int) -> Soaked:
    damage = max(rolled - min(armor, MOST_ARMOR), 0)
    return Soaked(damage, max(pool - damage, 0), max(damage - pool, 0))
