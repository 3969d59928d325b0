"""Turns the rows under a header such as `Name | HP | STR` into ordinary stat lines."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from oddtable.exchange.statblocks.figures import POOLS, find_figures, label_of
from oddtable.exchange.statblocks.markup import Line

_NAME_COLUMN = re.compile(r"(?:name|creature|monster|npc|foe|enemy|character)s?", re.IGNORECASE)
_POOL = re.compile(r"hp|hit|grit|gd|guard", re.IGNORECASE)
_NUMBER = re.compile(r"\+?\d{0,2}d?\d{1,4}(?:[/–-]\d{1,4})?(?: \(.*\))?")
_TOTALS = re.compile(r"totals? ?[|;,]", re.IGNORECASE)
_LONGEST_HEADER, _LONGEST_ROW = 300, 10_000


class _Header(NamedTuple):
    separator: str
    titles: list[str]

    def stat_line(self, row: str) -> str:
        """Empty if it is no row of this table."""
        cells = _cells(row, self.separator)
        # A column of names may have no title.
        untitled = label_of(self.titles[0]) and not cells[0][:1].isdecimal()
        name = cells.pop(0) if untitled else ""
        named = [title for title in self.titles if _NAME_COLUMN.fullmatch(title)] or self.titles
        figures, others = [], []
        for title, cell in zip(self.titles, cells, strict=False):
            if not cell.strip("-–— "):
                continue
            if not label_of(title) and title == named[0] and not name:
                name = cell
            elif label_of(title) and _NUMBER.fullmatch(number := re.sub(r"\.0{1,4}$", "", cell)):
                figures.append(f"{title}: {number}")
            else:
                # In quotes, so that no part of a bad number is read as a good one.
                others.append(f"{title}: “{cell}”" if label_of(title) else f"{title}: {cell}")
        if not figures:
            return ""
        return f"{name}: " * bool(name) + " | ".join(figures + others + cells[len(self.titles) :])


def rows_spelled_out(lines: list[Line]) -> Iterator[Line]:
    header: _Header | None = None
    remaining = iter(lines)
    for line in remaining:
        if not line.text.strip("|:-,; ") or (header and _TOTALS.match(line.text)):
            continue
        if found := _header(line.text):
            header = found
            continue
        if header and header.separator != "|":
            _finish_quotes(line, remaining, header.separator)
        if header and not line.heading and (text := header.stat_line(line.text)):
            yield replace(line, text=text, bold="", bullet=False, row=True)
        else:
            header = None if line.heading or line.apart else header
            yield line


def _finish_quotes(line: Line, remaining: Iterator[Line], separator: str) -> None:
    """A spreadsheet's cell may run over several lines."""
    while len(line.text) < _LONGEST_ROW and line.text.count('"') % 2:
        opens = line.text[: line.text.rindex('"')].rstrip()[-1:] in ("", separator)
        if not opens or not (more := next(remaining, None)):
            return
        line.text, line.raw = f"{line.text} {more.text}", f"{line.raw}\n{more.raw}"


def _header(text: str) -> _Header | None:
    if len(text) < _LONGEST_HEADER and _POOL.search(text) and not find_figures(text):
        for separator in "|;,":
            titles = _cells(text, separator)
            known = [t for t in titles if label_of(t) or _NAME_COLUMN.fullmatch(t)]
            if len(known) > 1 and any(label_of(title) in POOLS for title in known):
                return _Header(separator, titles)
    return None


def _cells(row: str, separator: str) -> list[str]:
    cells = row.split(separator)
    if separator != "|" and len(row) <= _LONGEST_ROW:
        cells = next(csv.reader([row], delimiter=separator, skipinitialspace=True))
    return [cell.strip() for cell in cells]
