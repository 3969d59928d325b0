"""The battlefield."""

from typing import Literal

from oddtable.games.haunted_matter.records.base import Lasting, Record

# In the order of the d12 that picks one.
ZoneKind = Literal[
    "covered",
    "elevated",
    "narrow",
    "dangerous",
    "restricting",
    "unstable",
    "sharp",
    "obscured",
    "connecting",
    "pulling",
    "separating",
    "affective",
]
Side = Literal["north", "east", "south", "west"]
Layer = Literal["ground", "wall", "ceiling", "air"]


class Cell(Record, frozen=True):
    """A square of the map. Columns run east and rows run south."""

    column: int
    row: int


class Trap(Record):
    name: str
    found: bool = False


class Zone(Record):
    id: str
    name: str
    borders: list[str] = []  # besides those that the grid gives; a border counts both ways
    lasting: list[Lasting] = []
    cell: Cell | None = None
    kinds: list[ZoneKind] = []
    walls: list[Side] = []
    trap: Trap | None = None
    low: bool = False  # no room to fly
    bare: bool = False  # nothing to climb


class Footing(Record):
    """How a creature stands in its zone."""

    layer: Layer = "ground"
