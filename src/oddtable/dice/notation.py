"""Plain dice notation: dice and numbers, added or subtracted, and a comment."""

import re
from itertools import accumulate

from msgspec import Struct

from oddtable.dice.odds import Odds, TooManyBranches
from oddtable.dice.sources import Dice, Hand
from oddtable.errors import BadInput

MAX_LENGTH = 500
MAX_DICE_IN_TERM = 100
MAX_DICE = 200
MAX_SIDES = 1000
MAX_NUMBER = 1_000_000
MAX_TOTALS = 20_000

_TERM = re.compile(r"\s*([-+−]?)\s*(?:([0-9]*)d([0-9]+|%)|([0-9]+))", re.IGNORECASE)
_MODIFIER = r"(?:[kdp][hl]|df|r[or]|xo|c[sf]|min?|max?|[kdrex])"
# A word that looks like more notation is refused, so that no part of a roll is ever ignored.
# Letters that merely could be a row of modifiers, as in "dex", are a word.
_NOTATION_WORD = re.compile(
    rf"{_MODIFIER}(?!\w)|{_MODIFIER}++(?:[0-9<>=!%(\[]|(?<=[kdp][hl])(?!\w))", re.IGNORECASE
)


class Term(Struct, frozen=True):
    sign: int
    count: int
    sides: int = 0  # none: `count` is a plain number


class Notation(Struct, frozen=True):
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

    def read(self, dice: Dice) -> int:
        return sum(
            term.sign * (sum(dice.roll(term.count, term.sides)) if term.sides else term.count)
            for term in self.terms
        )

    def odds(self) -> Odds[int]:
        """By convolution, which stays quick where running every branch would not."""
        if sum(hand.count * hand.sides for hand in self.hands) > MAX_TOTALS:
            raise TooManyBranches
        lowest, weights = 0, [1]
        for term in self.terms:
            if not term.sides:
                lowest += term.sign * term.count
                continue
            lowest += term.count if term.sign > 0 else -term.count * term.sides
            for _ in range(term.count):
                running = [0] * term.sides + list(accumulate(weights + [0] * (term.sides - 1)))
                weights = [
                    high - low for low, high in zip(running, running[term.sides :], strict=False)
                ]
        return Odds(tuple(enumerate(weights, lowest)), sum(weights))


def parse(text: str) -> Notation:
    if len(text) > MAX_LENGTH:
        raise BadInput(f"A roll may be {MAX_LENGTH} characters long at most.")
    terms: list[Term] = []
    position = 0
    while (found := _TERM.match(text, position)) and (found[1] or not terms):
        terms.append(_term(found))
        position = found.end()
    rest = text[position:].strip()
    is_word = text[position : position + 1].isspace() and rest[:1].isalpha()
    is_remark = is_word and not _NOTATION_WORD.match(rest)
    if not terms or (rest and not rest.startswith("#") and not is_remark):
        place = len(text.rstrip()) - len(rest) + 1
        problem = (
            f"{rest[:20]!r} at position {place} is not understood" if rest else "No dice given"
        )
        raise BadInput(
            f"{problem}. Write dice and numbers joined by + or -, such as 2d6+1;"
            " a comment starts with #."
        )
    if sum(term.count for term in terms if term.sides) > MAX_DICE:
        raise BadInput(f"A roll may have {MAX_DICE} dice at most.")
    return Notation(tuple(terms), rest.removeprefix("#").strip())


def _term(found: re.Match[str]) -> Term:
    sign = 1 if found[1] in ("", "+") else -1
    if found[4]:
        if int(found[4]) > MAX_NUMBER:
            raise BadInput(f"A number in a roll may be {MAX_NUMBER:,} at most.")
        return Term(sign, int(found[4]))
    count, sides = int(found[2] or 1), 100 if found[3] == "%" else int(found[3])
    if not 1 <= sides <= MAX_SIDES:
        raise BadInput(f"A die has 1 to {MAX_SIDES:,} sides, not {sides}.")
    if count > MAX_DICE_IN_TERM:
        raise BadInput(f"Roll {MAX_DICE_IN_TERM} alike dice at most, not {count}.")
    return Term(sign, count, sides)
