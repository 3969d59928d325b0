"""Checks for a record that comes from a file, and so has never been through a form."""

from collections.abc import Container, Iterable, Iterator
from typing import Any

from msgspec import Struct

from oddtable.engine.fields import LONGEST, storable
from oddtable.engine.parameters import Label, labelled_fields
from oddtable.errors import BadInput

LARGEST_NUMBER = 10**12  # of those that have no label: the seconds of a long campaign fit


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


def check_record(record: Struct, slack: int = 0) -> None:
    """Numbers are within their labels' ranges, give or take `slack`, and texts can be stored."""
    for place, label, value in leaves(record):
        if isinstance(value, str):
            _check_text(place, value, label)
        elif isinstance(value, int) and not isinstance(value, bool):
            if label:
                check_range(place, value, label.low - slack, label.high + slack)
            else:
                check_range(place, value, -LARGEST_NUMBER, LARGEST_NUMBER)


def check_range(place: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        shown = f"{value:,}" if abs(value) <= LARGEST_NUMBER else "far out"
        raise BadInput(f"{place} is {shown}, but must be from {low:,} to {high:,}.")


def check_known(kind: str, ids: Iterable[str], known: Container[str]) -> None:
    for id in ids:
        if id not in known:
            raise BadInput(f"This game has no {kind} {id[:60]!r}.")


def _check_text(place: str, text: str, label: Label | None) -> None:
    # Twice what a form takes, since the rules add to names and join texts.
    longest = 2 * LONGEST["text" if label and not label.prose else "prose"]
    if len(text) > longest:
        raise BadInput(f"{place} is {len(text):,} characters long, and may be {longest:,} at most.")
    if not storable(text):
        raise BadInput(f"{place} holds a character that cannot be stored.")
