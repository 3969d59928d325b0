"""Dice sources. A rule asks one for faces, and never learns where they came from."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Hashable, Sequence
from random import Random, SystemRandom
from typing import Any, TypeVar, TypeVarTuple

from msgspec import Struct

from oddtable.errors import BadInput

Faces = tuple[int, ...]
Args = TypeVarTuple("Args")
A = TypeVar("A", bound=Hashable)
T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)


class Hand(Struct, frozen=True):
    """Alike dice that are rolled together. The role tells them from others in the same throw."""

    count: int
    sides: int
    role: str = ""


class Dice(ABC):
    @abstractmethod
    def roll(self, count: int, sides: int) -> Faces:
        """Faces whose order must not matter: roll a die by itself if its place does."""

    def die(self, sides: int) -> int:
        return self.roll(1, sides)[0]

    def total(self, count: int, sides: int) -> int:
        """Exact odds add these up a die at a time, however many there are."""
        return sum(self.roll(count, sides))

    def highest(self, sides: tuple[int, ...]) -> int:
        """Of one die of each of these sizes."""
        return max(map(self.die, sides))

    def ends(self, count: int, tops: Faces, read: Callable[[int, int, int], T]) -> T:
        """`read(ones, highest, best)`, where `best` is how many dice show their best face.

        `highest` is rounded up to one of `tops`, which run from 1 to the best face: `(1, 9, 10)`
        is a d10 whose 2 to 9 are all alike. The fewer they are, the quicker its exact odds.
        """
        faces = self.roll(count, tops[-1])
        return read(faces.count(1), tops[bisect_left(tops, max(faces))], faces.count(tops[-1]))

    def step(self, rule: Callable[["Dice", *Args], T], *args: *Args) -> T:
        """Run a pure sub-rule on hashable arguments. Exact odds enumerate it only once."""
        return rule(self, *args)

    def against(
        self, test: Callable[[U, A], T], target: A, rule: Callable[..., U], *args: Any
    ) -> T:
        """A step's result, put to a test. Exact odds enumerate the step once for all targets."""
        return test(rule(self, *args), target)

    def fold(
        self, join: Callable[[T, T], T], rule: Callable[["Dice", A], T], items: tuple[A, ...]
    ) -> T:
        """A step for each of one or more items, joined from the left, as by `max` or `add`.

        Exact odds merge equal results after each item, so the branches do not multiply.
        """
        found = rule(self, items[0])
        for item in items[1:]:
            found = join(found, rule(self, item))
        return found


class RandomDice(Dice):
    def __init__(self, seed: int | None = None) -> None:
        self._random: Random = SystemRandom() if seed is None else Random(seed)

    def roll(self, count: int, sides: int) -> Faces:
        return tuple(self._random.randint(1, sides) for _ in range(count))


class GivenDice(Dice):
    """Faces that were rolled already, handed out in order."""

    def __init__(self, faces: Sequence[int]) -> None:
        self._faces = tuple(faces)
        self._used = 0

    def roll(self, count: int, sides: int) -> Faces:
        faces = self._faces[self._used : self._used + count]
        if len(faces) < count:
            raise BadInput(f"Too few dice: {len(self._faces)} given, and a d{sides} is missing.")
        self._used += count
        return faces


class WatchedDice(Dice):
    """Another source, with a record of what was rolled from it."""

    def __init__(self, source: Dice) -> None:
        self._source = source
        self.hands: tuple[Hand, ...] = ()
        self.faces: Faces = ()

    def roll(self, count: int, sides: int) -> Faces:
        faces = self._source.roll(count, sides)
        self.hands += (Hand(count, sides),)
        # Checked at once: the rule must not go on with a face that its die does not have.
        self.faces = check_faces(self.faces + faces, self.hands)
        return faces


def throw(dice: Dice, hands: Sequence[Hand]) -> Faces:
    return tuple(face for hand in hands for face in dice.roll(hand.count, hand.sides))


def sides_of(hands: Sequence[Hand]) -> list[int]:
    return [hand.sides for hand in hands for _ in range(hand.count)]


def describe(hands: Sequence[Hand]) -> str:
    return ", then ".join(
        f"{hand.count}d{hand.sides} {hand.role}".strip() for hand in hands if hand.count
    )


def check_faces(faces: Sequence[int], hands: Sequence[Hand]) -> Faces:
    """Faces that a person read off real dice, if those dice could show them."""
    needed = sides_of(hands)
    if len(faces) != len(needed):
        amount = "few" if len(faces) < len(needed) else "many"
        raise BadInput(
            f"Too {amount} dice: {len(faces)} given, and this roll takes {len(needed)}"
            f" ({describe(hands) or 'none'})."
        )
    for place, (face, sides) in enumerate(zip(faces, needed, strict=True), 1):
        if not 1 <= face <= sides:
            raise BadInput(f"Die {place} is a d{sides}, which cannot show {face}.")
    return tuple(faces)


def read_faces(text: str) -> Faces:
    """Faces as people type them: `1 6 4` or `1,6,4`."""
    words = text.replace(",", " ").split()
    for word in words:
        if not (word.isascii() and word.isdigit() and len(word) <= 4):
            raise BadInput(f"{word[:20]!r} is not a die face. Write numbers, such as 1 6 4.")
    return tuple(map(int, words))
