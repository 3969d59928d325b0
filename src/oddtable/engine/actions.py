"""An action is declared once. Its form, its place in the API and its checks all come from that."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from msgspec.structs import replace

from oddtable.engine.conflicts import check_seen
from oddtable.engine.fields import Field, Values
from oddtable.engine.parameters import Parameter, Scope, parameters_of
from oddtable.errors import BadInput, NotNow, NotYours, unknown

F = TypeVar("F", bound=Callable[..., None])
Who = Literal["anyone", "gm", "rules"]


@dataclass(frozen=True)
class When:
    """The times at which an action makes sense, and what to say at other times."""

    holds: Callable[[Any], bool]
    otherwise: str


@dataclass(frozen=True)
class Action:
    name: str
    title: str  # empty for an action that no search offers
    function: Callable[..., None]
    parameters: tuple[Parameter, ...]
    who: Who
    when: When | None
    rule: str
    certain: bool = False  # a stage that runs even if its action is cancelled first

    @property
    def summary(self) -> str:
        return " ".join((self.function.__doc__ or "").split())

    def check_open(self, scope: Scope[Any]) -> None:
        if self.who == "rules":
            raise NotYours(f"Only the rules start that ({self.name}).")
        if self.who == "gm" and not scope.viewer.gm:
            raise NotYours(f"Only the GM can do that ({self.name}).")
        self.check_time(scope.state)

    def check_time(self, state: object) -> None:
        if self.when and not self.when.holds(state):
            raise NotNow(self.when.otherwise)

    def is_open(self, scope: Scope[Any]) -> bool:
        """Whether it may be taken now, and has something to act on."""
        try:
            self.check_open(scope)
        except (NotYours, NotNow):
            return False
        return not any(each.lacks_choices(scope) for each in self.parameters[:1])

    def bind(self, given: Mapping[str, Any], scope: Scope[Any]) -> dict[str, Any]:
        """The function's arguments from plain data, or an error that names the bad one."""
        known = [name for each in self.parameters for name in each.names]
        for name in given:
            if name not in known:
                raise unknown(f"argument of {self.name} called", name, known)
        for each in self.parameters:
            scope.chosen[each.name] = each.take(given, scope)
        return scope.chosen

    def reconcile(
        self, given: Mapping[str, Any], seen: Mapping[str, Any], scope: Scope[Any]
    ) -> Values:
        """The arguments that differ from what their form first showed, or a `Conflict`."""
        changed = {
            name: new for name, new in given.items() if name not in seen or seen[name] != new
        }
        self.bind(changed, scope)
        check_seen((e for each in self.parameters for e in each.fields(scope)), changed, seen)
        return changed

    def store(self, *args: Any, **named: Any) -> Values:
        """The opposite of `bind`, for a stage that will run later."""
        values = dict(zip((each.name for each in self.parameters), args, strict=False)) | named
        return {
            each.name: each.store(values[each.name])
            for each in self.parameters
            if each.name in values
        }

    def form(self, given: Mapping[str, Any], scope: Scope[Any]) -> list[Field]:
        """The fields to fill in. Later choices follow from the earlier ones in `given`."""
        form = []
        for place, each in enumerate(self.parameters, 1):
            fields = [_filled(field, given) for field in each.fields(scope)]
            form += fields
            if any(e.pick or e.edit or e.rewrites for e in self.parameters[place:]):
                with suppress(BadInput):
                    values = {field.name: field.value for field in fields}
                    scope.chosen[each.name] = None if each.edit else each.take(values, scope)
        return form


def _filled(field: Field, given: Mapping[str, Any]) -> Field:
    if field.kind == "one" and field.required and field.options:
        field = replace(field, value=field.options[0].id)
    return field.filled(given)


class Actions:
    """A game's actions, and the stages that only its rules start.

    Names and argument names are stored with half-finished actions, so they must not change.
    """

    def __init__(self) -> None:
        self._by_name: dict[str, Action] = {}
        self._by_function: dict[Callable[..., None], Action] = {}

    def add(
        self,
        name: str,
        title: str = "",
        *,
        who: Who = "anyone",
        when: When | None = None,
        rule: str = "",
        certain: bool = False,
    ) -> Callable[[F], F]:
        """Declare an action. Its docstring is the help that people read."""

        def declare(function: F) -> F:
            if name in self._by_name:
                raise ValueError(f"{name} is declared twice")
            parameters = parameters_of(function, typed=who != "rules")
            action = Action(name, title, function, parameters, who, when, rule, certain)
            self._by_name[name] = self._by_function[function] = action
            return function

        return declare

    def stage(self, name: str, *, certain: bool = False) -> Callable[[F], F]:
        return self.add(name, who="rules", certain=certain)

    def __iter__(self) -> Iterator[Action]:
        return iter(self._by_name.values())

    def __contains__(self, name: str) -> bool:
        return name in self._by_name

    def __getitem__(self, name: str) -> Action:
        if name not in self._by_name:
            raise unknown("action", name, (each.name for each in self if each.who != "rules"))
        return self._by_name[name]

    def of(self, function: Callable[..., None]) -> Action:
        return self._by_function[function]
