"""Journeys, and the obstacles of a minor exploration."""

from typing import Annotated, Literal

from oddtable.engine.parameters import Label
from oddtable.games.haunted_matter.records.base import Record
from oddtable.games.haunted_matter.records.moves import Grade

Destination = Annotated[str, Label("Where to?")]
Hexes = Annotated[int, Label("Hexes", 1, 60, "2 days each on foot, 1½ riding, 1 by ship")]
Means = Annotated[
    Literal["their-own", "on-foot", "hired-wagon", "ship"],
    Label("Means", hint="Their own: they ride if they all can, and otherwise walk"),
]
Conditions = Annotated[str, Label("Weather and terrain")]
Hardship = Annotated[int, Label("Disadvantages from them", 0, 5)]
Telling = Annotated[
    Literal["travel", "chase", "sequence"],
    Label("Play it as", hint="A chase or a sequence, if the journey is itself the conflict"),
]
Stops = Annotated[
    int, Label("Stops", 1, 30, "A survival roll at each; one a day at most", rare=True)
]
Waived = Annotated[bool, Label("Waive hunger", hint="Both sides of a pursuit starve", rare=True)]


class JourneyPlan(Record):
    destination: Destination
    hexes: Hexes = 3
    means: Means = "their-own"
    conditions: Conditions = ""
    hardship: Hardship = 0
    played_as: Telling = "travel"
    stops: Stops = 1
    hunger_waived: Waived = False


class Journey(Record):
    plan: JourneyPlan
    # Settled on setting out:
    days: int = 0  # before any short cut
    carriage: str = ""  # how they go, in words
    brought: dict[str, int] = {}  # the fatigue that rests on the way can still remove
    sure_footed: list[str] = []  # who has drunk a Decoction of Steps
    # How far they have come:
    travelled: int = 0  # days
    meals: int = 0  # the days on which a ration was due
    stops_made: int = 0
    handed_over: bool = False  # its chase or sequence has begun
    # At the latest stop:
    safe: bool | None = None  # none: there has been no group result
    grades: dict[str, Grade] = {}
    told: list[str] = []  # who has described their part
    event: bool = False  # the GM has brought one in


class Obstacle(Record):
    """A minor exploration, in which each character rolls alone."""

    name: str
    trait: str
    dice: int = 0
    grades: dict[str, Grade | None] = {}  # none: it has yet to be rolled
    rewarded: list[str] = []


class Travel(Record):
    journey: Journey | None = None
    reached: str = ""  # where the latest journey has just ended
    obstacle: Obstacle | None = None
