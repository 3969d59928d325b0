"""A stored table's journal. Its outline is read once, and after that only what is new."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock

from django.db.models import QuerySet

from oddtable.engine.audience import Viewer
from oddtable.games import game_named
from oddtable.table.journal.evenings import Evening, Mark, Outline
from oddtable.table.journal.passages import Passage, Search, passages
from oddtable.table.journal.skimming import Skimmed, skim
from oddtable.web.models import StoredEntry

ROWS_AT_ONCE = 1000
TABLES_KEPT = 8


@dataclass
class _Kept:
    outline: Outline | None = None
    last_row: str = ""  # if the log no longer has it, a backup was restored
    lock: Lock = field(default_factory=Lock)


@lru_cache(maxsize=TABLES_KEPT)
def _kept(table_id: str) -> _Kept:
    return _Kept()


def evenings(table_id: str, game: str, seat: str) -> list[Evening]:
    kept = _kept(table_id)
    with kept.lock:
        outline, kept.outline = kept.outline, None  # one that fails half way is not kept
        last = outline.read_to if outline else 0
        if not (outline and kept.last_row in _texts(_rows(table_id, last, last))):
            outline = Outline(game_named(game).highlights)
        while texts := _texts(_rows(table_id, outline.read_to + 1, outline.read_to + ROWS_AT_ONCE)):
            outline.read_on(map(skim, texts))
            kept.last_row = texts[-1]
        kept.outline = outline
        return outline.evenings(seat)


def read(table_id: str, seat: str, marks: Sequence[Mark]) -> Iterator[Passage]:
    return passages(_entries(table_id, marks), seat)


def search(
    table_id: str, seat: str, among: list[Evening], wanted: Search, before: int
) -> Iterator[tuple[Evening, Passage]]:
    """The latest first. The database only narrows it down, as its rows hold secrets too."""
    evening_of = {mark.seq: evening for evening in among for mark in evening.marks}
    viewer, last = Viewer(seat), min(before - 1, max(evening_of, default=0))
    for end in range(last, 0, -ROWS_AT_ONCE):
        rows = _rows(table_id, end - ROWS_AT_ONCE + 1, end).reverse()
        for piece in wanted.sieve:
            rows = rows.filter(data__icontains=piece)
        for seq, text in rows.values_list("seq", "data"):
            if seq in evening_of and wanted.finds(e.text for e in skim(text).told(viewer)):
                yield evening_of[seq], next(passages([skim(text)], seat))


def _entries(table_id: str, marks: Sequence[Mark]) -> Iterator[Skimmed]:
    for start in range(0, len(marks), ROWS_AT_ONCE):
        seqs = {mark.seq for mark in marks[start : start + ROWS_AT_ONCE]}
        rows = _rows(table_id, min(seqs), max(seqs))
        yield from (skim(text) for seq, text in rows.values_list("seq", "data") if seq in seqs)


def _rows(table_id: str, first: int, last: int) -> QuerySet[StoredEntry]:
    """A bounded range, so that no query sorts or searches the rest of the log."""
    return StoredEntry.objects.filter(table_id=table_id, seq__range=(first, last)).order_by("seq")


def _texts(rows: QuerySet[StoredEntry]) -> list[str]:
    return list(rows.values_list("data", flat=True))
