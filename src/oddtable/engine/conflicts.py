"""Two people edit one record. Each keeps their changes, unless both changed the same field."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct, structs

from oddtable.engine.fields import Field
from oddtable.errors import NotNow


class SavedField(Field, frozen=True):
    """A field of a form that overwrites something."""

    saved: Any = None  # what is there now, as plain data

    @classmethod
    def holding(cls, field: Field, saved: Any) -> "SavedField":
        return cls(**structs.asdict(field) | {"value": saved, "saved": saved})

    def worded(self, value: Any) -> str:
        if self.kind == "flag":
            return "Yes" if value else "No"
        if self.kind in ("one", "many"):
            picked = value if isinstance(value, list) else [value]
            value = ", ".join(each.label for each in self.options if each.id in picked)
        return "Nothing" if value in (None, "") else str(value)


class Clash(Struct):
    name: str
    label: str
    kind: str
    saved: Any
    theirs: str  # `saved`, in words
    yours: str


class Conflict(NotNow):
    def __init__(self, clashes: list[Clash]) -> None:
        labels = ", ".join(each.label for each in clashes)
        super().__init__(f"This changed after you opened the form: {labels}.")
        self.clashes = clashes


def check_seen(fields: Iterable[Field], given: Mapping[str, Any], seen: Mapping[str, Any]) -> None:
    """Refuse to overwrite a value that the sender has not seen."""
    clashes = []
    for field in fields:
        name = field.name
        if isinstance(field, SavedField) and name in seen and given.get(name) is not None:
            yours = field.check(given[name])
            if field.saved not in (seen[name], yours):
                words = field.worded(field.saved), field.worded(yours)
                clashes.append(Clash(name, field.label, field.kind, field.saved, *words))
    if clashes:
        raise Conflict(clashes)
