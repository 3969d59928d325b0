"""The difference between two states, as plain data that can be taken back."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import UNSET, Raw, Struct, json

Path = tuple[str, ...]
_members = json.Decoder(dict[str, Raw]).decode


class Change(Struct, frozen=True, omit_defaults=True):
    path: Path
    before: Any = UNSET  # unset: the key was added
    after: Any = UNSET  # unset: the key was removed
    place: int = 0  # where a removed key stood, since order is part of the state


def changes_between(before: Any, after: Any, path: Path = ()) -> Iterator[Change]:
    """Records and mappings are compared key by key. A list, or a reordered mapping, is one."""
    if not (isinstance(before, dict) and isinstance(after, dict)):
        if before != after:
            yield Change(path, before, after)
        return
    if before == after and json.encode(before) == json.encode(after):  # == is blind to order
        return
    if [key for key in before if key in after] != [key for key in after if key in before]:
        yield Change(path, before, after)
        return
    # From the last, so that taking them back in reverse finds each place as it was.
    for place, key in reversed(list(enumerate(before))):
        if key not in after:
            yield Change((*path, key), before[key], place=place)
        elif isinstance(value := before[key], dict) or value != after[key]:
            yield from changes_between(value, after[key], (*path, key))
    yield from (Change((*path, key), after=after[key]) for key in after if key not in before)


def revise(before: Any, old: Raw, new: Raw, changes: list[Change], path: Path = ()) -> Any:
    """Decodes `new`, and adds to `changes` how it differs from `before`, whose JSON is `old`.

    Whatever has the same text is not read, and is shared with `before`.
    """
    if isinstance(before, dict) and bytes(memoryview(new)[:1]) == b"{":
        was, now = _members(old), _members(new)
        if list(was) == list(now):
            after = dict(before)
            for key in [key for key in reversed(was) if was[key] != now[key]]:
                after[key] = revise(before[key], was[key], now[key], changes, (*path, key))
            return after
    after = json.decode(new)
    changes += changes_between(before, after, path)
    return after


def take_back(state: dict[str, Any], changes: Iterable[Change]) -> None:
    for change in reversed(list(changes)):
        *parents, key = change.path
        holder: Any = state
        for parent in parents:
            holder = holder.get(parent) if isinstance(holder, dict) else None
        if not isinstance(holder, dict):
            continue
        if change.before is UNSET:
            holder.pop(key, None)
        elif key in holder:
            holder[key] = change.before
        else:
            items = list(holder.items())
            items.insert(change.place, (key, change.before))
            holder.clear()
            holder.update(items)


class Touched:
    """The places that some changes were made in."""

    def __init__(self) -> None:
        self._paths: set[Path] = set()
        self._holders: set[Path] = set()

    def add(self, path: Path) -> None:
        self._paths.add(path)
        self._holders.update(_holders_of(path))

    def overlaps(self, path: Path) -> bool:
        """Whether it is one of them, holds one, or lies within one."""
        return path in self._holders or not self._paths.isdisjoint(_holders_of(path))


def _holders_of(path: Path) -> Iterator[Path]:
    return (path[:length] for length in range(len(path) + 1))
