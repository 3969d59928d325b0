"""Effects describe, and the rules apply.

A status, power, item or zone is one `Effect` with handlers for named moments. At each moment a
rule gathers what the effects in play have to say, so no rule holds a list of them.
"""

from collections.abc import Callable, Iterable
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


ByStat = dict[str, tuple[Modifier, ...]]


def total(modifiers: Iterable[Modifier], stat: str) -> int:
    amount = 0
    for each in modifiers:
        if each.stat == stat:
            amount += each.amount
    return amount


def having(modifiers: Iterable[Modifier], stat: str) -> list[Modifier]:
    return [each for each in modifiers if each.stat == stat] if modifiers else []


def by_stat(modifiers: Iterable[Modifier]) -> ByStat:
    """For a rule that asks after many stats."""
    found: ByStat = {}
    for each in modifiers:
        found[each.stat] = (*found.get(each.stat, ()), each)
    return found


@dataclass(frozen=True, eq=False)
class Moment(Generic[C, R]):
    """A named point in the rules. Its handlers get a `C`, and may yield `R`s."""

    name: str


Handler = Callable[[Any], Any]


class Handlers(dict[Moment[Any, Any], dict[str, list[Handler]]]):
    """By moment, and then by effect."""

    def __init__(self, watchers: list[Callable[[], None]]) -> None:
        self._watchers = watchers

    def changing(self, moment: Moment[Any, Any], id: str) -> list[Handler]:
        for forget in self._watchers:
            forget()
        return self.setdefault(moment, {}).setdefault(id, [])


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
            self._handlers.changing(moment, self.id).append(handler)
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

    added: Handlers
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
            self._handlers.changing(moment, self.id)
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
        self._watchers: list[Callable[[], None]] = []
        self._handlers = Handlers(self._watchers)
        self._overlays: dict[str, Overlay] = {}
        self._edition_of = edition_of

    def __call__(self, rule: str) -> Effect:
        if rule not in self._by_rule:
            self._by_rule[rule] = Effect(rule, self._handlers)
        return self._by_rule[rule]

    def __contains__(self, rule: str) -> bool:
        return rule in self._by_rule

    def gather(self, moment: Moment[C, R], rules: Iterable[str], context: C) -> list[R]:
        """Run these rules' handlers in order, and collect what they yield."""
        found: list[R] = []
        for handler in self._lineup_for(moment, rules, context):
            found += handler(context) or ()
        return found

    def first(self, moment: Moment[C, R], rules: Iterable[str], context: C) -> R | None:
        """Run handlers only until one of them yields."""
        return first_of(self._lineup_for(moment, rules, context), context)

    def lineup(
        self, moment: Moment[Any, Any], rules: Iterable[str], edition: str = ""
    ) -> tuple[Handler, ...]:
        """These rules' handlers, listed before any runs, since one may change what is in play."""
        return in_order(self.in_force(moment, edition), rules)

    def on_change(self, forget: Callable[[], None]) -> None:
        """For whoever remembers lineups: it is called whenever a handler comes or goes."""
        self._watchers.append(forget)

    def heeding(self, moment: Moment[Any, Any]) -> list[str]:
        """Every effect that has something to say at this moment, whoever it is on."""
        added = (id for each in self._overlays.values() for id in each.added.get(moment, ()))
        return sorted({*self._handlers.get(moment, ()), *added})

    def amend(self, edition: str, id: str, rule: str) -> Amendment:
        overlay = self._overlays.setdefault(edition, Overlay(Handlers(self._watchers)))
        return Amendment(id, rule, overlay, self._handlers)

    def dropped_in_vain(self) -> list[str]:
        """What an edition drops though it is not there, as after an effect has been renamed."""
        return sorted(
            f"{edition}: {id} at {moment.name!r}"
            for edition, overlay in self._overlays.items()
            for moment, id in overlay.dropped
            if id not in self._handlers.get(moment, ())
        )

    def _lineup_for(
        self, moment: Moment[C, R], rules: Iterable[str], context: C
    ) -> tuple[Handler, ...]:
        for overlay in self._overlays.values():
            if moment in overlay.added:
                return self.lineup(moment, rules, self._edition_of(context))
        return self.lineup(moment, rules)

    def in_force(self, moment: Moment[Any, Any], edition: str) -> dict[str, list[Handler]]:
        """A moment's handlers by effect, as this edition has them."""
        usual, overlay = self._handlers.get(moment, {}), self._overlays.get(edition)
        if not (overlay and moment in overlay.added):
            return usual
        return usual | {
            id: added if (moment, id) in overlay.dropped else usual.get(id, []) + added
            for id, added in overlay.added[moment].items()
        }


def in_order(handlers: dict[str, list[Handler]], rules: Iterable[str]) -> tuple[Handler, ...]:
    """A rule that is named twice is heard once."""
    heard: list[str] = []
    found: list[Handler] = []
    for rule in rules:
        if rule in handlers and rule not in heard:
            heard.append(rule)
            found += handlers[rule]
    return tuple(found)


def first_of(handlers: Iterable[Callable[[C], Iterable[R] | None]], context: C) -> R | None:
    for handler in handlers:
        for each in handler(context) or ():
            return each
    return None
