"""Moves: what they have earned, used up and set going."""

from typing import Literal

from msgspec import field

from oddtable.engine.effects import Modifier
from oddtable.games.haunted_matter.records.base import Record

Grade = Literal["full", "partial", "failure"]  # a critical counts as its grade


class Venture(Record):
    """One making of a move, as its later stages need to know it."""

    move: str
    grade: Grade
    about: str = ""
    trait: str = ""
    circumstances: tuple[str, ...] = ()
    surplus: int = 0  # failure dice beyond the successes
    extras: tuple[Modifier, ...] = ()  # more points or questions
    foes: tuple[str, ...] = ()  # whom it is aimed at, of those on the field
    action: int = 0  # in the log


class Points(Record):
    """What a move has left to spend."""

    venture: Venture
    left: int = 0
    questions: int = 0  # besides, and good for nothing else
    for_sale: list[int] = []  # the fatigue that each further point costs
    spent_on: list[str] = []
    lied_to: bool = False  # only the GM knows


class Struggle(Record):
    """A roll through difficult terrain that an ally's help could still improve."""

    action: int
    helped: Venture  # as it would be without its worst die
    paid: int = 0  # the fatigue that getting through has cost; none while that is undecided
    replaced: bool = False  # the help has come


class Moves(Record):
    """What a character's moves have earned."""

    points: dict[str, Points] = {}  # by move
    struggle: Struggle | None = None


class Try(Record):
    """Counts against a move's limit."""

    move: str
    about: str
    character: str


class Lead(Record):
    """What the guides have bought for the journey ahead."""

    guides: list[str] = []
    minor: bool = False  # it is a minor exploration, which may have two guides
    days_saved: int = 0
    hunting: bool = False
    watchers: list[str] = []  # a guide for each status that is to be spared
    pathfinders: list[str] = []  # the guides who give the others advantage
    hints: int = 0  # these three are had at once, and only counted here
    finds: int = 0
    reliefs: int = 0


class Plots(Record):
    """What moves have set going for the whole party."""

    tries: list[Try] = []
    lead: Lead = field(default_factory=Lead)
