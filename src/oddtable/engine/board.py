"""What every game's state has: clocks, and places to keep things. A released format."""

from typing import Annotated, Any, Generic, Literal, Protocol, TypeVar

from msgspec import Struct, field

from oddtable.engine.audience import ALL, GM
from oddtable.engine.parameters import Label


class Thing(Protocol):
    id: str
    name: str

    @property
    def slots(self) -> float: ...


T = TypeVar("T", bound=Thing)
STASH = "stash"


class Clock(Struct, forbid_unknown_fields=True):
    id: str
    name: Annotated[str, Label("Name")]
    segments: Annotated[int, Label("Segments", 2, 24)] = 4
    filled: Annotated[int, Label("Filled", 0, 24)] = 0
    secret: Annotated[bool, Label("Secret")] = False

    @property
    def audience(self) -> str:
        return GM if self.secret else ALL


class Store(Struct, Generic[T], forbid_unknown_fields=True):
    """A holder of items that has no sheet. Anyone may reach into it."""

    id: str
    name: Annotated[str, Label("Name")]
    kind: Literal["stash", "container", "mount", "porter"] = "container"
    capacity: Annotated[int, Label("Slots", 0, 999, "0 is no limit")] = 0
    items: dict[str, T] = {}

    @property
    def load(self) -> float:
        return sum(item.slots for item in self.items.values())


def _stash() -> dict[str, Store[Any]]:
    return {STASH: Store(STASH, "Party stash", "stash")}


class Board(Struct, Generic[T], kw_only=True, forbid_unknown_fields=True):
    clocks: dict[str, Clock] = {}
    stores: dict[str, Store[T]] = field(default_factory=_stash)
