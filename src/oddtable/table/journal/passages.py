"""An evening's entries as one seat reads them, and searching them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from oddtable.engine.audience import ALL, PLAYERS, Viewer
from oddtable.errors import BadInput
from oddtable.table.journal.skimming import Skimmed

LONGEST_SEARCH = 200


class Sentence(NamedTuple):
    text: str
    secret: bool


class Passage(NamedTuple):
    """Stages of one action that follow each other."""

    seqs: list[int]
    at: datetime
    by: str
    note: bool  # somebody's own words
    sentences: list[Sentence]


def passages(entries: Iterable[Skimmed], seat: str) -> Iterator[Passage]:
    viewer = Viewer(seat)
    for _, stages in groupby(entries, key=lambda entry: entry.action):
        own = list(stages)
        said = [
            Sentence(line.text, line.audience not in (ALL, PLAYERS))
            for entry in own
            for line in entry.told(viewer)
        ]
        first = own[0]
        yield Passage([e.seq for e in own], first.at, first.by, first.name == "note.add", said)


@dataclass(frozen=True)
class Search:
    """Finds texts that hold every one of some words, in any case."""

    words: tuple[str, ...]

    @classmethod
    def of(cls, typed: str) -> "Search":
        if len(typed) > LONGEST_SEARCH:
            raise BadInput(f"A search may be {LONGEST_SEARCH} characters long at most.")
        return cls(tuple(dict.fromkeys(typed.lower().split())))

    @property
    def sieve(self) -> list[str]:
        """Pieces that the stored JSON must hold too, and whose case any database can ignore."""
        pieces = re.findall("[a-z0-9]+", " ".join(self.words))
        return sorted(pieces, key=len, reverse=True)[:3]

    def finds(self, texts: Iterable[str]) -> bool:
        text = "\n".join(texts).lower()
        return all(word in text for word in self.words)

    def split(self, text: str) -> list[str]:
        """Every second piece is one of the words."""
        longest_first = sorted(self.words, key=len, reverse=True)
        pattern = f"({'|'.join(map(re.escape, longest_first))})"
        return re.split(pattern, text, flags=re.IGNORECASE) if self.words else [text]
