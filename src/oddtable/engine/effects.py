"""Effects describe, and the rules apply.

A status, power, item or zone is one `Effect` with handlers for named moments. At each moment a
rule gathers what the effects in play have to say, so no rule holds a list of them.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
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


@dataclass
class Overlay:
    """What one edition does to a game's handlers."""

    added: Handlers = field(default_factory=dict)
    dropped: set[tuple[Moment[Any, Any], str]] = field(default_factory=set)


class Amendment(Effect):
    """An effect as an edition has it. `on` and `gives` add to its usual handlers."""

    def __init__(self, id: str, rule: str, overlay: Overlay, usual: Handlers) -> None:
        super().__init__(id, overlay.added)
        self.rule = rule
        self._dropped = overlay.dropped
        self._usual = usual

    def drops(self, *moments: Moment[Any, Any]) -> "Amendment":
        for moment in moments:
            self._dropped.add((moment, self.id))
            self._handlers.setdefault(moment, {}).setdefault(self.id, [])
        return self

    def replaces(
        self, moment: Moment[C, R]
    ) -> Callable[[Callable[[C], Iterable[R] | None]], Callable[[C], Iterable[R] | None]]:
        return self.drops(moment).on(moment)

    def usual(self, moment: Moment[C, R], context: C) -> list[R]:
        """Run the handlers that it has outside the edition."""
        return [each for handler in self._usual[moment][self.id] for each in handler(context) or ()]


class Effects:
    """A game's effects, by the id of the rule that each one is."""

    def __init__(self, edition_of: Callable[[Any], str] = lambda context: "") -> None:
        self._by_rule: dict[str, Effect] = {}
        self._handlers: Handlers = {}
        self._overlays: dict[str, Overlay] = {}
        self._edition_of = edition_of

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
        added = (id for each in self._overlays.values() for id in each.added.get(moment, ()))
        return sorted({*self._handlers.get(moment, ()), *added})

    def amend(self, edition: str, id: str, rule: str) -> Amendment:
        return Amendment(id, rule, self._overlays.setdefault(edition, Overlay()), self._handlers)

    def dropped_in_vain(self) -> list[str]:
        """What an edition drops though it is not there, as after an effect has been renamed."""
        return sorted(
            f"{edition}: {id} at {moment.name!r}"
            for edition, overlay in self._overlays.items()
            for moment, id in overlay.dropped
            if id not in self._handlers.get(moment, ())
        )

    def _in_force(self, moment: Moment[C, R], context: C) -> dict[str, list[Callable[[Any], Any]]]:
        usual = self._handlers.get(moment, {})
        for edition, overlay in self._overlays.items():
            if moment in overlay.added and self._edition_of(context) == edition:
                return usual | {
                    id: added if (moment, id) in overlay.dropped else usual.get(id, []) + added
                    for id, added in overlay.added[moment].items()
                }
        return usual

    def _run(self, moment: Moment[C, R], rules: Iterable[str], context: C) -> Iterator[R]:
        if not (handlers := self._in_force(moment, context)):
            return
        # Listed first, since a handler may change which effects are in play.
        for rule in dict.fromkeys(each for each in rules if each in handlers):
            for handler in handlers[rule]:
                yield from handler(context) or ()
