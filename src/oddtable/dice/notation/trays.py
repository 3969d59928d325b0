"""Where a roll's faces come from. How many it takes is known only as they fall."""

import re
from abc import ABC, abstractmethod
from collections import defaultdict, deque
from collections.abc import Sequence

from oddtable.dice.notation.limits import MAX_FACES
from oddtable.dice.notation.tree import Die
from oddtable.dice.sources import Dice, Faces, GivenDice, Hand
from oddtable.errors import BadInput

FATE = "fate"  # the role of a Fate die in a throw
_FATE_SIGNS = {"+": "1", "-": "-1"}


class Tray(ABC):
    @abstractmethod
    def draw(self, die: Die, allowed: Sequence[int]) -> int:
        """The next face. One that is not allowed will be drawn again."""


class Thrown(Tray):
    """Rolls, after using up the alike dice of an earlier throw that is being corrected."""

    def __init__(self, dice: Dice, hands: Sequence[Hand], faces: Faces) -> None:
        self._dice = dice
        self._spare: defaultdict[Die, deque[int]] = defaultdict(deque)
        earlier = GivenDice(faces)
        for hand in hands:
            die = Die(hand.sides, FATE in hand.role)
            self._spare[die] += earlier.roll(hand.count, hand.sides)

    def draw(self, die: Die, allowed: Sequence[int]) -> int:
        if spare := self._spare[die]:
            return spare.popleft()
        return allowed[self._dice.die(len(allowed)) - 1]


class Typed(Tray):
    """Real dice, in the order given."""

    def __init__(self, faces: Sequence[int]) -> None:
        if len(faces) > MAX_FACES:
            raise BadInput(f"Too many dice: a roll takes {MAX_FACES:,} at most.")
        self._faces = faces
        self._used = 0

    def draw(self, die: Die, allowed: Sequence[int]) -> int:
        if self._used == len(self._faces):
            raise BadInput(f"Too few dice: {self._used} given, and the roll needs a {die} next.")
        face = self._faces[self._used]
        self._used += 1
        if face not in die.faces:
            fix = " Type -1, 0 or 1." if die.fate else ""
            raise BadInput(f"Die {self._used} is a {die}, which cannot show {face}.{fix}")
        return face

    def check_empty(self) -> None:
        if self._used < len(self._faces):
            raise BadInput(
                f"Too many dice: {len(self._faces)} given, and this roll takes {self._used}."
            )


def typed_faces(text: str) -> Faces:
    """Faces as people type them: `1 6 4` or `1,6,4`, and for Fate dice `-1 0 1` or `- 0 +`."""
    words = [
        _FATE_SIGNS.get(word, word) for word in text.replace("−", "-").replace(",", " ").split()
    ]
    for word in words:
        if not re.fullmatch("[-+]?[0-9]{1,4}", word):
            raise BadInput(f"{word[:20]!r} is not a die face. Write numbers, such as 1 6 4.")
    return tuple(map(int, words))
