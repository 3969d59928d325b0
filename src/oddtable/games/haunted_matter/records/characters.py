"""A player's character."""

from typing import Annotated, Literal

from msgspec import field

from oddtable.engine.effects import Modifier
from oddtable.engine.parameters import Label
from oddtable.games.haunted_matter.records.base import Period, Record
from oddtable.games.haunted_matter.records.bodies import Forms
from oddtable.games.haunted_matter.records.creatures import Creature
from oddtable.games.haunted_matter.records.growth import Growth
from oddtable.games.haunted_matter.records.items import Item
from oddtable.games.haunted_matter.records.magic import Caster
from oddtable.games.haunted_matter.records.moves import Moves
from oddtable.games.haunted_matter.records.society import Dealings
from oddtable.games.haunted_matter.words import (
    GROUP_OF,
    Outcome,
    Race,
    Status,
    Training,
)

UNTRAINED = ("arcana", "technology", "herbalism")


class Provocation(Record):
    """What a character's turn leaves for an enemy to react to."""

    actions: int  # 0 after a full success, 1 after a partial, 2 after a failure
    dice: int
    main: int = 0  # none: there was no roll
    critical: bool = False
    target_die: int = 0
    limits: tuple[Modifier, ...] = ()


class Turn(Record):
    begun_in: int  # the action that began it
    moves: int = 1
    acted: bool = False
    drew: bool = False
    hastened: bool = False  # has had the benefit of being fast
    move_or_act: bool = False  # one of them, not both
    enduring: Outcome | None = None
    hindrances: list[Modifier] = []
    forfeit: Provocation | None = None  # the turn is lost as it starts
    deferred: bool = False
    over: bool = False
    bygone: bool = False  # someone else has acted since, so nothing of it is left to use


class Life(Record):
    """Who a character is."""

    age: Annotated[str, Label("Age")] = ""
    occupation: Annotated[str, Label("Former occupation")] = ""
    origin: Annotated[str, Label("Where are you from?")] = ""
    looks: Annotated[str, Label("Appearance and scars", prose=True)] = ""
    past: Annotated[str, Label("Backstory", prose=True)] = ""
    values: Annotated[str, Label("What matters most to you?", prose=True)] = ""
    ambitions: Annotated[str, Label("Ambitions and fears", prose=True)] = ""
    bonds: Annotated[str, Label("Bonds", prose=True)] = ""
    secret: Annotated[str, Label("Your secret", prose=True, hint="Only the GM sees it.")] = ""
    tie: Annotated[str, Label("What ties you to the party?", prose=True)] = ""
    question: Annotated[str, Label("A question for two other players", prose=True)] = ""
    answers: Annotated[str, Label("Their answers", prose=True, rare=True)] = ""
    languages: Annotated[str, Label("Languages", rare=True)] = ""
    traumas: Annotated[str, Label("Traumas", prose=True, rare=True)] = ""


class LastRoll(Record):
    """What is still open about a character's latest roll."""

    action: int
    trait: str
    outcome: Outcome
    main: int
    stakes: str = ""
    given: tuple[Modifier, ...] = ()  # what a retry keeps
    retries: int = 0
    may_retry: bool = False
    cost_open: bool = False
    extra_open: bool = False


class Character(Creature, kw_only=True):
    holder: str | None = None
    race: Annotated[Race, Label("Race")] = "human"
    state: Annotated[Literal["up", "dying", "stable", "collapsed", "dead"], Label("State")] = "up"
    slots: Annotated[int, Label("Slots", 1, 20)] = 10
    fatigue: Annotated[int, Label("Fatigue", 0, 20)] = 0
    critical_dice: Annotated[int, Label("Critical dice", 0, 10)] = 3
    most_critical_dice: Annotated[int, Label("Critical dice when whole", 0, 10)] = 3
    splinters: Annotated[int, Label("Splinters", 0, 3)] = 0
    madness: Annotated[int, Label("Madness", 0, 6)] = 0
    narrative_dice: Annotated[int, Label("Narrative dice", 0, 5)] = 0
    fate: Annotated[int, Label("Fate points", 0, 9)] = 1
    development: Annotated[int, Label("Development points", 0, 999)] = 0
    statuses: Annotated[list[Status], Label("Statuses")] = []
    training: Annotated[list[Training], Label("Weapon specializations", rare=True)] = []
    discomfort: Annotated[bool, Label("In discomfort", hint="Cold or soaked", rare=True)] = False
    hungry: Annotated[bool, Label("Hungry", rare=True)] = False
    days_awake: Annotated[int, Label("Days without a long rest", rare=True)] = 0
    traits: dict[str, int] = field(
        default_factory=lambda: {trait: int(trait not in UNTRAINED) for trait in GROUP_OF}
    )
    powers: list[str] = []
    scars: list[int] = []
    items: dict[str, Item] = {}
    life: Life = field(default_factory=Life)
    approved: bool = True
    careful: bool = False  # is asked before armor is spent
    slept: bool = False  # since the last morning
    rest_offers: list[str] = []  # what the long rest just taken still allows
    used: dict[Period, dict[str, int]] = {}  # by rule, for limits that outlast a scene
    lent: dict[str, int] = {}  # by number: how much of it comes from things that are worn
    growth: Growth = field(default_factory=Growth)
    caster: Caster = field(default_factory=Caster)
    forms: Forms = field(default_factory=Forms)
    moves: Moves = field(default_factory=Moves)
    dealings: Dealings = field(default_factory=Dealings)
    turn: Turn | None = None
    last: LastRoll | None = None

    @property
    def standing(self) -> bool:
        return self.state == "up"

    @property
    def max_hp(self) -> int:
        return max(self.slots - self.fatigue, 0)

    @property
    def all_powers(self) -> list[str]:
        """Their own, and those of the things that they wear and wield."""
        powers = self.powers
        for item in self.items.values():
            if (item.grants or item.upgrades) and item.equipped and not item.drained:
                powers = [*powers, *item.powers]
        return list(dict.fromkeys(powers)) if len(powers) > 1 else powers[:]

    def has(self, power: str) -> bool:
        return power in self.all_powers

    @property
    def lasting_fatigue(self) -> int:
        return self.scars.count(2) + self.caster.tainted("fatigue")

    @property
    def lasting_splinters(self) -> int:
        return self.scars.count(4) + self.caster.tainted("splinter")

    @property
    def load(self) -> int:
        """In half slots."""
        return sum(item.half_slots for item in self.items.values())

    @property
    def equipped(self) -> list[Item]:
        return [item for item in self.items.values() if item.equipped]

    @property
    def in_turn(self) -> bool:
        return self.turn is not None and not self.turn.over
