"""Dice and numbers, added or subtracted: the notation whose dice are known before they fall.

Rules build their pools from these, so the shapes are stored in throws and are a released format.
"""

import re

from msgspec import Struct

from oddtable.dice.notation.parser import parse
from oddtable.dice.notation.tree import Chain, Die, Negated, Node, Number, Pool
from oddtable.dice.sources import Dice, Hand
from oddtable.errors import BadInput

_PLAIN = re.compile("([1-9]?)d([1-9][0-9]?)")


class Term(Struct, frozen=True):
    sign: int
    count: int
    sides: int = 0  # none: `count` is a plain number


class Sum(Struct, frozen=True):
    terms: tuple[Term, ...]
    comment: str = ""

    def __str__(self) -> str:
        return "".join(
            ("+" if term.sign > 0 else "-")
            + (f"{term.count}d{term.sides}" if term.sides else str(term.count))
            for term in self.terms
        ).removeprefix("+")

    @property
    def hands(self) -> tuple[Hand, ...]:
        return tuple(Hand(term.count, term.sides) for term in self.terms if term.sides)

    @property
    def one_die(self) -> int:
        """Its sides, if the sum is a single die and nothing more. Otherwise 0."""
        term = self.terms[0]
        return term.sides if len(self.terms) == term.sign == term.count == 1 else 0

    def read(self, dice: Dice) -> int:
        total = 0
        for term in self.terms:
            amount = dice.total(term.count, term.sides) if term.sides else term.count
            total += term.sign * amount
        return total


def parse_sum(text: str) -> Sum:
    if plain := _PLAIN.fullmatch(text):  # as nearly every weapon is
        return Sum((Term(1, int(plain[1] or 1), int(plain[2])),))
    notation = parse(text)
    return Sum(tuple(_terms(notation.root, 1)), notation.comment)


def _terms(node: Node, sign: int) -> list[Term]:
    match node:
        case Number(value):
            return [Term(sign, value)]
        case Pool(count, Die(sides, fate=False), ()):
            return [Term(sign, count, sides)]
        case Negated(inner):
            return _terms(inner, -sign)
        case Chain(first, rest) if rest[0][0] in "+-":
            later = (_terms(each, sign if mark == "+" else -sign) for mark, each in rest)
            return _terms(first, sign) + [term for terms in later for term in terms]
    raise BadInput(
        f"{str(node)[:20]!r} cannot be used here. Write dice and numbers joined by + or -,"
        " such as 2d6+1."
    )
