"""Group rolls, chases, sequences and the like.

A plan is a scene's settings, which can be stored until they are wanted.
"""

from typing import Annotated, Any, Literal

from oddtable.engine.effects import Modifier
from oddtable.engine.parameters import Label
from oddtable.games.haunted_matter.records.base import Record
from oddtable.games.haunted_matter.words import Outcome

Name = Annotated[str, Label("What is it?")]
Prize = Annotated[str, Label("If they succeed")]
Peril = Annotated[str, Label("If they fail")]
Steps = Annotated[str, Label("Name its parts", prose=True, hint="One on each line, if you like")]
Segments = Annotated[int, Label("Segments", 3, 5)]
Raised = Annotated[int, Label("Threshold raised by", 0, 9, rare=True)]
Handicap = Annotated[str, Label("A lasting handicap", hint="Hinders d6−1 of them each segment")]
Toll = Annotated[
    Literal["nothing", "fatigue", "physical-status", "mental-status", "corruption"],
    Label("A lost segment gives everyone", rare=True),
]
ClockSize = Annotated[int, Label("Segments on each clock", 4, 8)]
LongTerm = Annotated[bool, Label("It takes weeks or months")]
Rolls = Annotated[int, Label("Rolls planned", 1, 11, "Usually 4 to 6")]
Hidden = Annotated[bool, Label("Hidden from the players")]
OpenEnded = Annotated[bool, Label("Open-ended", hint="It goes on until they stop")]
Notes = Annotated[str, Label("Your rolls and decisions", prose=True, hint="Only you see them.")]
Way = Annotated[Literal["in-hiding", "behind-their-backs"], Label("They act")]
SearchTrait = Literal[
    "investigation", "perception", "athletics", "survival", "mind", "sleight-of-hand", "technology"
]


class Roller(Record):
    """One character's part in a group roll."""

    trait: str = ""  # none: it has yet to be picked
    given: tuple[Modifier, ...] = ()  # to this pool alone
    outcome: Outcome | None = None  # none: it has yet to be rolled
    faces: tuple[int, ...] = ()  # of the pool, the main die first
    points: int = 0
    pledged: int = 0  # fatigue, towards a lower threshold


class GroupRoll(Record):
    name: str
    effect: str  # the rule that calls for it, whose effect hears how it went
    traits: list[str] = []  # what may be rolled; none is anything
    shift: int = 0  # of the threshold
    given: tuple[Modifier, ...] = ()  # to every pool
    about: dict[str, Any] = {}  # plain data that its rule will want back
    own_panel: bool = True  # else its rule draws it as part of another
    rollers: dict[str, Roller] = {}  # by character
    id: str = ""

    @property
    def picked(self) -> bool:
        return all(each.trait for each in self.rollers.values())

    @property
    def begun(self) -> bool:
        return any(each.outcome for each in self.rollers.values())

    @property
    def rolled(self) -> bool:
        return all(each.outcome for each in self.rollers.values())

    @property
    def points(self) -> int:
        return sum(each.points for each in self.rollers.values())

    @property
    def threshold(self) -> int:
        return 2 * len(self.rollers) - 1 + self.shift


class Side(Record):
    """One of the two in an opposed test."""

    trait: str
    score: tuple[int, int] | None = None  # successes, and the sum of the dice


class ChasePlan(Record):
    name: Name = "The chase"
    segments: Segments = 3
    steps: Steps = ""
    prize: Prize = ""
    peril: Peril = ""
    handicap: Handicap = ""
    raised: Raised = 0
    toll: Toll = "nothing"
    dispute: Annotated[bool, Label("It is a dispute")] = False


class Chase(Record):
    plan: ChasePlan
    order: list[str]  # who takes part, clockwise
    leader: str
    won: list[bool] = []  # each segment played
    closed: list[str] = []  # the traits that leaders have used
    used: dict[str, list[str]] = {}  # traits, by character
    aids: list[str] = []  # the powers that have been used
    momentum: dict[str, int] = {}  # dice for the next segment, from criticals
    # Only for the segment under way:
    sped: bool = False
    hindered: list[str] = []
    advantages: int = 0  # won by argument, and not yet taken
    favored: dict[str, int] = {}


class SequencePlan(Record):
    name: Name = "The sequence"
    size: ClockSize = 6
    prize: Prize = ""
    peril: Peril = ""
    steps: Steps = ""
    long_term: LongTerm = False


class Sequence(Record):
    plan: SequencePlan
    success: int = 0
    failure: int = 0  # it can go below 0
    used: dict[str, list[str]] = {}  # traits, by character
    stalled: list[str] = []  # the traits that have failed at this segment
    aids: list[str] = []
    desperate: bool = False  # the desperate move has been made
    downtime: list[str] = []  # who has had their downtime action


class Decision(Record):
    """Something that tempts them off their course."""

    lure: Annotated[str, Label("What tempts them?")] = ""
    find: Annotated[str, Label("What they would find")] = ""
    treasures: Annotated[int, Label("Treasures in it", 0, 20)] = 0


class PressurePlan(Record):
    name: Name = "Under pressure"
    rolls: Rolls = 4
    peril: Peril = ""
    hidden: Hidden = False
    open_ended: OpenEnded = False
    notes: Notes = ""
    decisions: list[Decision] = []  # prepared, in their order
    rule: str = "pressure.alarm-clock"  # that starts it


class Pressure(Record):
    plan: PressurePlan
    alarm_size: int
    alarm: int = 0
    rolled: int = 0
    decided: int = 0
    decision: Decision | None = None  # on offer now
    aside: bool = False  # the next roll is a side roll


class Furnishing(Record):
    """An object in a room that is searched. Players see only its name and state."""

    name: Annotated[str, Label("Name")]
    tests: Annotated[list[SearchTrait], Label("Tests", hint="With none, it lies open")] = []
    guarded: Annotated[bool, Label("Locked or hidden")] = False
    trapped: Annotated[bool, Label("Trapped", hint="Then it needs no other test")] = False
    information: Annotated[str, Label("Information in it")] = ""
    loot: Annotated[int, Label("Loot", 0, 9)] = 0
    treasures: Annotated[int, Label("Treasures", 0, 20)] = 0
    secret: Annotated[str, Label("A secret in it")] = ""
    secret_test: Annotated[
        Literal["perception", "investigation"], Label("The secret is found by", rare=True)
    ] = "perception"
    secret_access: Annotated[
        SearchTrait | Literal["nothing"], Label("Reaching the secret takes", rare=True)
    ] = "nothing"
    timed: Annotated[bool, Label("Its tests move the alarm", rare=True)] = True
    gear: list[str] = []
    id: str = ""
    state: Literal["unsearched", "hinted", "searched"] = "unsearched"
    sprung: bool = False  # its trap has gone off, and is still set


class RoomPlan(Record):
    name: Name = "The room"
    reaction: Annotated[str, Label("Whoever catches them")] = ""
    way: Way = "in-hiding"
    objects: list[Furnishing] = []


class Search(Record):
    name: str
    reaction: str
    way: Way
    objects: dict[str, Furnishing]
    order: list[str]  # who takes part
    waiting: list[str]  # who has yet to act in this cycle
    cycle: list[str] = []  # the order in which they first acted
    cycled: bool = False  # the first cycle is over
    swapped: bool = False
    alarm: int = 0
    points: int = 0  # behind their backs, in place of the alarm
    searcher: str = ""  # none: the party picks
    # The searcher's turn:
    at: str = ""  # the object
    step: int = 0  # the tests passed there
    pausing: bool = False  # to decide about its secret
    hindrance: int = 0  # to disarming its trap
    grade: Outcome = "full"  # of the latest roll

    @property
    def alarm_size(self) -> int:
        return len(self.objects) + 1


class Scenes(Record):
    """The scenes that everyone is playing together."""

    groups: dict[str, GroupRoll] = {}
    opposed: dict[str, Side] = {}  # by creature
    chase: Chase | None = None
    sequence: Sequence | None = None
    pressure: Pressure | None = None
    search: Search | None = None
