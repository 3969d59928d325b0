"""Loads a game's TOML content into typed records. An unknown field is an error."""

import tomllib
from importlib.resources import files
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

T = TypeVar("T")


class Entry(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A piece of content. Its id is the name of its table in the file."""

    id: str


class Rule(Entry, frozen=True):
    """One entry of a game's reference. Explanations cite it by id."""

    chapter: str
    title: str
    summary: str
    gm_only: bool = False
    edition: str = ""  # the only one that has it
    changes: tuple[str, ...] = ()  # the rules that it changes there


def changes_to(rules: dict[str, Rule], id: str, edition: str) -> list[Rule]:
    return [each for each in rules.values() if each.edition == edition and id in each.changes]


def load(package: str, name: str, shape: type[T]) -> T:
    return _convert(_read(package, name), shape, name)


def load_entries(package: str, name: str, shape: type[T]) -> dict[str, T]:
    """From one file, or from every file of a folder in the order of their names."""
    place = files(package) / "content" / name
    names = sorted(f"{name}/{each.name}" for each in place.iterdir()) if place.is_dir() else [name]
    entries: dict[str, T] = {}
    for file in names:
        for id, fields in _read(package, file).items():
            if id in entries:
                raise ValueError(f"{file}: there is an entry {id!r} already")
            entries[id] = _convert({"id": id, **fields}, shape, f"{file}, entry {id!r}")
    return entries


def search(rules: dict[str, Rule], words: str = "", *, gm: bool) -> list[Rule]:
    """The rules that hold every word; those that hold them in their name come first."""
    wanted = words.casefold().split()

    def holds(text: str) -> bool:
        return all(word in text.casefold() for word in wanted)

    found = [
        rule
        for rule in rules.values()
        if (gm or not rule.gm_only) and holds(f"{rule.id} {rule.title} {rule.summary}")
    ]
    return sorted(found, key=lambda rule: not holds(f"{rule.id} {rule.title}"))


def _read(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads((files(package) / "content" / name).read_text(encoding="utf-8"))


def _convert(data: dict[str, Any], shape: type[T], place: str) -> T:
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        raise ValueError(f"{place}: {error}") from None
