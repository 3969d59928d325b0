"""The one roll of the game: a d20, a score and some Object Dice. Pure, for tables and odds."""

from operator import add
from typing import Literal, NamedTuple

from msgspec import Struct

from oddtable.dice.odds import Odds, odds
from oddtable.dice.sources import Dice, Faces, GivenDice, Hand
from oddtable.engine.explanation import Line, why
from oddtable.games.cairn_family.damage import Damage, read_damage

Kind = Literal["action", "save"]
D20 = read_damage("d20")
AVERAGE_SCORE = 10


class Die(Struct, frozen=True, cache_hash=True):
    """One die of a roll, with a copy for each Advantage or Disadvantage."""

    name: str
    dice: Damage
    advantage: int = 0

    @property
    def hands(self) -> tuple[Hand, ...]:
        return self.dice.hands * (abs(self.advantage) + 1)

    def read(self, dice: Dice) -> int:
        if not self.advantage:
            return self.dice.read(dice)
        if self.advantage > 0:
            return Damage(self.dice.rolls * (1 + self.advantage)).read(dice)
        kept: int = dice.fold(min, _read, (self.dice,) * (1 - self.advantage))
        return kept


def _read(dice: Dice, die: Die | Damage) -> int:
    return die.read(dice)


class Rolled(NamedTuple):
    total: int
    natural: int
    weapon: int  # the Weapon Die, which is also the damage


class Check(Struct, frozen=True):
    score: int
    attribute: str = "score"
    advantage: int = 0
    weapon: Die | None = None
    objects: tuple[Die, ...] = ()
    reasons: tuple[Line, ...] = ()

    @property
    def base(self) -> Die:
        return Die("d20", D20, self.advantage)

    @property
    def dice(self) -> list[Die]:
        return [self.base, *([self.weapon] if self.weapon else []), *self.objects]

    @property
    def hands(self) -> tuple[Hand, ...]:
        """Neighbours of a kind are one hand, so that a card says 2d20 and not 1d20, 1d20."""
        merged: list[Hand] = []
        for hand in (hand for die in self.dice for hand in die.hands):
            alike = merged.pop().count if merged and merged[-1].sides == hand.sides else 0
            merged.append(Hand(hand.count + alike, hand.sides))
        return tuple(merged)

    def read(self, dice: Dice) -> Rolled:
        natural = self.base.read(dice)
        weapon = self.weapon.read(dice) if self.weapon else 0
        helped = dice.fold(add, _read, self.objects) if self.objects else 0
        return Rolled(natural + self.score + weapon + helped, natural, weapon)

    def without_weapon(self, dice: Dice) -> int:
        """The total, but for any Weapon Die."""
        rolled: int = dice.fold(add, _read, (self.base, *self.objects))
        return self.score + rolled

    def totals(self) -> Odds[int]:
        return odds(self.read).map(lambda rolled: rolled.total)

    def formula(self) -> str:
        base = f"d20 + {self.attribute} {self.score}"
        return " + ".join([base, *(f"{die.name} {die.dice}" for die in self.dice[1:])])

    def explain(self, faces: Faces, kind: Kind, to: str) -> list[Line]:
        given = GivenDice(faces)
        kept = [(die, die.read(given)) for die in self.dice]
        lines = [why(line.text, *line.rules, to=to) for line in self.reasons]
        for die, face in kept:
            if die.advantage:
                end, rule = ("high", "advantage") if die.advantage > 0 else ("low", "disadvantage")
                text = f"{die.name}: the {end}est of {abs(die.advantage) + 1} is {face}"
                lines.append(why(text, f"check.{rule}", to=to))
        parts = [f"{die.name} {face}" for die, face in kept]
        parts.insert(1, f"{self.attribute} {self.score}")
        rules = (f"{kind}.roll", "check.attribute", "check.object-dice" * (len(kept) > 1))
        whole = self.score + sum(face for _, face in kept)
        return [*lines, why(f"{' + '.join(parts)} = {whole}", *rules, to=to)]


def succeeds(kind: Kind, total: int, against: int) -> bool:
    """A tie goes to the Initiator, and a DC stands in for whichever side is absent."""
    return total >= against if kind == "action" else total > against


def outrolls(dice: Dice, kind: Kind, check: Check, rival: Check) -> bool:
    return succeeds(kind, dice.step(_total, check), dice.step(_total, rival))


def _total(dice: Dice, check: Check) -> int:
    return check.read(dice).total


# What a player's odds assume in place of a secret roll.
STRANGER = Check(AVERAGE_SCORE)
ARMED_STRANGER = Check(AVERAGE_SCORE, weapon=Die("weapon", read_damage("d6")))
