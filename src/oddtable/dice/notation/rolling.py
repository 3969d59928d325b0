"""Rolls a whole notation, and explains the total."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from oddtable.dice.notation.keeping import ranks_kept
from oddtable.dice.notation.pool_rolling import Fallen, PoolRoll
from oddtable.dice.notation.trays import Thrown, Tray, Typed
from oddtable.dice.notation.tree import (
    ARITHMETIC,
    COMPARISONS,
    Chain,
    Comparison,
    Group,
    Labelled,
    Negated,
    Node,
    Notation,
    Number,
    Pool,
)
from oddtable.dice.sources import Dice, Faces, Hand


@dataclass(frozen=True)
class Rolled:
    total: int
    fallen: Sequence[Fallen]  # in the order drawn, which is the order for typing them in
    reasons: Sequence[str]

    @property
    def faces(self) -> Faces:
        return tuple(each.face for each in self.fallen)

    @property
    def hands(self) -> tuple[Hand, ...]:
        """Runs of alike dice, whose role says what became of them."""
        runs = groupby(self.fallen, lambda each: (each.die.sides, each.role))
        return tuple(Hand(len(list(run)), sides, role) for (sides, role), run in runs)


def roll(notation: Notation, dice: Dice, hands: Sequence[Hand] = (), faces: Faces = ()) -> Rolled:
    """A correction passes the `hands` and `faces` that it keeps, and rolls only what it adds."""
    return _Roller(Thrown(dice, hands, faces)).roll(notation)


def read(notation: Notation, faces: Sequence[int]) -> Rolled:
    """With real dice, which must be just those that the roll takes."""
    tray = Typed(faces)
    rolled = _Roller(tray).roll(notation)
    tray.check_empty()
    return rolled


class _Roller:
    def __init__(self, tray: Tray) -> None:
        self._tray = tray
        self._fallen: list[Fallen] = []
        self._reasons: list[str] = []

    def roll(self, notation: Notation) -> Rolled:
        return Rolled(self._total(notation.root), self._fallen, self._reasons)

    def _total(self, node: Node) -> int:
        match node:
            case Number(value):
                return value
            case (Pool() as pool) | Labelled(Pool() as pool):
                return self._pool(pool, str(node))
            case Labelled(inner):
                return self._total(inner)
            case Negated(inner):
                return -self._total(inner)
            case Group():
                return self._group(node)
            case Chain(first, rest):
                total = self._total(first)
                for sign, operand in rest:
                    total = self._operate(total, sign, self._total(operand))
                return total
            case Comparison(left, sign, right):
                total, target = self._total(left), self._total(right)
                holds = COMPARISONS[sign](total, target)
                self._reasons.append(f"{total} {sign} {target} is {'true' if holds else 'false'}")
                return int(holds)

    def _operate(self, left: int, sign: str, right: int) -> int:
        result = ARITHMETIC[sign](left, right)
        if sign == "/" and left % right:
            self._reasons.append(f"{left} / {right} rounds down to {result}")
        return result

    def _pool(self, pool: Pool, name: str) -> int:
        rolled = PoolRoll(pool, self._tray)
        self._fallen += rolled.fallen
        shown = [str(each) for each in rolled.fallen if not each.merged] or ["nothing"]
        told = f"{', '.join(shown)}: {rolled.total}" if pool.modifiers else " ".join(shown)
        self._reasons.append(f"{name} rolled {told}")
        return rolled.total

    def _group(self, group: Group) -> int:
        totals, dice = [], []
        for member in group.members:
            start = len(self._fallen)
            totals.append(self._total(member))
            dice.append(self._fallen[start:])
        ranked = sorted(range(len(totals)), key=totals.__getitem__)
        kept = {ranked[rank] for rank in ranks_kept(len(totals), group.keeps)}
        for place in set(ranked) - kept:
            for each in dice[place]:
                each.leave("dropped")
        total = sum(totals[place] for place in kept)
        if group.keeps:
            shown = (
                f"{n}{'' if place in kept else ' (dropped)'}" for place, n in enumerate(totals)
            )
            self._reasons.append(f"{group} had {', '.join(shown)}: {total}")
        return total
