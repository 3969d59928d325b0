"""The parts of the state that the three games have in common. These shapes are a released format.

Each game subclasses them. A field with a `Label` is one that people can edit.
"""

from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Struct

from oddtable.engine.audience import ALL, GM
from oddtable.engine.board import Board
from oddtable.engine.parameters import Label

MINUTE, HOUR, DAY = 60, 3600, 86_400
MOST_ARMOR = 3
SLOTS = {"petty": 0, "ordinary": 1, "bulky": 2}


class Record(Struct, kw_only=True, forbid_unknown_fields=True):
    pass


class Item(Record, kw_only=True):
    """A thing carried, or one of a creature's natural attacks."""

    id: str = ""
    name: Annotated[str, Label("Name")]
    size: Annotated[Literal["petty", "ordinary", "bulky"], Label("Size")] = "ordinary"
    damage: Annotated[str, Label("Damage", hint="d8, d6+1, or d6+d6 for the higher of two")] = ""
    blast: Annotated[bool, Label("Blast", rare=True)] = False
    armor: Annotated[int, Label("Armor", 0, 3)] = 0
    uses: Annotated[int, Label("Uses left", 0, 999)] = 0
    price: Annotated[int, Label("Price", 0, 999_999, rare=True)] = 0
    notes: Annotated[str, Label("Notes", prose=True, rare=True)] = ""
    equipped: bool = False

    @property
    def slots(self) -> float:
        return SLOTS[self.size]


T = TypeVar("T", bound=Item)


class Creature(Record, Generic[T], kw_only=True):
    """A player's character, a hireling or a foe."""

    id: str = ""
    name: Annotated[str, Label("Name")]
    role: Literal["character", "hireling", "foe"] = "character"
    holder: str | None = None
    armor: Annotated[int, Label("Armor of its own", 0, 9, "Besides what it wears")] = 0
    coins: Annotated[int, Label("Coins", 0, 9_999_999)] = 0
    items: dict[str, T] = {}
    notes: Annotated[
        str, Label("Notes", prose=True, hint="Only its player and the GM see them.")
    ] = ""
    hidden: Annotated[bool, Label("Hidden from the players", hint="Foes only", rare=True)] = False
    known: Annotated[bool, Label("Players see its numbers", hint="Foes only", rare=True)] = False
    deprived: dict[str, int] = {}  # each cause, with the time at which it began
    dies_at: int | None = None  # unless someone helps

    @property
    def is_foe(self) -> bool:
        return self.role == "foe"

    @property
    def audience(self) -> str:
        """Who may hear that it exists."""
        return GM if self.hidden and self.is_foe else ALL

    @property
    def numbers_audience(self) -> str:
        return GM if self.role == "foe" and (self.hidden or not self.known) else ALL

    @property
    def weapons(self) -> list[T]:
        return [item for item in self.items.values() if item.damage]


C = TypeVar("C", bound=Creature[Any])


class World(Board[T], Generic[C, T], kw_only=True):
    characters: dict[str, C] = {}  # hirelings too
    foes: dict[str, C] = {}
    time: int = 8 * HOUR  # in seconds, from the first midnight

    @property
    def creatures(self) -> list[C]:
        return [*self.characters.values(), *self.foes.values()]

    @property
    def revealed(self) -> list[C]:
        """A hidden foe counts for nothing, so that nothing gives it away."""
        return [foe for foe in self.foes.values() if not foe.hidden]

    def creature(self, id: str) -> C | None:
        return self.characters.get(id) or self.foes.get(id)
