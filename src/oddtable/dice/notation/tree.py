"""A roll as it was understood. Printing any part gives notation that parses to that part."""

import operator
from collections.abc import Callable

from msgspec import Struct

from oddtable.dice.notation.limits import MAX_EXPLOSIONS

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class Die(Struct, frozen=True):
    sides: int
    fate: bool = False

    def __str__(self) -> str:
        return "dF" if self.fate else f"d{self.sides}"

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.fate else range(1, self.sides + 1)


class Match(Struct, frozen=True):
    comparison: str
    number: int

    def __str__(self) -> str:
        return f"{self.comparison}{self.number}"

    def __call__(self, value: int) -> bool:
        return COMPARISONS[self.comparison](value, self.number)


class Keep(Struct, frozen=True):
    number: int
    highest: bool = True
    drops: bool = False

    def __str__(self) -> str:
        return f"{'d' if self.drops else 'k'}{'h' if self.highest else 'l'}{self.number}"

    def kept(self, count: int) -> slice:
        """Which of so many values stay, when they are sorted from the lowest up."""
        staying = count - self.number if self.drops else self.number
        at_the_top = self.highest != self.drops
        return slice(max(count - staying, 0), count) if at_the_top else slice(0, staying)


class Explode(Struct, frozen=True):
    match: Match
    once: bool = False
    compounds: bool = False  # adds into the same die

    def __str__(self) -> str:
        return f"{'xo' if self.once else '!!' if self.compounds else '!'}{self.match}"

    @property
    def times(self) -> int:
        return 1 if self.once else MAX_EXPLOSIONS


class Reroll(Struct, frozen=True):
    match: Match
    repeats: bool = False

    def __str__(self) -> str:
        return f"{'rr' if self.repeats else 'ro'}{self.match}"

    def allowed(self, die: Die) -> list[int]:
        """The faces that the new roll can end on."""
        return [face for face in die.faces if not (self.repeats and self.match(face))]


class Clamp(Struct, frozen=True):
    number: int
    raises: bool

    def __str__(self) -> str:
        return f"{'min' if self.raises else 'max'}{self.number}"

    def __call__(self, value: int) -> int:
        return max(value, self.number) if self.raises else min(value, self.number)


class Count(Struct, frozen=True):
    match: Match
    failures: bool = False  # only a name: either way it counts what matches

    def __str__(self) -> str:
        return f"{'cf' if self.failures else 'cs'}{self.match}"

    def __call__(self, value: int) -> int:
        return int(self.match(value))


Modifier = Keep | Explode | Reroll | Clamp | Count


class Number(Struct, frozen=True):
    value: int

    def __str__(self) -> str:
        return str(self.value)


class Pool(Struct, frozen=True):
    """Alike dice, and what is done to them, in order."""

    count: int
    die: Die
    modifiers: tuple[Modifier, ...] = ()

    def __str__(self) -> str:
        text, top = "", Match("=", self.die.faces[-1])
        for each in reversed(self.modifiers):
            word = str(each)
            # "On the top face" goes unsaid, unless two marks would run together as "!!".
            if isinstance(each, Explode) and each.match == top and not text.startswith("!"):
                word = word.removesuffix(str(top))
            text = word + text
        return f"{self.count}{self.die}{text}"


class Group(Struct, frozen=True):
    """Totals, of which those that are kept add up. With one member, it is a pair of brackets."""

    members: tuple["Node", ...]
    keeps: tuple[Keep, ...] = ()
    function: str = ""  # "min" or "max", if it was written that way

    def __str__(self) -> str:
        members = ",".join(map(str, self.members))
        if self.function or not (self.keeps or self.members[1:]):
            return f"{self.function}({members})"
        return f"{{{members}}}{''.join(map(str, self.keeps))}"


class Labelled(Struct, frozen=True):
    inner: "Node"
    label: str

    def __str__(self) -> str:
        return f"{self.inner}[{self.label}]"


class Negated(Struct, frozen=True):
    inner: "Node"

    def __str__(self) -> str:
        return f"-{self.inner}"


class Chain(Struct, frozen=True):
    """Operations of equal precedence, from left to right. Flat, so a long sum is no deep tree."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]

    def __str__(self) -> str:
        return str(self.first) + "".join(f"{sign}{node}" for sign, node in self.rest)


class Comparison(Struct, frozen=True):
    """A test of the total: 1 if it holds, and 0 if not."""

    left: "Node"
    sign: str
    right: "Node"

    def __str__(self) -> str:
        left = str(self.left)
        gap = " " if left.endswith(("!", "xo")) else ""  # or it would be the explosion's match
        return f"{left}{gap}{self.sign}{gap}{self.right}"


Node = Number | Pool | Group | Labelled | Negated | Chain | Comparison


class Notation(Struct, frozen=True):
    root: Node
    comment: str = ""

    def __str__(self) -> str:
        return str(self.root)


def unlabelled(node: Node) -> Node:
    return node.inner if isinstance(node, Labelled) else node
