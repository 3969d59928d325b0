"""Cairn's gear and prices, for the games whose own books list none."""

from typing import Any

from oddtable.engine.content import load_entries
from oddtable.games.cairn_family.kit import Gear
from oddtable.games.cairn_family.records import Item


def gear_list(package: str, item: type[Item]) -> dict[str, Gear[Any]]:
    """Cairn's list in a game's item type. The game's gear.toml adds to it, or replaces by id."""
    shape = Gear[item]  # type: ignore[valid-type]
    return load_entries(__package__, "gear.toml", shape) | load_entries(package, "gear.toml", shape)
