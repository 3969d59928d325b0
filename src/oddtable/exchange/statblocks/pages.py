"""Walks a page, and gives each stat line its name and the notes that belong to it."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

from oddtable.engine.statblock import NAMELESS, StatBlock
from oddtable.exchange.statblocks import names
from oddtable.exchange.statblocks.markup import Line
from oddtable.exchange.statblocks.notes import read_notes
from oddtable.exchange.statblocks.stat_lines import StatLine, read_stat_line

_COUNT = re.compile(r"(\d{1,4})(?: ?[xX×] +| ?×|x(?=[A-Z]))(?=\S)")
_LABELLED = re.compile(r"[^\W\d][\w'’ ]{0,24}:")


@dataclass
class _Entry:
    block: StatBlock
    stat: Line
    title: Line | None = None  # the line that names it, if it is not its own
    lead: list[Line] = field(default_factory=list)  # between the two
    below: list[Line] = field(default_factory=list)

    def is_over(self, line: Line) -> bool:
        """Whether a later stat line is an item in its list of notes."""
        return line.bullet and (self.stat.indent < line.indent or not self.stat.bullet)

    def holds(self, line: Line) -> bool:
        """Whether a line that comes after its last is still about it."""
        level = self.title.heading if self.title else self.stat.heading
        if line.heading or line.ruled:
            return not line.ruled and 0 < level < line.heading and level > 1
        if level:
            return True
        title = names.is_title(line.text) and line.text[-1].isalpha() and ":" not in line.text
        after_a_list = (self.below or [self.stat])[-1].bullet and not line.bullet
        if title and after_a_list and line.indent <= self.stat.indent:
            return False
        if self.stat.bullet or self.stat.indent > line.indent:
            if line.bullet:
                return line.indent >= self.stat.indent
            if line.indent > self.stat.indent:
                return True
        if line.bullet or not line.apart:
            return True
        return not line.all_bold and bool(not self.below or _LABELLED.match(line.text))


def read_creatures(lines: list[Line], *, insist: bool = False) -> list[StatBlock]:
    stats = [read_stat_line(line.text, insist=insist or line.row) for line in lines]
    page = _Page(lines, stats)
    for line, stat in zip(lines, stats, strict=True):
        if stat and (stat.sure or insist or line.row or page.is_new(line, stat)):
            page.begin(line, stat)
        else:
            page.go_on(line)
    return [_finished(entry) for entry in page.entries]


class _Page:
    def __init__(self, lines: list[Line], stats: list[StatLine | None]) -> None:
        self.entries: list[_Entry] = []
        self.open: list[_Entry] = []  # the latest creature, and those in whose notes it stands
        self.headings: list[Line] = []  # the present one, and those that it is under
        self.above: list[Line] = []  # since the last heading or stat line
        self.crowd: Counter[int] = Counter()  # how many nameless stat lines each heading has
        heading, titled = 0, False
        for line, stat in zip(lines, stats, strict=True):
            heading = line.number if line.heading else heading
            if stat and stat.sure and not (titled or names.name_before(line, stat.before)[0]):
                self.crowd[heading] += 1
            titled = line.all_bold and not line.heading

    def is_new(self, line: Line, stat: StatLine) -> bool:
        """A lone `Door: 10 HP` is a creature of its own, unless it is among another's notes."""
        if not self.open or not self.open[-1].holds(line) or line.heading:
            return True
        last = self.open[-1].stat
        return (line.bullet, line.indent) == (last.bullet, last.indent) and (
            not line.bullet or (bool(stat.before) == (self.open[-1].title is None))
        )

    def go_on(self, line: Line) -> None:
        while self.open and not self._claims(self.open[-1], line):
            self.open.pop()
        if self.open:
            self.open[-1].below.append(line)
        if line.heading:
            self.headings = [*(h for h in self.headings if h.heading < line.heading), line]
            self.above = []
        else:
            self.above.append(line)

    def _claims(self, entry: _Entry, line: Line) -> bool:
        nested = len(self.open) > 1
        return entry.holds(line) and not (nested and line.indent <= entry.stat.indent)

    def begin(self, line: Line, stat: StatLine) -> None:
        entry = _Entry(stat.block, line)
        self._name(entry, stat.before)
        if self.entries and entry.title:
            self._release(entry.title)
        while self.open and not self.open[-1].is_over(line):
            self.open.pop()
        if self.open and not entry.title:
            self.open[-1].below.append(replace(line, other=True))
        else:
            self.open = []
        self.open.append(entry)
        self.entries.append(entry)
        self.above = []

    def _release(self, title: Line) -> None:
        """From its title on, the lines are no longer about whatever came before."""
        for entry in (*self.open, self.entries[-1]):
            if title.number > entry.stat.number:
                while entry.below and entry.below[-1].number >= title.number:
                    entry.below.pop()

    def _name(self, entry: _Entry, before: str) -> None:
        block = entry.block
        name, block.kind = names.name_before(entry.stat, before)
        heading = next((h for h in reversed(self.headings) if names.tidy(h.text)), None)
        own = heading if self._heads_one(heading) else None
        after_a_sentence = name and before.rstrip().endswith(".") and not entry.stat.bold
        if own and after_a_sentence and not names.is_met_in(own, name, entry.stat):
            name, block.kind = "", block.kind if name in block.kind else name  # "Fanatical. 3 HP"
        if names.is_a_remark(name, before) and (
            better := self._from_above(entry, own) or self._from_heading(entry, own, own)
        ):
            name, block.kind = better, ", ".join(filter(None, (name, block.kind)))
        elif name and own and name.lower() in own.text.lower():
            entry.title, entry.lead = own, self.above
        if not name and not (block.kind and before.rstrip().endswith("(")):
            name = self._from_above(entry, own) or self._from_heading(entry, heading, own)
        if not name and block.kind:
            name = names.name_in_sentence(block.kind)
            block.guesses.append(f"Its name is taken from the sentence “{block.kind[-80:]}”.")
        # Even "Monster" is better than nothing.
        name = name or before.strip(" :,(–—-") or "".join(h.text for h in self.headings[-1:])
        if count := _COUNT.match(name):
            block.count, name = int(count[1]), name[count.end() :]
        block.name = name or NAMELESS
        if not name:
            block.guesses.append(names.UNNAMED)

    def _heads_one(self, heading: Line | None) -> bool:
        """Whether it is the present heading, and only one creature under it wants a name."""
        return bool(heading and heading is self.headings[-1] and self.crowd[heading.number] <= 1)

    def _from_above(self, entry: _Entry, own: Line | None) -> str:
        fits = bool(own and not names.is_a_place(own, self.above, entry.stat))
        if not (found := names.title_above(entry.stat, self.above, heading_fits=fits)):
            return ""
        title, name = found
        entry.title, entry.lead = title, [e for e in self.above if e.number > title.number]
        if title.stressed and name != names.tidy(title.text):
            entry.lead.insert(0, title)
        return name

    def _from_heading(self, entry: _Entry, heading: Line | None, own: Line | None) -> str:
        if not heading or (entry.block.kind and not own):
            return ""
        entry.title = heading
        if not self.entries or self.entries[-1].stat.number < heading.number:
            entry.lead = self.above
        if self.crowd[self.headings[-1].number] > 1:
            entry.block.guesses.append("It has no name of its own, so it takes the heading's.")
        return names.tidy(heading.text)


def _finished(entry: _Entry) -> StatBlock:
    block = entry.block
    others = [*entry.lead, *entry.below]
    block.notes += [line.text for line in others]
    block.line = entry.stat.number
    shown = filter(None, (entry.title, *entry.lead, entry.stat, *entry.below))
    block.source = "\n".join({(line.number, line.raw): line.raw for line in shown}.values())
    read_notes(block, [line.text for line in entry.below if not line.other])
    return block
