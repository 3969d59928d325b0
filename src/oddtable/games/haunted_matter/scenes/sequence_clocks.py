"""How a key test moves a sequence's failure clock. Pure, so it also gives the exact odds."""

from fractions import Fraction

from msgspec import Struct

from oddtable.dice.odds import odds
from oddtable.dice.sources import Dice, Hand
from oddtable.games.haunted_matter.records.scenes import Sequence
from oddtable.games.haunted_matter.words import Outcome

CRITICALS: dict[Outcome, int] = {"critical-success": -1, "critical-failure": 1}


class Swing(Struct, frozen=True):
    """The dice that follow a key test. It reads as the number of them that count."""

    dice: int
    counting: tuple[int, ...]
    each: int  # what one that counts does to the failure clock
    besides: int
    rule: str

    @property
    def hands(self) -> tuple[Hand, ...]:
        return (Hand(self.dice, 6),)

    def read(self, dice: Dice) -> int:
        return sum(face in self.counting for face in dice.roll(self.dice, 6))

    def change(self, counted: int) -> int:
        return counted * self.each + self.besides


def most_risk_dice(size: int) -> int:
    return size // 2 + 1


def empty(sequence: Sequence) -> int:
    return sequence.plan.size - sequence.failure


def swing_of(sequence: Sequence, outcome: Outcome, stalls: bool = False) -> Swing:
    size, besides = sequence.plan.size, CRITICALS.get(outcome, 0)
    if outcome in ("full", "critical-success"):
        return Swing(size // 2, (5, 6), -1, besides, "sequence.full")
    risk = min(empty(sequence), most_risk_dice(size))
    if outcome == "partial":
        return Swing(risk, (1, 2), 1, besides, "sequence.partial")
    return Swing(risk, (1, 2) if stalls else (1, 2, 3), 1, besides, "sequence.failure")


def chance_of_filling(sequence: Sequence, outcome: Outcome, stalls: bool = False) -> Fraction:
    swing = swing_of(sequence, outcome, stalls)
    return odds(swing.read).chance(lambda counted: swing.change(counted) >= empty(sequence))
