"""The battlefield."""

from typing import Annotated, Literal

from msgspec import Struct

from oddtable.engine.parameters import Label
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


class Cell(Struct, frozen=True, forbid_unknown_fields=True):
    """A square of the map. Columns run east and rows run south."""

    column: int
    row: int


class Zone(Record):
    id: str
    name: Annotated[str, Label("Name")]
    borders: list[str] = []  # besides those that the grid gives; a border counts both ways
    lasting: list[Lasting] = []
    cell: Cell | None = None
    kinds: Annotated[list[ZoneKind], Label("Effects", hint="They stack")] = []
    walls: Annotated[list[Side], Label("Walls", hint="They make it separating")] = []
    trap: Annotated[str, Label("Trap", hint="Secret until found")] = ""
    trap_found: Annotated[bool, Label("The trap has been found", rare=True)] = False
    trap_once: Annotated[bool, Label("The trap works only once", rare=True)] = False
    dark: Annotated[bool, Label("Obscured by darkness alone", hint="Darkvision helps")] = False
    low: Annotated[bool, Label("No room to fly", rare=True)] = False
    bare: Annotated[bool, Label("No walls or trees to climb", rare=True)] = False


class Footing(Record):
    """How a creature stands in its zone."""

    layer: Layer = "ground"
