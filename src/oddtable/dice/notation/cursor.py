"""A place in the text of a roll, and refusals that point at it."""

import re

from oddtable.dice.notation.limits import MAX_NUMBER
from oddtable.errors import BadInput

_SPACES = re.compile(r"\s*")
_SAME_SIGNS = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ×−", "abcdefghijklmnopqrstuvwxyz*-")


class Cursor:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self._plain = text.translate(_SAME_SIGNS)  # as long as the text, unlike `lower()`

    @property
    def ahead(self) -> int:
        """Where the next thing starts, past any spaces."""
        spaces = _SPACES.match(self.text, self.at)
        return spaces.end() if spaces else self.at

    @property
    def rest(self) -> str:
        """In lower case, and with plain signs."""
        return self._plain[self.ahead :]

    def take(self, pattern: str, *, spaced: bool = False) -> str:
        """Move past the pattern, if it comes next, and give what it matched."""
        found = re.compile(pattern).match(self._plain, self.ahead if spaced else self.at)
        if not found:
            return ""
        self.at = found.end()
        return found[0]

    def number(self, *, signed: bool = False) -> int | None:
        start = self.at
        if not (digits := self.take("-?[0-9]+" if signed else "[0-9]+")):
            return None
        if abs(int(digits)) > MAX_NUMBER:
            raise self.refuse(start, "is too big", f"A number may be {MAX_NUMBER:,} at most.")
        return int(digits)

    def refuse(self, start: int, problem: str, fix: str) -> BadInput:
        """About what has been read since `start`, or else what lies ahead of it."""
        part = self.text[start : self.at].strip() or self.text[start:].strip()
        if not part:
            return BadInput(f"The roll ends too soon, at position {start + 1}. {fix}")
        return BadInput(f"{part[:20]!r} at position {start + 1} {problem}. {fix}")
