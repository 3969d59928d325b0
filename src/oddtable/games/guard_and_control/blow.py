"""An attack's dice and what they do. Pure, so the table, the odds and quick rolls all use it."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct

from oddtable.dice.sources import Dice, Hand
from oddtable.engine.explanation import Line, why
from oddtable.games.cairn_family.damage import Damage, highest_of, soak
from oddtable.games.cairn_family.sides import Position
from oddtable.games.guard_and_control.saves import Save

MOST_GROUP_BONUS, LAST_SCAR = 5, 12
State = Literal["standing", "critical", "dead"]


def damage_at(position: Position, weapons: Sequence[str]) -> Sequence[str]:
    """The damage that one attacker rolls."""
    if position != "normal":
        return ("d12",) if position == "enhanced" else ("d4",)
    return weapons or ("d4",)


def attack_dice(name: str, weapons: Sequence[str], position: Position) -> tuple[list[str], Line]:
    """That damage, and why."""
    dice = [*damage_at(position, weapons)]
    if position != "normal":
        return dice, why(f"{name}: {dice[0]}, {position}", f"combat.{position}")
    if not weapons:
        return dice, why(f"{name}: {dice[0]}, unarmed", "combat.unarmed")
    if weapons[1:]:
        return dice, why(f"{name}: the higher of {', '.join(dice)}", "combat.dual-weapons")
    return dice, why(f"{name}: {dice[0]}", "combat.attack")


class Swing(Struct, frozen=True):
    attacker: str
    weapon: str
    damage: str


class Volley(Struct, frozen=True, dict=True):
    """All the dice aimed at one target."""

    swings: tuple[Swing, ...]
    bonus: int = 0

    @cached_property
    def damage(self) -> Damage:
        return highest_of(*[each.damage for each in self.swings])

    @property
    def hands(self) -> tuple[Hand, ...]:
        return self.damage.hands

    def read(self, dice: Dice) -> tuple[int, ...]:
        return self.damage.each(dice)

    def highest(self, dice: Dice) -> int:
        return self.damage.read(dice) + self.bonus


class Landed(NamedTuple):
    damage: int  # after Armor
    guard: int
    strength: int
    excess: int
    scar: int

    @property
    def must_save(self) -> bool:
        return self.excess > 0 and self.strength > 0


class Defence(Struct, frozen=True):
    armor: int
    guard: int
    strength: int
    scars: bool = True

    def take(self, rolled: int) -> Landed:
        return _landed(self, rolled)


@lru_cache(maxsize=4096)
def _landed(defence: Defence, rolled: int) -> Landed:
    damage, guard, excess = soak(rolled, defence.armor, defence.guard)
    scar = min(damage, LAST_SCAR) if defence.scars and damage == defence.guard else 0
    return Landed(damage, guard, max(defence.strength - excess, 0), excess, scar)


def strike(dice: Dice, volley: Volley, defence: Defence, save: Save) -> tuple[Landed, State]:
    """A whole attack with no gambit. `save` is made against whatever STR is left."""
    landed = defence.take(volley.highest(dice))
    if not landed.must_save:
        return landed, "standing" if landed.strength else "dead"
    passed = Save("strength", landed.strength, save.modifiers).passes(dice)
    return landed, "standing" if passed else "critical"
