"""The log divided by evening of play, as one seat may see it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from oddtable.engine.audience import ALL, Viewer
from oddtable.engine.highlights import Highlights
from oddtable.table.journal.facts import Fact, Witness
from oddtable.table.journal.recaps import REWRITE, Recap, made_from
from oddtable.table.journal.skimming import Skimmed, opened

LONG_GAP = timedelta(hours=5)


class Mark(NamedTuple):
    """Where an entry stands, and who was told of it."""

    seq: int
    action: int
    at: datetime
    audiences: frozenset[str]
    facts: tuple[Fact, ...]


class Written(NamedTuple):
    text: str
    by: str
    at: datetime
    action: int


@dataclass
class Evening:
    id: int  # the seq of its first entry that every player heard of, or else of its first
    began: datetime
    ended: datetime
    shared: bool = False  # else it is all secret, and has no recap
    number: int = 0  # among the shared ones, so it is the same for every seat
    marks: list[Mark] = field(default_factory=list)  # without what was undone
    written: Written | None = None

    @property
    def title(self) -> str:
        return f"Evening {self.number}" if self.shared else "Between evenings"

    @property
    def made(self) -> Recap:
        return made_from(fact for mark in self.marks for fact in mark.facts)


class Outline:
    """All that the journal keeps of a log. The log only grows, so this is only ever read on."""

    def __init__(self, highlights: Highlights) -> None:
        self.read_to = 0
        self._witness = Witness(highlights)
        self._marks: list[Mark] = []
        self._undone: set[int] = set()
        self._written: dict[int, list[Written]] = {}

    def read_on(self, entries: Iterable[Skimmed]) -> None:
        for entry in entries:
            facts = self._witness.follow(entry)
            if entry.undoes:
                self._undone.update(entry.undoes)
            elif entry.name == REWRITE:
                self._keep_recap(entry)
            elif not entry.passing and (told := [e.audience for e in entry.lines if not e.detail]):
                audiences = _shared_copy(frozenset(told))
                self._marks.append(Mark(entry.seq, entry.action, entry.at, audiences, (*facts,)))
            self.read_to = entry.seq

    def evenings(self, seat: str) -> list[Evening]:
        """Oldest first. No secret joins two evenings, so every seat has the same shared ones."""
        kinds = {mark.audiences for mark in self._marks}
        heard, public = (
            {each for each in kinds if any(map(Viewer(who).hears, each))} for who in (seat, ALL)
        )
        found: list[Evening] = []
        last_public = None
        for mark in self._marks:
            # The GM may be told nothing where the players are, and has that evening all the same.
            if not (shared := mark.audiences in public) and mark.audiences not in heard:
                continue
            if shared and last_public and mark.at - last_public < LONG_GAP:
                fresh = False
            else:
                fresh = not found or mark.at - found[-1].ended >= LONG_GAP
                fresh = fresh or (shared and found[-1].shared)
            if fresh:
                found.append(Evening(mark.seq, mark.at, mark.at))
            evening = found[-1]
            evening.ended = max(evening.ended, mark.at)
            if shared:
                last_public = mark.at
                if not evening.shared:
                    evening.id, evening.began, evening.shared = mark.seq, mark.at, True
            if mark.action not in self._undone and mark.audiences in heard:
                evening.marks.append(mark)
        for number, evening in enumerate((each for each in found if each.shared), 1):
            evening.number, evening.written = number, self._latest_recap(evening.id)
        return [each for each in found if each.marks or each.shared]

    def _keep_recap(self, entry: Skimmed) -> None:
        args = opened(entry.args)
        evening, text = args.get("evening"), args.get("text") or ""
        if isinstance(evening, int) and isinstance(text, str):
            written = Written(text.replace("\r\n", "\n").strip(), entry.by, entry.at, entry.action)
            self._written.setdefault(evening, []).append(written)

    def _latest_recap(self, evening: int) -> Written | None:
        standing = [e for e in self._written.get(evening, ()) if e.action not in self._undone]
        return standing[-1] if standing and standing[-1].text else None


@lru_cache(maxsize=256)
def _shared_copy(audiences: frozenset[str]) -> frozenset[str]:
    """Nearly all entries have one of a few sets."""
    return audiences
