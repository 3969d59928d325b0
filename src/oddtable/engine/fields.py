"""One thing to fill in. Actions and questions are made of these, and so are their forms."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from oddtable.errors import BadInput, unknown

Kind = Literal["flag", "number", "text", "prose", "one", "many", "data"]
Values = dict[str, Any]

LONGEST = {"text": 120, "prose": 10_000}
MOST_PICKS = 60


class Option(Struct, frozen=True, omit_defaults=True):
    id: str
    label: str
    hint: str = ""
    group: str = ""
    weight: float = 1  # what it counts for, where a form adds up what is picked


class Field(Struct, frozen=True, omit_defaults=True):
    name: str
    label: str
    kind: Kind
    value: Any = None  # the default, or what has been chosen so far
    required: bool = False
    options: tuple[Option, ...] = ()
    low: int = 0
    high: int = 99
    hint: str = ""
    rule: str = ""
    owner: str = ""  # in a question: the sheet, or GM, that sets it instead of whoever is asked
    rare: bool = False  # folded away until someone wants it

    def check(self, value: object) -> Any:
        """The value, tidied, if this field can hold it."""
        match self.kind, value:
            case "flag", bool():
                return value
            case "number", int() if not isinstance(value, bool):
                if not self.low <= value <= self.high:
                    raise BadInput(f"{self.label} must be from {self.low} to {self.high}.")
                return value
            case "text" | "prose", str():
                return self._text(value)
            case "one", str():
                return self._option(value)
            case "many", list() if len(value) <= MOST_PICKS:
                if self.required and not value:
                    raise BadInput(f"{self.label}: choose at least one.")
                return [self._option(item) for item in value]
            case "data", _:
                return value
        raise BadInput(f"{self.label} must be {_EXPECTED[self.kind]}.")

    def filled(self, given: Mapping[str, object]) -> "Field":
        """With its value from `given`, if one is there and fits."""
        with suppress(BadInput, KeyError):
            return replace(self, value=self.check(given[self.name]))
        return self

    def _text(self, value: str) -> str:
        text = value.replace("\r\n", "\n").strip()
        if self.required and not text:
            raise BadInput(f"{self.label} cannot be empty.")
        if len(text) > LONGEST[self.kind]:
            raise BadInput(f"{self.label} may be {LONGEST[self.kind]:,} characters long at most.")
        if not storable(text):
            raise BadInput(f"{self.label} holds a character that cannot be stored.")
        return text if self.kind == "prose" else " ".join(text.splitlines())

    def _option(self, value: object) -> str:
        ids = [option.id for option in self.options]
        if value not in ids:
            raise unknown(f"choice for {self.name!r} called", value, ids)
        return str(value)


_EXPECTED = {
    "flag": "true or false",
    "number": "a whole number",
    "text": "text",
    "prose": "text",
    "one": "the id of one choice",
    "many": f"a list of up to {MOST_PICKS} ids",
}


def storable(text: str) -> bool:
    return not any(char == "\0" or "\ud800" <= char <= "\udfff" for char in text)


def check_names(given: Mapping[str, object], fields: Iterable[Field], kind: str) -> None:
    names = [field.name for field in fields]
    for name in given:
        if name not in names:
            raise unknown(kind, name, names)


def flag(name: str, label: str, value: bool = False, **more: Any) -> Field:
    return Field(name, label, "flag", value, **more)


def number(name: str, label: str, low: int, high: int, value: int = 0, **more: Any) -> Field:
    return Field(name, label, "number", value, low=low, high=high, **more)


def one_of(name: str, label: str, options: Sequence[Option], value: str = "", **more: Any) -> Field:
    """A choice whose default is the first option, unless another is named."""
    default = value if any(option.id == value for option in options) else options[0].id
    return Field(name, label, "one", default, required=True, options=tuple(options), **more)


def options(labels: Mapping[str, str]) -> list[Option]:
    return [Option(id, label) for id, label in labels.items()]
