"""Everything that a Haunted Matter table remembers. These shapes are a released format.

A field with a `Label` is one that people can edit.
"""

from typing import Annotated, Literal

from msgspec import Struct, field

from oddtable.engine.audience import ALL, GM
from oddtable.engine.board import Board
from oddtable.engine.effects import Modifier
from oddtable.engine.parameters import Label
from oddtable.engine.play import Play
from oddtable.games.haunted_matter.words import (
    GROUP_OF,
    ConditionName,
    DamageType,
    Outcome,
    Race,
    Size,
    Status,
    StatusGroup,
    Sustained,
    TierName,
    Training,
    WeaponKind,
    Wear,
)

UNTRAINED = ("arcana", "technology", "herbalism")


class Record(Struct, forbid_unknown_fields=True):
    pass


class HouseRules(Record):
    critical_dice: Annotated[int, Label("Critical dice of a new character", 0, 6)] = 3
    short_rest_fatigue: Annotated[int, Label("Fatigue that a short rest removes", 0, 10)] = 1
    long_rest_fatigue: Annotated[int, Label("Fatigue that a long rest removes", 0, 10)] = 5
    madness_limit: Annotated[int, Label("Madness at which the GM takes over", 1, 6)] = 3
    ongoing_damage: Annotated[int, Label("Damage from bleeding, poison or fire", 0, 10)] = 2


class Item(Record):
    name: Annotated[str, Label("Name")]
    id: str = ""
    size: Annotated[Size, Label("Size", hint="0, ½, 1 or 2 slots")] = "common"
    uses: Annotated[int, Label("Uses, shots or days left", 0, 999)] = 0
    weapon: Annotated[WeaponKind | Literal["none"], Label("Kind of weapon")] = "none"
    wear: Annotated[Wear | Literal["none"], Label("Kind of armor")] = "none"
    armor: Annotated[int, Label("Armor", 0, 6)] = 0
    magical_armor: Annotated[int, Label("Magical armor", 0, 4, rare=True)] = 0
    agility: Annotated[int, Label("Agility penalty", 0, 5, rare=True)] = 0
    visibility: Annotated[int, Label("Visibility penalty", 0, 5, rare=True)] = 0
    deals: Annotated[DamageType, Label("Type of damage", rare=True)] = "physical"
    inflicts: Annotated[
        ConditionName | Literal["nothing"], Label("Inflicts on a main die of 5", rare=True)
    ] = "nothing"
    arcana: Annotated[bool, Label("Arcana", hint="No slot; never lost or damaged", rare=True)] = (
        False
    )
    purpose: Annotated[
        Literal["none", "food", "warmth", "oil", "treasure"], Label("Counts as", rare=True)
    ] = "none"
    spoiled: Annotated[int, Label("Successes lost to damage", 0, 3, rare=True)] = 0
    dents: Annotated[int, Label("Armor lost to damage", 0, 10, rare=True)] = 0
    equipped: bool = False
    fired: int = 0  # since it was loaded
    unloaded: bool = False

    @property
    def half_slots(self) -> int:
        return 0 if self.arcana else {"tiny": 0, "small": 1, "common": 2, "large": 4}[self.size]

    @property
    def slots(self) -> float:
        return self.half_slots / 2

    @property
    def is_shield(self) -> bool:
        return self.wear in ("small-shield", "large-shield")


class Condition(Record):
    turns: int = 0  # none: it lasts until something ends it
    source: str = ""  # whom they fear, hold or are held by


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


class Scene(Record):
    """What one creature has spent or set up, forgotten when the scene ends."""

    armor_spent: Annotated[int, Label("Armor spent", 0, 20)] = 0
    magical_spent: Annotated[int, Label("Magical armor spent", 0, 4)] = 0
    temporary_hp: Annotated[int, Label("Temporary HP")] = 0
    temporary_armor: Annotated[int, Label("Temporary armor", 0, 6)] = 0
    scarred: Annotated[bool, Label("Has had this scene's scar")] = False
    weak_grip: Annotated[bool, Label("Grip weakened by a lost shield")] = False
    surprised: bool = False
    uses: dict[str, int] = {}  # by rule, for limits and rising costs
    stances: dict[str, str] = {}  # by rule: something taken up, with its one detail
    next_roll: list[Modifier] = []
    last_maneuver: str = ""


class Creature(Record, kw_only=True):
    id: str = ""
    name: Annotated[str, Label("Name")]
    hp: Annotated[int, Label("HP", 0, 999)] = 10
    zone: str = ""
    conditions: dict[ConditionName, Condition] = {}
    sustains: Annotated[Sustained, Label("Keeps up", rare=True)] = "nothing"
    resists: Annotated[list[DamageType], Label("Resists", rare=True)] = []
    vulnerable: Annotated[list[DamageType], Label("Vulnerable to", rare=True)] = []
    immune: Annotated[list[DamageType], Label("Immune to", rare=True)] = []
    scene: Scene = field(default_factory=Scene)

    @property
    def standing(self) -> bool:
        raise NotImplementedError

    @property
    def audience(self) -> str:
        """Who may hear that it exists."""
        return ALL

    @property
    def numbers_audience(self) -> str:
        return ALL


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
    turn: Turn | None = None
    last: LastRoll | None = None

    @property
    def standing(self) -> bool:
        return self.state == "up"

    @property
    def max_hp(self) -> int:
        return max(self.slots - self.fatigue, 0)

    @property
    def lasting_fatigue(self) -> int:
        return self.scars.count(2)

    @property
    def lasting_splinters(self) -> int:
        return self.scars.count(4)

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


class FoePower(Record):
    """It fires when the main die shows from `low` to `high`."""

    low: int
    high: int
    text: str = ""
    inflicts: ConditionName | StatusGroup | Literal["nothing"] = "nothing"
    everyone: bool = False


class Foe(Creature, kw_only=True):
    tier: Annotated[TierName, Label("Tier")] = "regular"
    max_hp: Annotated[int, Label("HP when whole", 1, 999)] = 6
    armor: Annotated[int, Label("Armor", 0, 20)] = 0
    damage: Annotated[int, Label("Damage for each die")] = 2
    piercing: Annotated[int, Label("Armor piercing", 0, 6)] = 0
    range: Annotated[int, Label("Range in zones", 0, 9, hint="0 is melee")] = 0
    hidden: Annotated[bool, Label("Hidden from the players")] = False
    known: Annotated[bool, Label("Players see its numbers")] = False
    monster: Annotated[bool, Label("Monster", hint="Cannot be charmed; terrifying if powerful")] = (
        False
    )
    size: Annotated[Literal["normal", "large", "huge"], Label("Size", rare=True)] = "normal"
    deals: Annotated[DamageType, Label("Type of damage", rare=True)] = "physical"
    dice: Annotated[int, Label("Dice for its tests", 0, 6, hint="0 is by tier", rare=True)] = 0
    commander: Annotated[bool, Label("Commander", rare=True)] = False
    state: Annotated[Literal["up", "dead", "fled"], Label("State", rare=True)] = "up"
    notes: Annotated[str, Label("Notes", prose=True, hint="Only you see them.")] = ""
    traits: list[str] = []
    powers: list[FoePower] = []

    @property
    def standing(self) -> bool:
        return self.state == "up" and not self.hidden

    @property
    def audience(self) -> str:
        return GM if self.hidden else ALL

    @property
    def numbers_audience(self) -> str:
        return ALL if self.known and not self.hidden else GM


class Zone(Record):
    id: str
    name: str
    borders: list[str] = []  # a border counts both ways


class Dropped(Record):
    item: Item
    zone: str = ""


class Clock(Record):
    """The reaction clock's marker."""

    foe: str = ""
    step: int = 0
    lap: int = 1
    reacted: list[str] = []  # in this lap


class Fight(Record):
    order: list[str]
    keep_order: bool = True
    round: int = 1
    begun: list[str] = []  # the characters whose turn has come this round
    reacted: list[str] = []  # the foes that have, this round
    clock: Clock = field(default_factory=Clock)
    fallen: list[str] = []
    morale_tested: list[str] = []
    feared: list[str] = []


class World(Board[Item]):
    house_rules: HouseRules = field(default_factory=HouseRules)
    characters: dict[str, Character] = {}
    foes: dict[str, Foe] = {}
    zones: dict[str, Zone] = {}
    dropped: dict[str, Dropped] = {}
    fight: Fight | None = None
    overwhelmed: bool = False  # until the scene ends
    gm_dice: Annotated[int, Label("Your narrative dice")] = 0
    day: Annotated[int, Label("Day", 1, 99_999)] = 1
    cold: Annotated[bool, Label("It is the cold season")] = False

    @property
    def party(self) -> list[Character]:
        """The characters on their feet, in turn order."""
        order = self.fight.order if self.fight else []
        ids = [id for id in order if id in self.characters]
        ids += [id for id in self.characters if id not in order]
        return [self.characters[id] for id in ids if self.characters[id].standing]

    @property
    def enemies(self) -> list[Foe]:
        """The foes in play. A hidden one counts for nothing, so that nothing gives it away."""
        return [foe for foe in self.foes.values() if foe.standing]

    @property
    def creatures(self) -> list[Creature]:
        return [*self.characters.values(), *self.foes.values()]

    def creature(self, id: str) -> Creature | None:
        return self.characters.get(id) or self.foes.get(id)

    def opponents_of(self, creature: Creature) -> list[Creature]:
        return [*self.enemies] if isinstance(creature, Character) else [*self.party]

    def side_of(self, creature: Creature) -> list[Creature]:
        return [*self.party] if isinstance(creature, Character) else [*self.enemies]


Playing = Play[World]
