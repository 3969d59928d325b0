"""What a rule asks of a person, and what it shows them while they think."""

from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from typing import Protocol, TypeVar

from msgspec import Struct

from oddtable.dice.odds import Odds
from oddtable.dice.sources import Dice, Hand
from oddtable.engine.audience import ALL, Sheet
from oddtable.engine.explanation import Line
from oddtable.engine.fields import Field, Values

T_co = TypeVar("T_co", covariant=True, bound=Hashable)


class Cast(Protocol[T_co]):
    """Dice about to be thrown, and how to read them. A frozen Struct: it is stored as thrown."""

    @property
    def hands(self) -> tuple[Hand, ...]: ...

    def read(self, dice: Dice) -> T_co: ...


class Plain(Struct, frozen=True):
    """Dice that are read as they fall."""

    count: int
    sides: int

    @property
    def hands(self) -> tuple[Hand, ...]:
        return (Hand(self.count, self.sides),)

    def read(self, dice: Dice) -> tuple[int, ...]:
        return dice.roll(self.count, self.sides)


class Chance(Struct, frozen=True):
    label: str
    p: str  # an exact fraction
    tone: str = ""  # best, good, mixed, bad or worst, where results have an order of merit


class Chances(Struct, frozen=True):
    """One exact distribution, with what it assumes."""

    title: str
    rows: tuple[Chance, ...]
    assumes: str = ""
    audience: str = ALL
    rule: str = ""


def chances(
    title: str, rows: Iterable[tuple[str, Fraction, str]], assumes: str = "", to: str = ALL
) -> Chances:
    return Chances(title, tuple(Chance(name, str(p), tone) for name, p, tone in rows), assumes, to)


def spread(title: str, amounts: Odds[int], assumes: str = "", to: str = ALL) -> Chances:
    return chances(title, ((str(amount), p, "") for amount, p in sorted(amounts)), assumes, to)


class Preview(Struct, frozen=True):
    """What the choices so far would lead to."""

    lines: tuple[Line, ...] = ()
    odds: tuple[Chances, ...] = ()


class Ask(Struct, frozen=True):
    key: str  # names the question within its stage, so that an answer finds it again
    of: Sheet | None  # whoever holds this sheet is asked; None asks the GM
    title: str
    fields: tuple[Field, ...] = ()
    rule: str = ""
    preview: Callable[[Values], Preview] | None = None
    habit: bool = False  # a standing answer may settle it
