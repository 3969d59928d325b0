"""Rolls alike dice and applies their modifiers, remembering what became of each die."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from oddtable.dice.notation.trays import FATE, Tray
from oddtable.dice.notation.tree import Clamp, Count, Die, Explode, Keep, Pool, Reroll


@dataclass
class Fallen:
    die: Die
    face: int
    value: int
    notes: list[str] = field(default_factory=list)
    out: str = ""  # "dropped" or "rerolled", once it no longer counts
    exploded: bool = False
    added: list["Fallen"] = field(default_factory=list)  # dice that compounded into this one
    merged: bool = False  # it is one of those

    def __str__(self) -> str:
        notes = ", ".join(filter(None, [*self.notes, self.out]))
        return f"{self.face} ({notes})" if notes else str(self.face)

    @property
    def role(self) -> str:
        return " ".join(filter(None, [FATE * self.die.fate, "exploded" * self.exploded, self.out]))

    def leave(self, how: str) -> None:
        for each in (self, *self.added):
            each.out = each.out or how


class PoolRoll:
    def __init__(self, pool: Pool, tray: Tray) -> None:
        self._die, self._tray = pool.die, tray
        self.fallen: list[Fallen] = []  # in the order drawn
        for _ in range(pool.count):
            self._draw(pool.die.faces)
        for modifier in pool.modifiers:
            match modifier:
                case Keep():
                    self._keep(modifier)
                case Explode():
                    self._explode(modifier)
                case Reroll():
                    self._reroll(modifier)
                case Clamp():
                    self._clamp(modifier)
                case Count():
                    self._count(modifier)
        self.total = sum(each.value for each in self._counting())

    def _counting(self) -> list[Fallen]:
        return [each for each in self.fallen if not (each.out or each.merged)]

    def _draw(self, allowed: Sequence[int]) -> Fallen:
        face = self._tray.draw(self._die, allowed)
        self.fallen.append(Fallen(self._die, face, face))
        return self.fallen[-1]

    def _keep(self, keep: Keep) -> None:
        ranked = sorted(self._counting(), key=lambda each: each.value)
        kept = keep.kept(len(ranked))
        for each in ranked[: kept.start] + ranked[kept.stop :]:
            each.leave("dropped")

    def _explode(self, explode: Explode) -> None:
        """In rounds, as at a table: all the dice that match, then all the new ones that do."""
        chains = [(each, each) for each in self._counting()]
        for _ in range(explode.times):
            matching, chains = [pair for pair in chains if explode.match(pair[1].value)], []
            for first, last in matching:
                new = self._draw(self._die.faces)
                last.exploded = True
                chains.append((first, new))
                if explode.compounds:
                    new.merged = True
                    first.added.append(new)
                    first.value += new.face
                    first.notes.append(f"exploded {new.face:+} to {first.value}")
                else:
                    last.notes.append("exploded")

    def _reroll(self, reroll: Reroll) -> None:
        allowed = reroll.allowed(self._die)
        matching = [each for each in self._counting() if reroll.match(each.value)]
        while matching:
            for each in matching:
                each.leave("rerolled")
            again = [self._draw(allowed) for _ in matching]
            # Only real dice can match again: any other tray draws from what is allowed.
            matching = [each for each in again if reroll.repeats and reroll.match(each.face)]

    def _clamp(self, clamp: Clamp) -> None:
        for each in self._counting():
            if clamp(each.value) != each.value:
                each.value = clamp.number
                each.notes.append(f"{'raised' if clamp.raises else 'capped'} to {each.value}")

    def _count(self, count: Count) -> None:
        for each in self._counting():
            each.value = count(each.value)
            if each.value:
                each.notes.append("failure" if count.failures else "success")
