"""Brings each creature's numbers onto one line, from a table's row or from several lines."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace

from oddtable.exchange.statblocks.attacks import ATTACK_LABEL
from oddtable.exchange.statblocks.figures import POOLS, Figure, find_figures, label_of
from oddtable.exchange.statblocks.markup import Line, masked
from oddtable.exchange.statblocks.rolls import damage_in
from oddtable.exchange.statblocks.stat_lines import split_creatures

_NAME_COLUMN = re.compile(r"(?:name|creature|monster|npc|foe|enemy|character)s?", re.IGNORECASE)
_ONLY_ATTACK = re.compile(r"[^():.]{1,40}\(\d?d\d[^()]*\)(?:$|\.$|,| or | and )", re.IGNORECASE)
_CUT_SHORT = re.compile(r"(?:[,+]|\b(?:or|and)|, \d\d?)$")
_POOL = re.compile(r"hp|hit|grit|gd|guard", re.IGNORECASE)
_MOST_JOINED = 14
_LONGEST_ROW = 10_000


def joined(lines: list[Line]) -> list[Line]:
    done: list[Line] = []
    taken = 0
    for line in _rows_spelled_out(lines):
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
    if line.heading or line.ruled or not (above := find_figures(last.text)):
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
    attacks = ATTACK_LABEL.match(line.text) or (not line.bullet and _ONLY_ATTACK.match(line.text))
    return ", " if attacks else ""


def _begins_stats(line: Line, figures: list[Figure]) -> bool:
    """One figure alone may be part of a name or a sentence."""
    if len(figures) > 1:
        return True
    before = line.text[: figures[0].start].rstrip()
    opens = not before or before[-1] in ":–—(-" or line.text.endswith(",")
    return opens and (figures[0].label in POOLS or not line.heading)


def _rows_spelled_out(lines: list[Line]) -> Iterator[Line]:
    """Under a header such as `Name | HP | STR`, each row becomes an ordinary stat line."""
    header: list[str] = []
    separator = ""
    for line in lines:
        if not line.text.strip("|:-,; "):
            continue
        if found := _header(line):
            separator, header = found
        elif header and _is_row(line, header, cells := _cells(line, separator)):
            yield replace(line, text=_spelled_out(header, cells), bold="", bullet=False)
        else:
            header = []
            yield line


def _is_row(line: Line, header: list[str], cells: list[str]) -> bool:
    """It has a number, or next to nothing, wherever the header has a label."""
    cells = cells[_untitled(header, cells) :]
    figures = [cell for title, cell in zip(header, cells, strict=False) if label_of(title)]
    fits = all(len(cell) < 2 or re.match(r"\+?d?\d|(?i:none)", cell) for cell in figures)
    return fits and any(figures) and not line.heading and len(cells) > 1


def _untitled(header: list[str], cells: list[str]) -> int:
    """How many cells come before the first title: a column of names may have none."""
    return int(bool(label_of(header[0])) and len(cells) > 1 and not cells[0][:1].isdecimal())


def _header(line: Line) -> tuple[str, list[str]] | None:
    if 5 < len(line.text) < 300 and _POOL.search(line.text) and not find_figures(line.text):
        for separator in "|;,":
            cells = _cells(line, separator)
            labels = {label_of(cell) for cell in cells} - {""}
            if labels & {*POOLS} and len(labels) > 1:
                return separator, cells
    return None


def _cells(line: Line, separator: str) -> list[str]:
    if separator == "|":
        return [cell.strip() for cell in line.text.split("|")]
    row = next(csv.reader([line.text[:_LONGEST_ROW]], delimiter=separator, skipinitialspace=True))
    return [cell.strip() for cell in row]


def _spelled_out(header: list[str], cells: list[str]) -> str:
    named = [at for at, title in enumerate(header) if _NAME_COLUMN.fullmatch(title)]
    spare = _untitled(header, cells)
    name = cells[0] if spare else ""
    figures, others = [], []
    for at, (title, cell) in enumerate(zip(header, cells[spare:], strict=False)):
        if not cell.strip("-–— "):
            continue
        if label_of(title):
            figures.append(f"{title}: {cell}")
        elif at in named or (not at and not named and not name):
            name = cell
        else:
            others.append(f"{title}: {cell}")
    others += cells[len(header) + spare :]
    return f"{name}: " * bool(name) + " | ".join([*figures, *others])
