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
    rolled = attack.read_without_objects(dice)
    return rolled.weapon if dice.step(_lands_from, rolled.total, attack, save) else None


# The dice that deal no damage are folded into a yes or a no, so that the odds stay quick.
def _lands_from(dice: Dice, total: int, attack: Check, save: Check) -> bool:
    return lands(total, dice.step(_left_to_reach, attack, save))


def _left_to_reach(dice: Dice, attack: Check, save: Check) -> int:
    helped = attack.read_objects(dice)
    return dice.step(total_of, save) - helped
