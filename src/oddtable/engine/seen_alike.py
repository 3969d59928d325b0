"""The parts of a view that look the same from several seats, and so are built once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

A = TypeVarTuple("A")
T = TypeVar("T")

# Each part is kept with its arguments, so that no other object can take their ids.
Parts = dict[tuple[object, ...], tuple[Any, object]]
_PARTS: ContextVar[Parts | None] = ContextVar("parts", default=None)


def seen_alike(build: Callable[[*A], T]) -> Callable[[*A], T]:
    """For a function of the state's records, and of flags that say what a seat may know of them.

    It is not told who is looking, so sharing its result gives nothing away. Never change that.
    """

    @wraps(build)
    def part(*args: *A) -> T:
        if (parts := _PARTS.get()) is None:
            return build(*args)
        key = (build, *map(id, args))
        if (kept := parts.get(key)) is None:
            kept = parts[key] = build(*args), args
        built: T = kept[0]
        return built

    return part


@contextmanager
def sharing(parts: Parts) -> Iterator[None]:
    """Views built in this block use and add to `parts`, which are of one unchanging state."""
    token = _PARTS.set(parts)
    try:
        yield
    finally:
        _PARTS.reset(token)
