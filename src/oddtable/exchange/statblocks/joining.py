"""Brings each creature's numbers onto one line, from a table's row or from several lines."""

import re
from dataclasses import replace

from oddtable.exchange.statblocks.figures import POOLS, Figure, find_figures
from oddtable.exchange.statblocks.grids import rows_spelled_out
from oddtable.exchange.statblocks.markup import Line, masked
from oddtable.exchange.statblocks.notes import ATTACK_LABEL
from oddtable.exchange.statblocks.rolls import damage_in
from oddtable.exchange.statblocks.stat_lines import split_creatures

_ONLY_ATTACK = re.compile(
    r"(?:[^():.]{1,40}\(\d?d\d[^()]*\)|d\d\d?(?: [a-z]{2,15}){1,2})(?:$|\.$|,| or | and )",
    re.IGNORECASE,
)
_CUT_SHORT = re.compile(r"(?:[,+]|\b(?:or|and)|, \d\d?)$")
_MOST_JOINED = 14


def joined(lines: list[Line]) -> list[Line]:
    done: list[Line] = []
    taken = 0
    for line in rows_spelled_out(lines):
        if done and taken < _MOST_JOINED and (glue := _glue(done[-1], line)):
            last = done[-1]
            last.text, last.raw = last.text + glue + line.text, f"{last.raw}\n{line.raw}"
            taken += 1
        else:
            done.append(line)
            taken = 0
    return [piece for line in done for piece in _one_creature_each(line)]


def _one_creature_each(line: Line) -> list[Line]:
    first, *others = split_creatures(line.text)
    if not others:
        return [line]
    rest = [replace(line, raw=text, text=text, bold="", heading=0) for text in others]
    return [replace(line, raw=first, text=first), *rest]


def _glue(last: Line, line: Line) -> str:
    """What joins the two, if the second goes on with a stat line that the first began."""
    if line.heading or line.ruled or line.row or not (above := find_figures(last.text)):
        return ""
    if not _begins_stats(last, above):
        return ""
    below = [each for each in find_figures(line.text) if not (each.is_die and each.start)]
    had = {"HP" if figure.label in POOLS else figure.label for figure in above}
    repeats = any(("HP" if f.label in POOLS else f.label) in had for f in below)
    wrapped = not line.apart and not line.bullet
    if wrapped and not repeats:
        if _CUT_SHORT.search(last.text[-8:]) or last.text.count("(") > last.text.count(")"):
            return " "
        if re.match(r"\(\d?d\d|or ", line.text):
            return " "
    armed = bool(damage_in(last.text[above[0].start :]))
    if below and not below[0].start and not repeats:
        only_figures = not masked(line.text)[below[-1].end :].strip(" .,;()\0")
        return ", " if only_figures or (len(below) > 1) or (wrapped and not armed) else ""
    if armed or below or not damage_in(line.text):
        return ""
    # A list item is a note, unless the numbers were a list too.
    in_line = not line.bullet or (last.bullet and "\n" in last.raw)
    attacks = ATTACK_LABEL.match(line.text) or (in_line and _ONLY_ATTACK.match(line.text))
    return ", " if attacks else ""


def _begins_stats(line: Line, figures: list[Figure]) -> bool:
    """One figure alone may be part of a name or a sentence."""
    if len(figures) > 1:
        return True
    before = line.text[: figures[0].start].rstrip()
    opens = not before or before[-1] in ":–—(-" or line.text.endswith(",")
    return opens and (figures[0].label in POOLS or not line.heading)
