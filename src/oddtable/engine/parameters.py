"""Reads a function's signature as the declaration of its arguments.

A parameter is annotated with `Label` for its wording and bounds, `Pick` when it is chosen from
what exists, `Edit` when it stands for the labelled fields of a record, or `Rewrites` when it
replaces one value.
"""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Generic, Literal, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec.structs import replace

from oddtable.engine.audience import Viewer
from oddtable.engine.conflicts import SavedField
from oddtable.engine.fields import Field, Kind, Option, Values
from oddtable.errors import BadInput

S = TypeVar("S")


@dataclass
class Scope(Generic[S]):
    """What a list of choices may depend on."""

    state: S
    viewer: Viewer
    chosen: dict[str, Any] = field(default_factory=dict)  # the earlier arguments


@dataclass(frozen=True)
class Label:
    text: str
    low: int = 0
    high: int = 99
    hint: str = ""
    prose: bool = False
    rare: bool = False


@dataclass(frozen=True)
class Pick:
    """Chosen by id from things that have an `id` and a `name`. The function gets the thing.

    A parameter typed `str` gets the id instead. The source offers only what the viewer may use,
    so permission, secrecy and the form's list of choices cannot disagree.
    """

    source: Callable[[Scope[Any]], Iterable[Any]]


@dataclass(frozen=True)
class Edit:
    """The labelled fields of a record. The function gets only those that were sent."""

    record: type
    of: str = ""  # what fills the form: `state` or an earlier argument, or a `.part` of either


@dataclass(frozen=True)
class Rewrites:
    """Replaces a value, which fills the form. `saved` finds it from the earlier arguments."""

    saved: Callable[[Scope[Any]], Any]


@dataclass(frozen=True)
class Parameter:
    name: str
    type: Any
    default: Any
    label: Label
    pick: Pick | None = None
    edit: Edit | None = None
    typed: bool = True  # by a person; what one rule hands to another need not fit a form
    rewrites: Rewrites | None = None

    @property
    def required(self) -> bool:
        return self.default is inspect.Parameter.empty

    @cached_property
    def many(self) -> bool:
        return get_origin(self.type) in (list, tuple)

    @cached_property
    def member(self) -> Any:
        return get_args(self.type)[0] if self.many else self.type

    @cached_property
    def kind(self) -> Kind:
        if self.pick or get_origin(self.member) is Literal:
            return "many" if self.many else "one"
        if self.type is str:
            return "prose" if self.label.prose else "text"
        return "flag" if self.type is bool else "number" if self.type is int else "data"

    @property
    def fixed_choices(self) -> list[str]:
        """The names of its choices, where those are the same at every table."""
        return [option.label for option in self._fixed_options]

    @property
    def names(self) -> list[str]:
        """Of the arguments that it stands for."""
        return (
            [each.name for each in labelled_fields(self.edit.record)] if self.edit else [self.name]
        )

    def lacks_choices(self, scope: Scope[Any]) -> bool:
        needed = self.required and self.pick and not self.many
        return bool(needed) and next(iter(self._options(scope)), None) is None

    def fields(self, scope: Scope[Any]) -> list[Field]:
        if self.rewrites:
            return [SavedField.holding(self._field(scope), self.rewrites.saved(scope))]
        if not self.edit:
            return [self._field(scope)]
        parts = labelled_fields(self.edit.record)
        argument, *path = self.edit.of.split(".")
        record = scope.state if argument == "state" else scope.chosen.get(argument)
        for name in path:
            record = getattr(record, name, None)
        if record is None:
            return [replace(part._field(scope), value=None) for part in parts]
        return [
            SavedField.holding(part._field(scope), _plain(getattr(record, part.name, None)))
            for part in parts
        ]

    def take(self, given: Mapping[str, Any], scope: Scope[Any]) -> Any:
        """This parameter's value from a request's arguments, checked."""
        if self.edit:
            return {
                part.name: part.take(given, scope)
                for part in labelled_fields(self.edit.record)
                if given.get(part.name) is not None
            }
        if given.get(self.name) is None:
            if self.rewrites and (untouched := self.rewrites.saved(scope)):
                return untouched
            if self.required:
                key = "" if self.label.text == self.name else f" ({self.name!r})"
                why = ": there is nothing to choose from" * self._has_no_choice(scope)
                raise BadInput(f"{self.label.text} is missing{key}{why}.")
            return self.default
        value = given[self.name]
        if self.typed or self.pick:
            value = self._field(scope).check(value)
        if self.pick and self.member is not str:
            things = {thing.id: thing for thing in self.pick.source(scope)}
            return [things[id] for id in value] if self.many else things[value]
        try:
            return msgspec.convert(value, self.type)
        except msgspec.ValidationError as error:
            raise BadInput(f"{self.label.text}: {error}.") from None
        except UnicodeError:
            raise BadInput(f"{self.label.text} holds a character that cannot be stored.") from None

    def store(self, value: Any) -> Any:
        """The opposite of `take`: plain data, in which a thing is its id."""
        if self.pick and self.member is not str and value is not None:
            return [thing.id for thing in value] if self.many else value.id
        return _plain(value)

    def _field(self, scope: Scope[Any]) -> Field:
        label = self.label
        return Field(
            self.name,
            label.text,
            self.kind,
            None if self.required else self.store(self.default),
            self.required,
            tuple(self._options(scope)),
            label.low,
            label.high,
            label.hint,
            rare=label.rare,
        )

    def _has_no_choice(self, scope: Scope[Any]) -> bool:
        return bool(self.pick) and not any(self._options(scope))

    def _options(self, scope: Scope[Any]) -> Iterable[Option]:
        if self.pick:
            for thing in self.pick.source(scope):
                yield Option(
                    thing.id,
                    thing.name,
                    getattr(thing, "hint", ""),
                    getattr(thing, "group", None) or "",
                    getattr(thing, "weight", 1),
                )
        else:
            yield from self._fixed_options

    @cached_property
    def _fixed_options(self) -> tuple[Option, ...]:
        words = get_args(self.member) if get_origin(self.member) is Literal else ()
        return tuple(Option(word, _words(word)) for word in words)


def parameters_of(function: Callable[..., object], *, typed: bool = True) -> tuple[Parameter, ...]:
    """Every parameter but the first, which is what the function acts on."""
    _, *rest = inspect.signature(function).parameters.values()
    return tuple(_parameter(each.name, each.annotation, each.default, typed) for each in rest)


_LABELLED: dict[type, tuple[Parameter, ...]] = {}


def labelled_fields(record: type) -> tuple[Parameter, ...]:
    if record not in _LABELLED:
        _LABELLED[record] = tuple(
            _parameter(each.name, each.type, _default_of(each))
            for each in msgspec.structs.fields(record)
            if any(isinstance(note, Label) for note in get_args(each.type))
        )
    return _LABELLED[record]


def apply_edits(record: object, edits: Values, *, with_choices: bool = False) -> list[str]:
    """Set the fields of an `Edit`, and name those that really changed."""
    changed = []
    for part in labelled_fields(type(record)):
        if part.name in edits and (old := getattr(record, part.name)) != (new := edits[part.name]):
            setattr(record, part.name, new)
            figures = f" {old} → {new}" if part.kind == "number" else ""
            if with_choices and part.kind in ("flag", "one"):
                word = new if isinstance(new, str) else "on" if new else "off"
                figures = f" ({_words(word).lower()})"
            changed.append(part.label.text + figures)
    return changed


def _default_of(each: msgspec.structs.FieldInfo) -> Any:
    if each.required:
        return inspect.Parameter.empty
    return each.default_factory() if each.default is msgspec.NODEFAULT else each.default


def _parameter(name: str, hint: Any, default: Any, typed: bool = True) -> Parameter:
    notes: dict[type, Any] = {}
    while get_origin(hint) in (Annotated, Union, UnionType):
        if get_origin(hint) is Annotated:
            hint, *extras = get_args(hint)
            notes = {type(extra): extra for extra in extras} | notes
        elif len(members := [each for each in get_args(hint) if each is not NoneType]) == 1:
            hint = members[0]
        elif all(get_origin(each) is Literal for each in members):
            hint = Literal[tuple(word for each in members for word in get_args(each))]
        else:
            break
    label = notes.get(Label, Label(_words(name)))
    pick, edit, rewrites = map(notes.get, (Pick, Edit, Rewrites))
    return Parameter(name, hint, default, label, pick, edit, typed, rewrites)


def _plain(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def _words(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").capitalize()
