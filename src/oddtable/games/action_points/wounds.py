"""What a hit does to HP and STR. Pure, for tables, odds and forecasts."""

from functools import lru_cache
from operator import sub
from typing import NamedTuple

from msgspec.structs import replace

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


@lru_cache(maxsize=4096)
def wound(rolled: int, armor: int, hp: int, strength: int) -> Wound:
    damage, left, excess = soak(rolled, armor, hp)
    strength = max(strength - excess, 0)
    scar = min(hp, LAST_SCAR) if strength and not left else 0
    return Wound(damage, left, strength, excess, scar)


def lands(attack: int, save: int) -> bool:
    return not succeeds("save", save, attack)


def total_of(dice: Dice, check: Check) -> int:
    return check.read(dice).total if check.weapon else check.without_weapon(dice)


def blow(dice: Dice, attack: Check, save: Check) -> int | None:
    """The damage rolled, or None for a miss. For odds: it takes the dice out of their order."""
    weapon = attack.weapon.read(dice) if attack.weapon else 0
    return weapon if dice.against(lands, -weapon, _lead, attack, save) else None


def _lead(dice: Dice, attack: Check, save: Check) -> int:
    """How far the attack is ahead of the Save, by the dice that deal no damage."""
    lead: int = dice.fold(sub, total_of, (replace(attack, weapon=None), save))
    return lead
