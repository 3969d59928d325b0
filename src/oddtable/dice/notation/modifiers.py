"""Reads the modifiers that follow dice or a list, and refuses those that cannot work."""

from oddtable.dice.notation.cursor import Cursor
from oddtable.dice.notation.tree import Clamp, Count, Die, Explode, Keep, Match, Modifier, Reroll

KEEP = "[kdp][hl]|[kd]"
MODIFIER = f"{KEEP}|!!?|xo?|e|r[or]?|c[sf]|min?|max?"
COMPARISON = "[<>]=?|="


def read_modifiers(cursor: Cursor, count: int, die: Die) -> tuple[Modifier, ...]:
    found: list[Modifier] = []
    while True:
        start = cursor.at
        if not (word := cursor.take(MODIFIER)):
            return tuple(found)
        if found and isinstance(found[-1], Count):
            raise cursor.refuse(start, "comes after the count", f"Put it before {found[-1]}.")
        if word[0] in "kdp":
            keep, count = _keep(cursor, start, word, count)
            found.append(keep)
        else:
            found.append(_for_each_die(cursor, start, word, die))


def read_keeps(cursor: Cursor, count: int) -> tuple[Keep, ...]:
    found: list[Keep] = []
    while True:
        start = cursor.at
        if not (word := cursor.take(KEEP)):
            return tuple(found)
        keep, count = _keep(cursor, start, word, count)
        found.append(keep)


def _keep(cursor: Cursor, start: int, word: str, count: int) -> tuple[Keep, int]:
    """With how many are sure to be left."""
    number = cursor.number()
    keep = Keep(1 if number is None else number, word == "k" or word[-1] == "h", word[0] != "k")
    if keep.number > count:
        problem = f"{'drops' if keep.drops else 'keeps'} {keep.number} out of only {count}"
        raise cursor.refuse(start, problem, "Roll more dice, or lower that number.")
    return keep, count - keep.number if keep.drops else keep.number


def _for_each_die(cursor: Cursor, start: int, word: str, die: Die) -> Modifier:
    if word[0] == "m":
        if (number := cursor.number(signed=True)) is None:
            raise cursor.refuse(start, "needs a number", f"Write it as in {word}2.")
        return Clamp(number, raises=word[1] == "i")
    if word == "x" and (times := cursor.number()) is not None:
        fix = f"Write *{times} to multiply, or x={times} to explode on {times}."
        raise cursor.refuse(start, "could mean two things", fix)
    match = _match(cursor, start)
    if word[0] == "c":
        if not match:
            raise cursor.refuse(start, "needs a match", f"Say what counts, as in {word}>=4.")
        return Count(match, failures=word == "cf")
    match = match or Match("=", die.faces[0 if word[0] == "r" else -1])
    if word not in ("r", "ro") and all(map(match, die.faces)):
        fix = "Leave some face out. To test the total, put a space before the test."
        raise cursor.refuse(start, f"matches every face of a {die}", fix)
    if word[0] == "r":
        return Reroll(match, repeats=word == "rr")
    return Explode(match, once=word == "xo", compounds=word == "!!")


def _match(cursor: Cursor, start: int) -> Match | None:
    comparison = cursor.take(COMPARISON)
    number = cursor.number(signed=bool(comparison))
    if number is not None:
        return Match(comparison or "=", number)
    if comparison:
        fix = f"Put one straight after it, as in {comparison}5."
        raise cursor.refuse(start, "needs a number", fix)
    return None
