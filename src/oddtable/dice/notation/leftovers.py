"""What follows a complete roll: a comment, or a mistake with its likely fix."""

import re

from oddtable.dice.notation.cursor import Cursor
from oddtable.dice.notation.modifiers import COMPARISON, MODIFIER
from oddtable.errors import BadInput

_LETTERS = r"(?:[kdp][hl]|df|r[or]|xo|c[sf]|min?|max?|[kdrex])"
# A word that looks like more notation is refused, so that no part of a roll is ever ignored.
# Letters that merely could be a row of modifiers, as in "dex", are a word.
# So are "x-ray" and "ma's".
_WORD_ENDS = r"(?!\w|['’][a-z]|-(?!df|min|max)[a-z]{2})"
_NOTATION_WORD = re.compile(
    rf"{_LETTERS}{_WORD_ENDS}|{_LETTERS}++(?:[0-9<>=!%(\[]|(?<=[kdp][hl]){_WORD_ENDS})"
)
_AS_COMMENT = "If it is a comment, put # before it."
# The first pattern that fits gives the fix, which may quote its groups.
_FIXES = (
    (
        r"x\s*([0-9]+)",
        r"Write *\1 to multiply. To explode on \1, put x=\1 straight after the dice.",
    ),
    (r"(d[0-9]+)", rf"Write +\1 to add a die. A modifier must touch its dice. {_AS_COMMENT}"),
    (
        r"([0-9]*d(?:[0-9]+|%|f\b)|[0-9]+\b|[({]|m(?:in|ax)\()",
        rf"Put + or * before it. {_AS_COMMENT}",
    ),
    (
        rf"(?:{MODIFIER})+(?![a-z])",
        "A modifier must touch its dice, as in 4d6kh3+2, and a list takes only keep or drop."
        f" {_AS_COMMENT}",
    ),
    (COMPARISON, "A roll may have one test, at its end and outside any brackets."),
    (r"[.,][0-9]", "Numbers are whole: write /2 for a half. A list goes in braces: {d6,d8}kh."),
    (",", f"A list goes in braces, as in {{d6,d8}}kh. {_AS_COMMENT}"),
    (r"[)}\]]", "Take it out, or open its bracket earlier."),
    (r"\[", "Give each part one label."),
    ("[–—]", "Write - to subtract."),
    ("≥", "Write >= for at least."),
    ("≤", "Write <= for at most."),
    (r"\.\.[0-9d]", "A range is for odds, and goes from low to high: 1..6d6, or d4..d12."),
    ("÷", "Write / to divide."),
)


def read_comment(cursor: Cursor) -> str:
    rest = cursor.text[cursor.ahead :].strip()
    is_word = cursor.ahead > cursor.at and rest[:1].isalpha()
    if not rest or rest[0] == "#" or (is_word and not _NOTATION_WORD.match(cursor.rest)):
        return rest.removeprefix("#").strip()
    raise not_understood(cursor, f"Join the parts of a roll with + - * or /. {_AS_COMMENT}")


def not_understood(cursor: Cursor, otherwise: str) -> BadInput:
    """For what stands where an operator, or the end, should."""
    fixes = (found.expand(fix) for sign, fix in _FIXES if (found := re.match(sign, cursor.rest)))
    return cursor.refuse(cursor.ahead, "is not understood", next(fixes, otherwise))
