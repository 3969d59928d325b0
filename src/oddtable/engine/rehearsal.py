"""Runs rules on a copy of the state, to learn what the default answers would lead to."""

from collections.abc import Callable, Hashable, Sequence
from random import Random
from typing import Any, NoReturn, TypeVar

from oddtable.engine.audience import ALL, THE_GM, Sheet
from oddtable.engine.fields import Values
from oddtable.engine.play import Play, Thrown, Wait
from oddtable.engine.questions import Ask, Cast

S = TypeVar("S")
T = TypeVar("T", bound=Hashable)


class Rehearsal(Play[S]):
    """For rules that leave nothing to chance. It covers one stage, and drops the later ones."""

    heard = False

    def __init__(self, state: S, *, declines: bool = False) -> None:
        super().__init__(state, THE_GM, action=0, overruled=True)
        self._declines = declines  # says no to every offer, whatever its default

    def confirm(
        self, key: str, of: Sheet | None, title: str, rule: str = "", *, default: bool = True
    ) -> bool:
        return default and not self._declines

    def ask_each(self, asks: Sequence[Ask]) -> list[Values]:
        return [{field.name: field.value for field in ask.fields} for ask in asks]

    def leaning(self, key: str, of: Sheet | None) -> Values:
        return {}

    def new_id(self, kind: str) -> str:
        return f"{kind}-rehearsed"

    def then(self, stage: Callable[..., None], *args: Any, **named: Any) -> None:
        pass

    def fork(self, stage: Callable[..., None], *args: Any, **named: Any) -> None:
        pass

    def first(self, stage: Callable[..., None], *args: Any, **named: Any) -> NoReturn:
        raise RuntimeError("A rehearsal covers one stage.")

    def throw(
        self, ask: Ask, plan: Callable[[Values], Cast[T]], to: str = ALL, wait: Wait = "always"
    ) -> Thrown[T]:
        raise RuntimeError(f"A rehearsal rolls no dice: {ask.title}")

    def whim(self, key: str) -> Random:
        raise RuntimeError(f"A rehearsal leaves nothing to chance: {key}")
