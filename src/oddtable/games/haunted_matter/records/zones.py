"""The battlefield."""

from oddtable.games.haunted_matter.records.base import Lasting, Record


class Zone(Record):
    id: str
    name: str
    borders: list[str] = []  # a border counts both ways
    lasting: list[Lasting] = []


class Footing(Record):
    """How a creature stands in its zone."""
