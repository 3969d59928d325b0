"""What a game supplies so that its fights can be forecast, and the tactics that all games share.

A tactic only chooses. Whatever it chooses is done by the table's own actions.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from oddtable.engine.autoplay import Autoplay

S = TypeVar("S")
Verdict = Literal["won", "lost", "undecided"]


class Fighter(Protocol):
    id: str
    name: str


F = TypeVar("F", bound=Fighter)


@dataclass(frozen=True)
class Tactic:
    id: str
    name: str
    summary: str
    aim: Literal["weakest", "in turn", "anyone"]
    # Of what runs out. Sparing: a spell or power when it beats a weapon. Freely: fatigue too.
    spends: Literal["nothing", "sparingly", "freely"] = "sparingly"
    wary: bool = False  # defends, and leaves the fight when the next blow could fell them


TACTICS = {
    each.id: each
    for each in (
        Tactic("focus-fire", "Focus fire", "All go for the enemy nearest to falling.", "weakest"),
        Tactic("spread-out", "Spread out", "Each takes on a different enemy.", "in turn"),
        Tactic("at-random", "At random", "Each blow goes to any enemy at all.", "anyone"),
        Tactic(
            "cautious",
            "Cautious",
            "They hold back what runs out, and get away when badly hurt.",
            "weakest",
            spends="nothing",
            wary=True,
        ),
        Tactic(
            "all-out", "All out", "They spend whatever helps them now.", "weakest", spends="freely"
        ),
    )
}


class Orders(Struct, frozen=True, kw_only=True):
    """How a forecast's fights are to be fought."""

    party: str  # a tactic's id
    foes: str
    first: Literal["party", "foes", ""] = ""  # empty: by the game's own initiative
    morale: bool = True
    most_rounds: int = 50


class Fate(NamedTuple):
    """What one fight did to one of the party."""

    down: bool  # the dead too
    dead: bool
    marked: bool  # see `Skirmish.mark`
    fled: bool
    spent: Mapping[str, int]  # by what people call it, such as "Fatigue" or "HP"


class Skirmish(ABC, Generic[S, F]):
    """One fight, played to its end. It starts from wherever the state stands, mid-fight too."""

    usual: ClassVar[tuple[str, str]]  # the party's tactic and the foes', where none is named
    foe_tactics: ClassVar[tuple[str, ...]] = ("at-random", "focus-fire", "spread-out")
    mark: ClassVar[str]  # the lasting harm that is counted, such as "Scarred"
    reprieve: ClassVar[str] = ""  # what in `Fate.spent` buys off a death, if anything does
    assumes: ClassVar[tuple[str, ...]] = ()  # what every report says that it takes for granted

    def __init__(self, play: Autoplay[S], orders: Orders) -> None:
        self.play, self.world, self.orders = play, play.state, orders
        self.party_tactic, self.foe_tactic = TACTICS[orders.party], TACTICS[orders.foes]

    @classmethod
    @abstractmethod
    def party(cls, world: S) -> Sequence[F]:
        """Those on the players' side who can fight."""

    @classmethod
    @abstractmethod
    def foes(cls, world: S) -> Sequence[F]:
        """The foes who can fight. A hidden one counts for nothing."""

    @classmethod
    @abstractmethod
    def unused(cls, world: S, orders: Orders) -> list[str]:
        """Whatever on the fighters' sheets these orders never use, a line for each fighter."""

    @classmethod
    def scenes(cls, world: S) -> Mapping[str, str]:
        """The names of the fights that the GM has prepared, by id."""
        return {}

    @classmethod
    @abstractmethod
    def set_up(cls, play: Autoplay[S], scene: str) -> None:
        """Once for all fights: bring on a prepared scene, and drop what no fight reads.

        Hidden foes are a prepared ambush, so they come on if no other foe is in sight.
        """

    @classmethod
    @abstractmethod
    def reinforce(cls, play: Autoplay[S], foe: F) -> None:
        """Add one more like this foe, unhurt."""

    @classmethod
    @abstractmethod
    def dismiss(cls, play: Autoplay[S], foe: F) -> None:
        """Take a foe away as if it had never come, so that no morale is tried."""

    @abstractmethod
    def run(self) -> None:
        """Play until a side has nobody standing, or `most_rounds` have passed."""

    @property
    @abstractmethod
    def rounds(self) -> int:
        """How many have been begun so far, the one that was under way included."""

    @abstractmethod
    def fate(self, before: F) -> Fate:
        """Of one of the party, given its record from before the fight, which must not change."""

    @abstractmethod
    def toughness(self, fighter: F) -> float:
        """Roughly how much more it can take, to find the weakest."""

    @property
    def verdict(self) -> Verdict:
        if not self.party(self.world):
            return "lost"
        return "undecided" if self.foes(self.world) else "won"

    def aim(self, tactic: Tactic, place: int, among: Sequence[F]) -> F:
        """A target for the fighter at this place in its side."""
        if len(among) == 1:
            return among[0]
        if tactic.aim == "weakest":
            return min(among, key=self.toughness)
        if tactic.aim == "in turn":
            return among[place % len(among)]
        return among[int(self.play.chance.random() * len(among))]


AnySkirmish = Skirmish[Any, Any]
