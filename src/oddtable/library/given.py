"""Checks on what a program passes, which no parser has been through."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from oddtable.errors import BadInput
from oddtable.table.formats import plain

T = TypeVar("T")


def of_type(kind: type[T], value: object, name: str) -> T:
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        raise TypeError(f"{name} must be {kind.__name__}, not {type(value).__name__}")
    return value


def seed_of(seed: int | None) -> int | None:
    return None if seed is None else of_type(int, seed, "seed")


def as_json(values: Mapping[str, object] | None, name: str) -> dict[str, Any]:
    """A copy, as it would arrive over HTTP, so that nothing of the caller's is kept."""
    if not isinstance(values, Mapping | None):
        raise TypeError(f"{name} must be a mapping, not {type(values).__name__}")
    try:
        return dict(plain(dict(values or {})))
    except (TypeError, ValueError, OverflowError, RecursionError) as error:
        raise BadInput(f"{name} must hold only what JSON can: {error}.") from None


def contents(path: str | PathLike[str], largest: int) -> bytes:
    """At most one byte more than is allowed, which is enough to refuse it."""
    with Path(path).open("rb") as file:
        return file.read(largest + 1)
