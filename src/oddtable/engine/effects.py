"""Effects describe, and the rules apply.

A status, power, item or zone is one `Effect` with handlers for named moments. At each moment a
rule gathers what the effects in play have to say, so no rule holds a list of them.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from msgspec import Struct

C = TypeVar("C")
R = TypeVar("R")


class Modifier(Struct, frozen=True):
    """A change to one of a game's numbers, with where it came from."""

    stat: str
    amount: int
    label: str
    rule: str


def total(modifiers: Iterable[Modifier], stat: str) -> int:
    return sum(each.amount for each in modifiers if each.stat == stat)


def having(modifiers: Iterable[Modifier], stat: str) -> list[Modifier]:
    return [each for each in modifiers if each.stat == stat]


@dataclass(frozen=True, eq=False)
class Moment(Generic[C, R]):
    """A named point in the rules. Its handlers get a `C`, and may yield `R`s."""

    name: str


Handlers = dict[Moment[Any, Any], dict[str, list[Callable[[Any], Any]]]]  # then by effect


class Effect:
    """Its id is the rule that it cites. A rule with several effects tells them apart by `/name`."""

    def __init__(self, id: str, handlers: Handlers) -> None:
        self.id = id
        self.rule = id.partition("/")[0]
        self._handlers = handlers

    def on(
        self, moment: Moment[C, R]
    ) -> Callable[[Callable[[C], Iterable[R] | None]], Callable[[C], Iterable[R] | None]]:
        def attach(handler: Callable[[C], Iterable[R] | None]) -> Callable[[C], Iterable[R] | None]:
            self._handlers.setdefault(moment, {}).setdefault(self.id, []).append(handler)
            return handler

        return attach

    def gives(
        self,
        moment: Moment[C, Modifier],
        stat: str,
        amount: int,
        label: str,
        when: Callable[[C], object] = lambda _: True,
    ) -> "Effect":
        """The short way to write a handler that yields one fixed modifier."""
        modifier = self.modifier(stat, amount, label)
        self.on(moment)(lambda context: (modifier,) if when(context) else ())
        return self

    def modifier(self, stat: str, amount: int, label: str) -> Modifier:
        return Modifier(stat, amount, label, self.rule)


class Effects:
    """A game's effects, by the id of the rule that each one is."""

    def __init__(self) -> None:
        self._by_rule: dict[str, Effect] = {}
        self._handlers: Handlers = {}

    def __call__(self, rule: str) -> Effect:
        return self._by_rule.setdefault(rule, Effect(rule, self._handlers))

    def __contains__(self, rule: str) -> bool:
        return rule in self._by_rule

    def gather(self, moment: Moment[C, R], rules: Iterable[str], context: C) -> list[R]:
        """Run these rules' handlers in order, and collect what they yield."""
        return list(self._run(moment, rules, context))

    def first(self, moment: Moment[C, R], rules: Iterable[str], context: C) -> R | None:
        """Run handlers only until one of them yields."""
        return next(self._run(moment, rules, context), None)

    def heeding(self, moment: Moment[Any, Any]) -> list[str]:
        """Every effect that has something to say at this moment, whoever it is on."""
        return sorted(self._handlers.get(moment, ()))

    def _run(self, moment: Moment[C, R], rules: Iterable[str], context: C) -> Iterator[R]:
        if not (handlers := self._handlers.get(moment)):
            return
        # Listed first, since a handler may change which effects are in play.
        for rule in dict.fromkeys(each for each in rules if each in handlers):
            for handler in handlers[rule]:
                yield from handler(context) or ()
