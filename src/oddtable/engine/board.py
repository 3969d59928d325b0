"""What every game's state has: clocks, places to keep things, and homebrew. A released format."""

from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, Protocol, TypeVar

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
SemiPublic = Annotated[bool, Label("Semi-public", hint="Players see it move, but not its size")]
Pace = Annotated[
    Literal["steps", "dice", "slow-dice"],
    Label("It advances by", hint="Dice: a d6 for each empty segment. 1-3 fills one; slow, 1-2"),
]


class Clock(Struct, forbid_unknown_fields=True):
    id: str
    name: Annotated[str, Label("Name")]
    segments: Annotated[int, Label("Segments", 2, 24)] = 4
    filled: Annotated[int, Label("Filled", 0, 24)] = 0
    secret: Annotated[bool, Label("Secret")] = False
    semi_public: SemiPublic = False
    pace: Pace = "steps"
    cue: Annotated[str, Label("What moves it", hint="A button, for you alone", rare=True)] = ""
    outcome: Annotated[str, Label("When it is full", hint="Said then", rare=True)] = ""
    note: Annotated[str, Label("Your note", rare=True)] = ""
    rule: str = ""  # the game's own, if one runs it

    @property
    def empty(self) -> int:
        return max(self.segments - self.filled, 0)

    @property
    def audience(self) -> str:
        return GM if self.secret else ALL


class ClockRules(NamedTuple):
    """What a game's book has to say about clocks: the ids to cite."""

    basic: str = ""
    visibility: str = ""
    dice: str = ""
    ready_made: str = ""  # the action that starts one of the book's own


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
    clock_rules: ClassVar[ClockRules] = ClockRules()

    clocks: dict[str, Clock] = {}
    stores: dict[str, Store[T]] = field(default_factory=_stash)
    homebrew: dict[str, str] = {}  # see `Shelf`
    homebrew_shown: dict[str, bool] = {}  # by the same keys: those that players may pick
