"""What the GM has prepared in secret, and the prepared fight that is being played."""

from typing import Annotated, Literal

from oddtable.engine.parameters import Label
from oddtable.games.haunted_matter.records.base import Record
from oddtable.games.haunted_matter.records.foes import Foe
from oddtable.games.haunted_matter.records.scenes import (
    ChasePlan,
    PressurePlan,
    RoomPlan,
    SequencePlan,
)
from oddtable.games.haunted_matter.records.zones import Side, Zone

FightTable = Literal["type", "hazard", "opportunity", "modifier"]
Timer = Literal["failures", "a-die-each-round", "fatigue-each-round"]
Outcome = Literal["won", "lost"]
Save = Literal["dexterity", "athletics", "endurance", "will", "perception", "survival"]


class FightPlan(Record):
    name: Annotated[str, Label("Name", hint="The players hear it when it starts")] = "The fight"
    subject: Annotated[str, Label("What is defended, destroyed or stopped")] = ""
    goal: Annotated[int, Label("Points or hits needed", 0, 30, "0 is the type's own")] = 0
    limit: Annotated[int, Label("Rounds, or segments of time", 0, 12, "0 is the type's own")] = 0
    timer: Annotated[Timer, Label("Time pressure runs on", rare=True)] = "failures"
    save: Annotated[Save, Label("Difficult terrain tests", rare=True)] = "dexterity"
    surprised: Annotated[bool, Label("The characters are surprised")] = False
    parts: dict[FightTable, str] = {}  # an entry of each table that is used
    foes: list[Foe] = []  # as they are before the modifier
    zones: list[Zone] = []  # the party starts in the first; with none, the table's map stays
    roles: dict[str, list[str]] = {}  # by part: which of these foes the GM has named for it
    targets: list[str] = []  # the things that time pressure is about


class Prepared(Record):
    """It has one plan at most. With none it is a place or a meeting, and only has notes."""

    id: str
    place: str = ""  # its name, if it has no plan
    fight: FightPlan | None = None
    chase: ChasePlan | None = None
    sequence: SequencePlan | None = None
    pressure: PressurePlan | None = None
    room: RoomPlan | None = None
    notes: Annotated[str, Label("Notes", prose=True, hint="Only you see them.")] = ""
    scenario: str = ""
    leads_to: list[str] = []
    played: bool = False

    @property
    def name(self) -> str:
        plan = self.fight or self.chase or self.sequence or self.pressure or self.room
        return plan.name if plan else self.place


def _step(title: str, prompt: str) -> Label:
    return Label(title, hint=prompt, prose=True)


class Scenario(Record):
    """An adventure's outline. Each step's hint is its prompt."""

    id: str
    name: Annotated[str, Label("Title")]
    motif: Annotated[
        str, _step("Core motif", "In a sentence, what is wrong here? Best if no way out is clean.")
    ] = ""
    causes: Annotated[
        str, _step("Causes", "Ask who, why and how of each fact. How might the party find out?")
    ] = ""
    dilemma: Annotated[
        str, _step("Moral dilemma", "Which hard choice grows out of those facts? Leave it open.")
    ] = ""
    setting: Annotated[
        str, _step("Setting", "Where is it, and what do people live on? Small is easier.")
    ] = ""
    opening: Annotated[
        str, _step("Strong start", "What trouble or riddle meets them in the first minute?")
    ] = ""
    cast: Annotated[
        str, _step("Cast", "One line each: a name, a look, what they want and what they hide.")
    ] = ""
    ties: Annotated[
        str, _step("Personal threads", "In a campaign, which two characters' pasts does it touch?")
    ] = ""
    motivation: Annotated[str, _step("Motivation", "Why would they get involved?")] = ""
    violence: Annotated[str, _step("Combat", "Who might fight them, and over what?")] = ""
    timing: Annotated[
        str, _step("Starting time", "Does the hour at which they arrive change what they can do?")
    ] = ""
    rewards: Annotated[
        str, _step("Rewards", "What is promised? Finds can wait for the loot table.")
    ] = ""


class Tally(Record):
    filled: int
    size: int


class Encounter(Record):
    """A prepared fight under way. What its parts do to a foe or a zone is a `Lasting` there."""

    plan: FightPlan  # without its foes, their roles and its zones, which are on the table
    tallies: dict[str, Tally] = {}
    reserve: Foe | None = None  # what reinforcements are copies of
    spent: list[str] = []  # the feats that cannot be tried again
    stopped: list[str] = []  # of the plan's targets
    seized: bool = False  # the party has held the key position
    wind: Side = "east"
    anomaly: int = 0  # this round's face on its table, until someone uses it
    outcome: Outcome | None = None


class Preparation(Record):
    scenes: dict[str, Prepared] = {}
    scenarios: dict[str, Scenario] = {}
    opened: str = ""  # the scene or scenario that the GM is working on
    encounter: Encounter | None = None
