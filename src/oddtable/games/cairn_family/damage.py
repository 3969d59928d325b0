"""Damage dice, armor, and the pool that soaks a hit before the body does."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache, reduce
from operator import or_
from typing import Any, NamedTuple

from msgspec import Struct

from oddtable.dice.notation import Sum, parse_sum
from oddtable.dice.sources import Dice, Hand
from oddtable.engine.explanation import Line, why
from oddtable.errors import BadInput
from oddtable.games.cairn_family.records import MOST_ARMOR, Creature

MOST_DICE, MOST_SIDES = 8, 100
_HIGHEST_OF = re.compile(r"1?d\d+(?:\+1?d\d+)+|\{(?:1?d\d+,)+1?d\d+\}kh1?")


class Damage(Struct, frozen=True, cache_hash=True, dict=True):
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

    @cached_property
    def _sides(self) -> tuple[int, ...]:
        """Of each roll, if every one is a single die, as with nearly every weapon."""
        sides = tuple([roll.one_die for roll in self.rolls])
        return sides if all(sides) else ()

    def read(self, dice: Dice) -> int:
        if self._sides:
            return dice.highest(self._sides)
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


@lru_cache(maxsize=1024)
def highest_of(*damages: str) -> Damage:
    return reduce(or_, map(read_damage, damages))


def armor_worn(creature: Creature[Any]) -> int:
    """Its own armor and what it wears or holds, capped."""
    return min(_all_armor(creature), MOST_ARMOR)


def _all_armor(creature: Creature[Any]) -> int:
    armor = creature.armor
    for item in creature.items.values():
        if item.equipped:
            armor += item.armor
    return armor


def armor_reasons(creature: Creature[Any]) -> Iterator[Line]:
    to = creature.numbers_audience
    worn = [(item.name, item.armor) for item in creature.items.values() if item.equipped]
    parts = [f"{name} {armor}" for name, armor in [("its own", creature.armor), *worn] if armor]
    if parts:
        yield why(f"{creature.name}'s armor: {', '.join(parts)}", to=to)
    if (armor := _all_armor(creature)) > MOST_ARMOR:
        yield why(f"Armor {armor} counts as {MOST_ARMOR}", "armor.cap", to=to)


def armor_of(creature: Creature[Any]) -> tuple[int, list[Line]]:
    return armor_worn(creature), [*armor_reasons(creature)]


class Soaked(NamedTuple):
    damage: int  # after armor
    pool: int  # what is left of HP, Grit or Guard
    excess: int


@lru_cache(maxsize=4096)
def soak(rolled: int, armor: int, pool: int) -> Soaked:
    damage = max(rolled - min(armor, MOST_ARMOR), 0)
    return Soaked(damage, pool - damage, 0) if damage < pool else Soaked(damage, 0, damage - pool)
