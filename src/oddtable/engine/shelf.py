"""A table's homebrew, as the rules and their pickers see it.

The state holds each entry as one string of JSON, which only an action that uses it decodes.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic, TypeVar

import msgspec

from oddtable.engine.parameters import Scope

E = TypeVar("E")
FOES, ITEMS, SPELLS = "foes", "items", "spells"


@dataclass(frozen=True)
class Shelf(Generic[E]):
    """The entries of one kind. One that has the id of a book's entry stands in for it."""

    section: str  # of a pack
    shape: type[E]
    book: Mapping[str, E] = field(default_factory=dict)
    # Where the state has those that sheets refer to by id. One moves there when shown or used.
    in_play: Callable[[Any], dict[str, E]] | None = None

    def key(self, id: str) -> str:
        return f"{self.section}/{id}"

    def own(self, state: Any) -> dict[str, E]:
        """By id, secret ones too. Like the book's, they must be copied before they are changed."""
        start = self.key("")
        stored = {
            (id := key.removeprefix(start)): _remembered(self.shape, id, text)
            for key, text in state.homebrew.items()
            if key.startswith(start)
        }
        return stored | self._in_play(state)

    def all(self, state: Any) -> dict[str, E]:
        return self._before_the_book(self.own(state))

    def is_shown(self, state: Any, id: str) -> bool:
        return self.key(id) in state.homebrew_shown or id in self._in_play(state)

    def seen(self, scope: Scope[Any]) -> dict[str, E]:
        """Those of the table's own that this viewer may know of, in the order of their names."""
        own = sorted(self.own(scope.state).items(), key=_by_name)
        return {id: e for id, e in own if scope.viewer.gm or self.is_shown(scope.state, id)}

    def choices(self, scope: Scope[Any]) -> list[E]:
        """A source for a `Pick`."""
        return list(self._before_the_book(self.seen(scope)).values())

    def put(self, state: Any, id: str, data: Mapping[str, Any]) -> None:
        text = msgspec.json.encode(data).decode()
        if id in (in_play := self._in_play(state)):
            in_play[id] = decoded(self.shape, id, text)
        else:
            state.homebrew[self.key(id)] = text

    def remove(self, state: Any, id: str) -> None:
        state.homebrew.pop(self.key(id), None)
        state.homebrew_shown.pop(self.key(id), None)
        self._in_play(state).pop(id, None)

    def show(self, state: Any, id: str) -> None:
        if not self.in_play:
            state.homebrew_shown[self.key(id)] = True
        elif text := state.homebrew.pop(self.key(id), None):
            self.in_play(state).setdefault(id, decoded(self.shape, id, text))

    def use(self, state: Any, entry: Any) -> None:
        """A sheet is about to refer to this entry, which may be the book's."""
        if self.own(state).get(entry.id) == entry:
            self.show(state, entry.id)

    def _in_play(self, state: Any) -> dict[str, E]:
        return self.in_play(state) if self.in_play else {}

    def _before_the_book(self, own: dict[str, E]) -> dict[str, E]:
        return {**own, **self.book, **own}


def _by_name(pair: tuple[str, Any]) -> str:
    return str(pair[1].name).casefold()


def decoded(shape: type[E], id: str, text: str) -> E:
    return msgspec.convert(msgspec.json.decode(text) | {"id": id}, shape)


_remembered: Callable[[Any, str, str], Any] = lru_cache(maxsize=4096)(decoded)
