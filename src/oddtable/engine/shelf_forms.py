"""The fields that a homebrew entry may have. They make its form, and check its place in a pack."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from oddtable.engine.audience import THE_GM
from oddtable.engine.fields import Field, Values
from oddtable.engine.parameters import Parameter, Scope, labelled_fields
from oddtable.errors import BadInput, unknown

MOST_ROWS, MOST_LINES = 40, 1000
_NOWHERE: Scope[None] = Scope(None, THE_GM)  # an entry means the same at every table


class Misfit(BadInput):
    """What is wrong with one field of an entry."""

    def __init__(self, place: str, reason: object) -> None:
        super().__init__(str(reason))
        self.place = place


class Form(NamedTuple):
    """One record's fields, filled in, and those of the records inside it."""

    fields: list[Field]
    inner: list[tuple[str, "Part", list["Form"]]]


@dataclass(frozen=True)
class Part:
    """A record of an entry. Only what is named here can be set, so a pack holds no state of play.

    Whichever of a field `x` and its `max_x` is given stands for both.
    """

    record: type  # its labelled fields
    parts: Mapping[str, "Part"] = field(default_factory=dict)
    without: tuple[str, ...] = ()
    main: tuple[str, ...] = ()  # if any are named, the form folds the others away
    row: str = ""  # if there are several of it: what one is called
    keyed: str = ""  # if the rows are a table, and no list: how a key that is made up begins
    blank: Values = field(default_factory=dict)  # how its form starts

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        return {e.name: e for e in labelled_fields(self.record) if e.name not in self.without}

    def checked(self, given: object, place: str = "") -> Values:
        """Plain data with every field, or a `Misfit`."""
        if not isinstance(given, dict):
            raise Misfit(place, "It must be a table of fields.")
        for name in given:
            if holder := self._holder_of(name):
                raise Misfit(_at(place, name), f"It belongs one level down, under {holder!r}.")
            if name not in self.parameters and name not in self.parts:
                known = [*self.parameters, *self.parts]
                if not name.startswith("max"):  # the rest are few enough to be listed
                    known = [each for each in known if not each.startswith("max_")]
                raise Misfit(_at(place, name[:60]), unknown("field", name, known))
        values = {}
        for name, parameter in self.parameters.items():
            source = name if given.get(name) is not None else self._twin(name)
            try:
                values[name] = _taken(parameter, given.get(source))
            except BadInput as error:
                raise Misfit(_at(place, source if source in given else name), error) from None
        for name, part in self.parts.items():
            if part.row:
                values[name] = part._rows(given.get(name, []), _at(place, name))
            else:
                values[name] = part.checked(given.get(name, {}), _at(place, name))
        return values

    def written(self, record: Any) -> Values:
        """The opposite of `checked`, and without what goes without saying."""
        defaults = _defaults(record.__class__)
        values = {
            name: parameter.store(value)
            for name, parameter in self.parameters.items()
            if (value := getattr(record, name)) != defaults[name] or self._twin(name) != name
        }
        for name, part in self.parts.items():
            if not (inner := getattr(record, name)):
                continue
            if part.keyed:
                values[name] = {key: part.written(row) for key, row in inner.items()}
            else:
                values[name] = [*map(part.written, inner)] if part.row else part.written(inner)
        return values

    def form(self, data: Values | None = None) -> Form:
        data = self.blank if data is None else data
        fields = [
            self._field(parameter, data)
            for name, parameter in self.parameters.items()
            if not (name.startswith("max_") and self._twin(name) != name)
        ]
        fields.sort(key=lambda each: each.name == "notes")  # after the numbers
        inner = []
        for name, part in self.parts.items():
            rows = data.get(name) or [] if part.row else [data.get(name)]
            rows = rows.values() if isinstance(rows, dict) else rows
            inner.append((name, part, [part.form(row) for row in rows]))
        return Form(fields, inner)

    def _field(self, parameter: Parameter, data: Values) -> Field:
        [made] = parameter.fields(_NOWHERE)
        value = data.get(made.name, made.value)
        rare = made.name not in self.main if self.main else made.rare
        if made.kind == "data":
            return replace(made, kind="prose", value="\n".join(value or ()), rare=rare)
        # Only a choice that starts empty can be emptied again.
        required = made.required or (made.kind == "one" and bool(made.value))
        return replace(made, value=value, rare=rare, required=required)

    def _holder_of(self, name: str) -> str:
        inner = (e for e, part in self.parts.items() if name in part.parameters and not part.row)
        return "" if name in self.parameters or name in self.parts else next(inner, "")

    def _twin(self, name: str) -> str:
        other = name.removeprefix("max_") if name.startswith("max_") else f"max_{name}"
        return other if other in self.parameters else name

    def _rows(self, given: object, place: str) -> Values | list[Values]:
        if isinstance(given, list):
            given = {f"{self.keyed}{number}": row for number, row in enumerate(given, 1)}
        elif not (self.keyed and isinstance(given, dict)):
            raise Misfit(place, "It must be a list of tables.")
        if len(given) > MOST_ROWS:
            raise Misfit(place, f"There are {len(given):,}, and may be {MOST_ROWS}.")
        rows = {}
        for number, (key, row) in enumerate(given.items(), 1):
            try:
                Field(key, "Its key", "text", required=True).check(key)
                rows[key] = self.checked(row, _at(place, key))
            except BadInput as error:
                inner = error.place if isinstance(error, Misfit) else place
                raise Misfit(inner, f"{self.row} {number}: {error}") from None
        return rows if self.keyed else list(rows.values())


def _taken(parameter: Parameter, value: Any) -> Any:
    if parameter.kind == "data" and value is not None:
        return _lines(parameter, value)
    if parameter.kind == "number" and isinstance(value, float | str):
        with suppress(msgspec.ValidationError):  # 6.0 and "6" can mean only one thing
            value = msgspec.convert(value, int, strict=False)
    if parameter.kind == "one" and value == "":
        value = None
    if parameter.kind == "one" and type(value) is int:
        value = str(value)  # so that its error lists the choices
    return parameter.take({parameter.name: value}, _NOWHERE)


def _lines(parameter: Parameter, value: object) -> list[str]:
    """A list of texts, which a form gives as one text with each on its line."""
    label = parameter.label.text
    lines = value.splitlines() if isinstance(value, str) else value
    if not isinstance(lines, list) or len(lines) > MOST_LINES:
        raise BadInput(f"{label} must be a list of up to {MOST_LINES:,} texts.")
    texts = (Field("", f"Line {n}", "prose").check(line) for n, line in enumerate(lines, 1))
    return [" ".join(text.splitlines()) for text in texts if text]


def _at(place: str, name: str) -> str:
    return f"{place}.{name}" if place else name


@cache
def _defaults(record: type) -> Values:
    return {
        each.name: each.default
        if each.default_factory is msgspec.NODEFAULT
        else each.default_factory()
        for each in msgspec.structs.fields(record)
    }
