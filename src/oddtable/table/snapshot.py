"""A game's state as it stood at one moment, in each of the forms that a request needs."""

from functools import cache
from typing import Any

import msgspec
from msgspec import Raw

from oddtable.engine.seen_alike import Parts
from oddtable.games import game_named
from oddtable.table.changes import Change, changes_between, revise


class Snapshot:
    """It never changes, so each form is made once.

    Homebrew may be most of a state. It is only strings, which every copy shares.
    """

    def __init__(self, game: str, plain: dict[str, Any], encoded: bytes = b"") -> None:
        """`encoded` is given where `plain` was just made from the game's record, and is whole."""
        self.plain = plain
        self.seen: Parts = {}  # the parts of views that have been built from `shared`
        self._game = game
        self._homebrew: dict[str, str] = plain.get("homebrew", {})
        self._encoded = encoded or msgspec.json.encode(_without_homebrew(plain))
        self._by_this_version = bool(encoded)
        self._shared: Any = None

    @property
    def to_encode(self) -> Any:
        """Whichever form is quicker to write as JSON."""
        return self.plain if self._homebrew else Raw(self._encoded)

    @property
    def shared(self) -> Any:
        """The game's own record, for reading only."""
        if self._shared is None:
            self._shared = self.copy()
        return self._shared

    def copy(self) -> Any:
        """The game's own record, free to be changed."""
        state = _decoder(self._game).decode(self._encoded)
        state.homebrew = dict(self._homebrew)
        return state

    def followed_by(self, state: Any) -> tuple["Snapshot", list[Change]]:
        """A snapshot of a changed copy, and what was changed."""
        encoded, homebrew = _encode(state), dict(state.homebrew)
        brewed = list(homebrew.items()) != list(self._homebrew.items())
        if encoded == self._encoded and not brewed:
            return self, []
        changes: list[Change] = []
        after = revise(*self._up_to_date(), Raw(encoded), changes)
        if brewed:
            changes += changes_between(self._homebrew, homebrew, ("homebrew",))
        return Snapshot(self._game, after | {"homebrew": homebrew}, encoded), changes

    def _up_to_date(self) -> tuple[dict[str, Any], Raw]:
        """Through the game's record, so that fields added since the save are no change."""
        if not self._by_this_version and (encoded := _encode(self.copy())) != self._encoded:
            return msgspec.json.decode(encoded), Raw(encoded)
        return _without_homebrew(self.plain), Raw(self._encoded)


@cache
def _decoder(game: str) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(game_named(game).state)


def _without_homebrew(plain: dict[str, Any]) -> dict[str, Any]:
    return plain | {"homebrew": {}} if plain.get("homebrew") else plain


def _encode(state: Any) -> bytes:
    return msgspec.json.encode(msgspec.structs.replace(state, homebrew={}))
