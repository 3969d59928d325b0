"""The log as a page tells it: an action at a time, with all of its stages together."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from msgspec import Struct

from oddtable.engine.audience import GM, PLAYERS
from oddtable.table import hindsight
from oddtable.table.records import Entry, Table
from oddtable.table.undo import can_undo
from oddtable.table.views import EntryView, TableView, entry_view


class Story(Struct):
    action: int
    entries: list[EntryView]
    undone: bool
    may_undo: bool
    may_correct: bool


class _Telling:
    """One action's entries, and the story that each listener has had of them."""

    def __init__(self, entries: list[Entry], undone: bool) -> None:
        self.entries, self.undone = entries, undone
        self._audiences = {line.audience for entry in entries for line in entry.lines}
        self._audiences |= {throw.audience for entry in entries for throw in entry.throws}
        self._told: dict[str, Story | None] = {}

    def to(self, seat: str) -> Story | None:
        # Players who are told nothing in private all hear the same.
        listener = seat if seat == GM or seat in self._audiences else PLAYERS
        if listener not in self._told:
            self._told[listener] = self._story(seat)
        return self._told[listener]

    def _story(self, seat: str) -> Story | None:
        views = (entry_view(entry, seat) for entry in self.entries)
        if not (seen := [view for view in views if view and (view.lines or view.throws)]):
            return None
        may_undo = seat == GM and not self.undone and can_undo(self.entries)
        rolled = any(entry.throws for entry in self.entries)
        return Story(self.entries[0].action, seen, self.undone, may_undo, may_undo and rolled)


class Stories:
    """The latest entries of a log. It keeps what an `earlier` one made of the same entries."""

    def __init__(self, entries: Sequence[Entry], earlier: "Stories | None" = None) -> None:
        self._undone = {number for entry in entries for number in entry.undoes}
        retold = hindsight.retold(entries) if self._undone else ()
        self._actions: dict[int, list[Entry]] = {}
        for entry in reversed(entries):
            if not entry.passing and entry.action not in retold:
                self._actions.setdefault(entry.action, []).insert(0, entry)
        self._earlier = earlier._tellings if earlier else {}
        self._tellings: dict[int, _Telling] = {}

    def told_to(self, seat: str, most: int | None = None) -> Iterator[Story]:
        """With the most recently moved first."""
        return islice(self._each_told_to(seat), most)

    def _each_told_to(self, seat: str) -> Iterator[Story]:
        for action, entries in self._actions.items():
            if action not in self._tellings:
                self._tellings[action] = self._telling(action, entries)
            if story := self._tellings[action].to(seat):
                yield story

    def _telling(self, action: int, entries: list[Entry]) -> _Telling:
        undone, known = action in self._undone, self._earlier.get(action)
        if known and (known.entries, known.undone) == (entries, undone):
            return known
        return _Telling(entries, undone)


def with_the_gm(table: Table, view: TableView, seen: Iterable[Story]) -> str:
    """What the GM is deciding out of this seat's sight: its "plea", an action's "sequel", or "".

    A seat hears only of what it asked for or saw begin, never of secret business.
    """
    in_sight = {question.action for question in view.questions}
    unseen = [each for each in table.pending.values() if each.action not in in_sight]
    if not unseen:
        return ""
    own = [each for each in unseen if each.seat == view.you.id]
    if any(each.calls[0].pleading or not (each.stages_done or each.cause) for each in own):
        return "plea"
    waiting = {each.action for each in unseen}
    return "sequel" if any(each.action in waiting for each in seen) else ""
