"""Quick rolls: one rule, run on throwaway combatants, with no table."""

from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from oddtable.dice.odds import Odds, odds
from oddtable.dice.sources import Dice, Faces, GivenDice, Hand, WatchedDice, check_faces, throw
from oddtable.engine.audience import THE_GM
from oddtable.engine.explanation import Line
from oddtable.engine.fields import Values
from oddtable.engine.parameters import Parameter, Scope, labelled_fields, parameters_of
from oddtable.engine.questions import Cast
from oddtable.errors import unknown

T = TypeVar("T", bound=Hashable)
ResultFields = tuple[tuple[str, Any], ...]


@dataclass(frozen=True)
class Unfolding(Generic[T]):
    """Any function of a dice source, for a roll whose later dice depend on its earlier ones."""

    read: Callable[[Dice], T]


@dataclass(frozen=True)
class Ready(Generic[T]):
    """A quick roll with its keys filled in."""

    cast: Cast[T] | Unfolding[T]
    fields: Callable[[T], Values]
    explain: Callable[[Faces, T], list[Line]]
    # The same odds sooner, where the fields need less than all that the cast reads.
    shortcut: Callable[[], Odds[ResultFields]] | None = None

    def draw(self, dice: Dice) -> Faces:
        if not isinstance(self.cast, Unfolding):
            return throw(dice, self.cast.hands)
        self.cast.read(watched := WatchedDice(dice))
        return watched.faces

    def hands_of(self, faces: Faces) -> tuple[Hand, ...]:
        """The dice that these faces stand for, if they are just the faces that it takes."""
        if isinstance(self.cast, Unfolding):
            self.cast.read(watched := WatchedDice(GivenDice(faces)))
            hands = watched.hands
        else:
            hands = self.cast.hands
        check_faces(faces, hands)
        return hands

    def roll(self, faces: Faces) -> tuple[Values, list[Line]]:
        result = self.cast.read(GivenDice(faces))
        return self.fields(result), self.explain(faces, result)

    def odds(self) -> Odds[ResultFields]:
        return self.shortcut() if self.shortcut else as_fields(odds(self.cast.read), self.fields)


def as_fields(results: Odds[T], fields: Callable[[T], Values]) -> Odds[ResultFields]:
    return results.map(lambda result: tuple(fields(result).items()))


@dataclass(frozen=True)
class QuickRoll:
    """Its function takes the house rules, and then its keys."""

    function: Callable[..., Ready[Any]]

    @cached_property
    def parameters(self) -> tuple[Parameter, ...]:
        return parameters_of(self.function)

    def prepare(self, house_rules: object, keys: Mapping[str, str]) -> Ready[Any]:
        return self.function(house_rules, **_from_text(self.parameters, keys, "key", every=True))


def read_house_rules(record: type, given: Mapping[str, str]) -> object:
    """A game's settings record, from `name=value` pairs."""
    return record(**_from_text(labelled_fields(record), given, "house rule", every=False))


def _from_text(
    parameters: tuple[Parameter, ...], given: Mapping[str, str], kind: str, *, every: bool
) -> Values:
    scope = Scope(None, THE_GM)
    names = [each.name for each in parameters]
    for name in given:
        if name not in names:
            raise unknown(kind, name, names)
    values = {
        each.name: _typed(each, given[each.name]) for each in parameters if each.name in given
    }
    return {
        each.name: each.take(values, scope) for each in parameters if every or each.name in given
    }


def _typed(parameter: Parameter, text: str) -> object:
    """Text that does not convert is left as it is, for the field to refuse in its own words."""
    text = text.strip().lower()
    if parameter.kind == "many":
        return [word.strip() for word in text.split(",") if word.strip()]
    if parameter.kind == "flag":
        return {"true": True, "false": False}.get(text, text)
    if parameter.kind == "number":
        with suppress(ValueError):
            return int(text)
    return text
