"""Reads notation by recursive descent. Whatever it returns can be rolled.

roll    = sum [comparison sum] [comment]
sum     = product {("+" | "-") product}
product = signed {("*" | "/" | "//") signed}
signed  = {"+" | "-"} atom ["[" label "]"]
atom    = number | [number] die {modifier} | list {keep} | ("min" | "max") list
"""

from collections.abc import Callable

from oddtable.dice.notation import limits
from oddtable.dice.notation.bounds import can_be_zero, most_faces
from oddtable.dice.notation.cursor import Cursor
from oddtable.dice.notation.leftovers import not_understood, read_comment
from oddtable.dice.notation.modifiers import COMPARISON, read_keeps, read_modifiers
from oddtable.dice.notation.tree import (
    Chain,
    Comparison,
    Die,
    Group,
    Keep,
    Labelled,
    Negated,
    Node,
    Notation,
    Number,
    Pool,
)
from oddtable.dice.notation.weights import Work
from oddtable.dice.odds import TooManyBranches
from oddtable.errors import BadInput


def parse(text: str) -> Notation:
    if len(text) > limits.MAX_LENGTH:
        raise BadInput(f"A roll may be {limits.MAX_LENGTH} characters long at most.")
    if not text.strip():
        raise BadInput("No dice given. Write a roll, such as 2d6+1.")
    return _Parser(text).notation()


class _Parser(Cursor):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._depth = self._dice = self._faces = 0
        self._work = Work()  # one budget for all the divisors

    def notation(self) -> Notation:
        root = self._sum()
        if sign := self.take(COMPARISON, spaced=True):
            start = self.at - len(sign)
            if self.take("[<>=]"):
                raise self.refuse(start, "is no test", "Write one of =, <, <=, > and >=.")
            root = Comparison(root, sign, self._sum())
        return Notation(root, read_comment(self))

    def _sum(self) -> Node:
        return self._chain("[-+]", self._product)

    def _product(self) -> Node:
        return self._chain(r"\*|//?", self._signed)

    def _chain(self, signs: str, operand: Callable[[], Node]) -> Node:
        first, rest = operand(), []
        while sign := self.take(signs, spaced=True)[:1]:
            start, node = self.ahead, operand()
            if sign == "/":
                self._check_divisor(start, node)
            rest.append((sign, node))
        return Chain(first, tuple(rest)) if rest else first

    def _check_divisor(self, start: int, divisor: Node) -> None:
        fix = "Keep it from zero, as in max(1,d6-1)."
        try:
            if can_be_zero(divisor, self._work):
                raise self.refuse(start, "is a divisor that can be zero", fix)
        except TooManyBranches:
            raise self.refuse(start, "is a divisor too big to check for zero", fix) from None

    def _signed(self) -> Node:
        negative = self.take(r"[-+][-+\s]*", spaced=True).count("-") % 2
        node = self._atom()
        start = self.ahead
        if self.take(r"\[", spaced=True):
            if not self.take(r"[^\]]*\]"):
                raise self.refuse(start, "is never closed", "End the label with ].")
            node = Labelled(node, self.text[start + 1 : self.at - 1])
        return Negated(node) if negative else node

    def _atom(self) -> Node:
        start = self.at = self.ahead
        if function := self.take(r"(?:min|max)(?=\s*\()"):
            members = self._list(self.take(r"\(", spaced=True))
            if len(members) < 2:
                fix = f"Give it two or more, as in {function}(d6,d8)."
                raise self.refuse(start, "has only one total to pick from", fix)
            return Group(members, (Keep(1, highest=function == "max"),), function)
        if bracket := self.take("[({]"):
            return self._group(start, self._list(bracket))
        number = self.number()
        if self.take("d"):
            return self._pool(start, 1 if number is None else number)
        if number is None:
            fix = "Dice or a number must come here, as in 2d6+1."
            raise self.refuse(start, "is not understood", fix)
        return Number(number)

    def _group(self, start: int, members: tuple[Node, ...]) -> Group:
        match members:
            case (Pool(count=count) as pool,) if count > 1 and self.take("[kdp][hl]?[0-9]*"):
                fix = f"To pick among the dice, leave out the brackets, as in {pool}kh1."
                raise self.refuse(start, "has only one total to pick from", fix)
        return Group(members, read_keeps(self, len(members)))

    def _list(self, bracket: str) -> tuple[Node, ...]:
        start, closing = self.at - 1, ")" if bracket == "(" else "}"
        self._depth += 1
        if self._depth > limits.MAX_NESTING:
            fix = f"Brackets may nest {limits.MAX_NESTING} deep at most."
            raise self.refuse(start, "is nested too deep", fix)
        members = [self._sum()]
        while self.take(",", spaced=True):
            members.append(self._sum())
        self._depth -= 1
        if self.take(f"[{closing}]", spaced=True):
            return tuple(members)
        fix = f"Close the {bracket} at position {start + 1} with {closing}."
        if self.rest.startswith((")", "}")):
            raise self.refuse(self.ahead, "is the wrong bracket", fix)
        raise not_understood(self, fix)

    def _pool(self, start: int, count: int) -> Pool:
        die = self._die(start)
        self._dice += count
        if count > limits.MAX_DICE_IN_TERM or self._dice > limits.MAX_DICE:
            in_term, in_all = limits.MAX_DICE_IN_TERM, limits.MAX_DICE
            fix = f"Roll {in_term} dice at most in a term, and {in_all} in all."
            raise self.refuse(start, "is too many dice", fix)
        pool = Pool(count, die, read_modifiers(self, count, die))
        self._faces += most_faces(pool)
        if self._faces > limits.MAX_FACES:
            problem = f"could take the roll past {limits.MAX_FACES:,} dice"
            raise self.refuse(start, problem, "Use fewer dice, explosions or rerolls.")
        return pool

    def _die(self, start: int) -> Die:
        if self.take("f"):
            return Die(3, fate=True)
        sides = 100 if self.take("%") else self.number()
        if sides is None:
            raise self.refuse(start, "has no sides", "Write a die as d6, d% or dF.")
        if not 1 <= sides <= limits.MAX_SIDES:
            fix = f"A die has 1 to {limits.MAX_SIDES:,} sides, not {sides}."
            raise self.refuse(start, "is no die", fix)
        return Die(sides)
