"""What a hit does to HP and STR. Pure, for tables, odds and forecasts."""

from typing import NamedTuple

from oddtable.dice.sources import Dice
from oddtable.games.action_points.check import Check, succeeds
from oddtable.games.cairn_family.damage import soak

LAST_SCAR = 12


class Wound(NamedTuple):
    damage: int  # after Armor
    hp: int
    strength: int
    excess: int
    scar: int  # if the target is a player's character

    @property
    def forces_save(self) -> bool:
        return bool(self.excess and self.strength)


def wound(rolled: int, armor: int, hp: int, strength: int) -> Wound:
    damage, left, excess = soak(rolled, armor, hp)
    strength = max(strength - excess, 0)
    scar = min(hp, LAST_SCAR) if strength and not left else 0
    return Wound(damage, left, strength, excess, scar)


def lands(attack: int, save: int) -> bool:
    return not succeeds("save", save, attack)


def total_of(dice: Dice, check: Check) -> int:
    return check.read(dice).total


def blow(dice: Dice, attack: Check, save: Check) -> int | None:
    """The damage rolled, or None for a miss."""
    total, weapon = dice.step(_total_and_weapon, attack)
    return weapon if lands(total, dice.step(total_of, save)) else None


def _total_and_weapon(dice: Dice, attack: Check) -> tuple[int, int]:
    rolled = attack.read(dice)
    return rolled.total, rolled.weapon
