"""Other editions of a game, each an overlay that holds only its differences.

The rules never ask which edition is in play. An overlay amends effects, and replaces the small
functions that the rules mark as varying.
"""

from collections.abc import Callable
from functools import update_wrapper
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from oddtable.engine.effects import Amendment, Effects

P = ParamSpec("P")
F = TypeVar("F")
R = TypeVar("R")


class Varying(Generic[F, P, R]):
    """A rule function that an edition may replace. Its first argument carries the state."""

    def __init__(
        self, usual: Callable[Concatenate[F, P], R], edition_of: Callable[[F], str]
    ) -> None:
        update_wrapper(self, usual)
        self.usual = usual
        self.variants: dict[str, Callable[Concatenate[F, P], R]] = {}  # by edition
        self.rules: dict[str, str] = {}
        self._edition_of = edition_of

    def __call__(self, first: F, /, *args: P.args, **named: P.kwargs) -> R:
        return self.variants.get(self._edition_of(first), self.usual)(first, *args, **named)

    def cites(self, first: F) -> str:
        """The rule by which the edition in play changes it, or nothing."""
        return self.rules.get(self._edition_of(first), "")


class Edition:
    def __init__(self, name: str, effects: Effects) -> None:
        self.name = name
        self._effects = effects

    def amends(self, effect: str, rule: str) -> Amendment:
        """An effect, by its id, as this edition's `rule` has it."""
        return self._effects.amend(self.name, effect, rule)

    def replaces(
        self, varying: Varying[F, P, R], rule: str = ""
    ) -> Callable[[Callable[Concatenate[F, P], R]], Callable[Concatenate[F, P], R]]:
        def attach(variant: Callable[Concatenate[F, P], R]) -> Callable[Concatenate[F, P], R]:
            if self.name in varying.variants:
                raise ValueError(f"{self.name} has replaced {varying.usual.__name__} already")
            varying.variants[self.name], varying.rules[self.name] = variant, rule
            return variant

        return attach


class Editions:
    """A game's editions. `edition_of` names the one in play, given whatever carries the state."""

    def __init__(self, edition_of: Callable[[Any], str]) -> None:
        self.effects = Effects(edition_of)
        self._edition_of = edition_of

    def __call__(self, name: str) -> Edition:
        return Edition(name, self.effects)

    def varies(self, usual: Callable[Concatenate[F, P], R]) -> Varying[F, P, R]:
        return Varying(usual, self._edition_of)
