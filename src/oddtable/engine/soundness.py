"""Checks for a record that comes from a file, and so has never been through a form."""

from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cache
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from msgspec import Struct, structs

from oddtable.engine.fields import LONGEST, storable
from oddtable.engine.parameters import Label, labelled_fields
from oddtable.errors import BadInput

LARGEST_NUMBER = 10**12  # of those that have no label: the seconds of a long campaign fit
LONGEST_TEXT = 2 * LONGEST["prose"]  # more than a form takes, since the rules join texts


def leaves(
    value: Any, place: str = "", label: Label | None = None
) -> Iterator[tuple[str, Label | None, Any]]:
    """Every key and plain value inside a record, with where it is and the label of its field."""
    if isinstance(value, Struct):
        labels = {each.name: each.label for each in labelled_fields(type(value))}
        for name in value.__struct_fields__:
            yield from leaves(getattr(value, name), f"{place}.{name}".lstrip("."), labels.get(name))
    elif isinstance(value, dict):
        for key, each in value.items():
            yield place, None, key
            yield from leaves(each, f"{place}.{str(key)[:40]}")
    elif isinstance(value, list | tuple):
        for number, each in enumerate(value):
            yield from leaves(each, f"{place}[{number}]")
    else:
        yield place, label, value


def check_record(record: Struct) -> None:
    """Numbers are within their labels' ranges, and texts can be stored."""
    for place, label, value in leaves(record):
        if isinstance(value, str):
            _check_text(place, value)
        elif type(value) is int:
            low, high = (label.low, label.high) if label else (-LARGEST_NUMBER, LARGEST_NUMBER)
            check_range(place, value, low, high)


def check_plausible(record: Struct, place: str = "") -> None:
    """Looser, for a whole table: play may take a number past its label, though never far."""
    for inner, label, value in leaves(record, place):
        if type(value) is int:
            most = 10 * label.high + 1000 if label else LARGEST_NUMBER
            check_range(inner, value, -most, most)


def check_range(place: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        shown = f"{value:,}" if abs(value) <= LARGEST_NUMBER else "far out"
        raise BadInput(f"{place} is {shown}, but must be from {low:,} to {high:,}.")


def check_known(kind: str, ids: Iterable[str], known: Container[str]) -> None:
    for id in ids:
        if id not in known:
            raise BadInput(f"This game has no {kind} {id[:60]!r}.")


def check_keys(*collections: Mapping[str, Any]) -> None:
    """Each thing is kept under its own id."""
    for key, thing in (pair for each in collections for pair in each.items()):
        if key != thing.id:
            raise BadInput(f"{thing.name[:60]} is not filed under its own id.")


def type_of_part(shape: Any, key: str) -> Any:
    """The type of a record's field, or of a mapping's values."""
    parts = _parts_of(shape)
    if (part := parts.get(key) or parts.get(None)) is None:
        raise BadInput(f"There is no field called {key[:60]!r} there.")
    return part


@cache
def _parts_of(shape: Any) -> dict[str | None, Any]:
    """By name. None stands for any name."""
    origin = get_origin(shape)
    if origin in (Annotated, Union, UnionType):
        inner = get_args(shape)[:1] if origin is Annotated else get_args(shape)
        return {key: part for each in inner for key, part in _parts_of(each).items()}
    if shape is Any or origin is dict:
        return {None: get_args(shape)[1] if origin else Any}
    if isinstance(record := origin or shape, type) and issubclass(record, Struct):
        return {each.name: each.type for each in structs.fields(shape)}
    return {}


def _check_text(place: str, text: str) -> None:
    if len(text) > LONGEST_TEXT:
        raise BadInput(f"{place} has {len(text):,} characters, and may have {LONGEST_TEXT:,}.")
    if not storable(text):
        raise BadInput(f"{place} holds a character that cannot be stored.")
