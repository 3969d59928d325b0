"""The state of a table. These shapes are a released format."""

from typing import Annotated, Literal

from msgspec import field

from oddtable.engine.parameters import Label
from oddtable.engine.play import Play
from oddtable.games.cairn_family import records
from oddtable.games.cairn_family.records import Record

Attribute = Literal["strength", "dexterity", "willpower"]
State = Literal["standing", "critical", "stable", "dead", "fled"]
Remedy = Literal["none", "hours", "night", "week", "aid"]
HeldKind = Literal["attack", "dodge", "parry", "help", "trip", "spell", "other"]
SpellEffect = Literal["story", "harm", "mend", "slow"]
ATTRIBUTES: tuple[Attribute, ...] = ("strength", "dexterity", "willpower")
SHORT = {"hp": "HP", "strength": "STR", "dexterity": "DEX", "willpower": "WIL"}
GONE = ("dead", "fled")
AUTOMATIC = ("dodge", "parry")
MOST_SCORE, MOST_ADVANTAGE = 99, 9


class HouseRules(Record, kw_only=True):
    average_dc: Annotated[int, Label("Average DC", 1, 99)] = 20
    critical_dc: Annotated[int, Label("DC of a critical damage save", 1, 99)] = 15
    attack_ap: Annotated[int, Label("AP for an attack or another action", 0, 9)] = 1
    spell_ap: Annotated[int, Label("AP for a spell", 0, 9)] = 2
    surprised_ap: Annotated[int, Label("AP when surprised", 0, 9)] = 2
    round_seconds: Annotated[int, Label("Seconds in a round", 1, 600)] = 120
    slots: Annotated[int, Label("Inventory slots", 1, 20)] = 10


class Item(records.Item, kw_only=True):
    kind: Annotated[
        Literal["gear", "bandages", "grimoire", "remains", "scroll", "dust", "book"],
        Label("Kind", rare=True),
    ] = "gear"
    die: Annotated[int, Label("Object Die", 0, 20, "Its sides, if it is no weapon")] = 0
    metal: Annotated[bool, Label("Made of metal", rare=True)] = False
    ranged: Annotated[bool, Label("Ranged", rare=True)] = False
    fire: Annotated[bool, Label("Deals fire damage", rare=True)] = False
    magical: Annotated[bool, Label("Magical", rare=True)] = False
    counts_ammo: Annotated[bool, Label("Its ammunition is tracked", rare=True)] = False
    ammo: Annotated[int, Label("Ammunition", 0, 999, rare=True)] = 0
    spells: list[str] = []

    @property
    def is_shield(self) -> bool:
        return bool(self.armor and self.die)


class Spell(Record, kw_only=True):
    id: str = ""
    name: Annotated[str, Label("Name")]
    text: Annotated[
        str, Label("What it does", prose=True, hint="[dice] and [sum] become numbers when cast.")
    ]
    range: Annotated[str, Label("Range")] = ""
    duration: Annotated[str, Label("Duration")] = ""
    effect: Annotated[
        SpellEffect,
        Label("On its targets", hint="Harm deals [sum], mend restores [sum] STR, slow takes 1 AP"),
    ] = "story"
    save: Annotated[
        Attribute | Literal["none"], Label("Targets save with", hint="A success avoids it")
    ] = "none"
    several: Annotated[bool, Label("One target for each die")] = False
    fire: Annotated[bool, Label("Its harm is fire", rare=True)] = False

    @property
    def hint(self) -> str:
        return self.text


class Mark(Record, kw_only=True):
    """What a scar or a mishap has left on someone."""

    id: str
    effect: str
    name: str
    note: str = ""
    remedy: Remedy = "none"
    until: int | None = None
    item: str = ""  # the Grimoire that it binds
    twin: str = ""  # the creature that shares its life
    twin_age: int = 0  # at which the two parted
    healed: bool = False

    @property
    def rule(self) -> str:
        return self.effect.partition("/")[0]


class Held(Record, kw_only=True):
    id: str
    kind: HeldKind
    trigger: str
    attribute: Attribute
    item: str = ""
    advantage: int = 0
    counters: bool = False  # fires at whoever is parried

    @property
    def name(self) -> str:
        return f"{self.kind}: {self.trigger}" if self.trigger else self.kind

    @property
    def automatic(self) -> bool:
        """It meets the next attack, with nobody having to call for it."""
        return self.kind in AUTOMATIC or self.counters


class LastRoll(Record, kw_only=True):
    action: int
    failed_save: bool = False
    extraordinary: bool = False


class Creature(records.Creature[Item], kw_only=True):
    hp: Annotated[int, Label("HP")] = 3
    max_hp: Annotated[int, Label("Maximum HP")] = 3
    strength: Annotated[int, Label("STR")] = 10
    max_strength: Annotated[int, Label("Maximum STR")] = 10
    dexterity: Annotated[int, Label("DEX")] = 10
    max_dexterity: Annotated[int, Label("Maximum DEX")] = 10
    willpower: Annotated[int, Label("WIL")] = 10
    max_willpower: Annotated[int, Label("Maximum WIL")] = 10
    state: Annotated[State, Label("State", rare=True)] = "standing"
    ap: Annotated[int, Label("AP", 0, 12, rare=True)] = 4
    max_ap: Annotated[int, Label("Maximum AP", 0, 12, rare=True)] = 4
    fatigue: Annotated[int, Label("Fatigue", 0, 20, rare=True)] = 0
    tumors: Annotated[int, Label("Slots of tumors", 0, 20, rare=True)] = 0
    lost_slots: Annotated[int, Label("Slots lost for good", 0, 20, rare=True)] = 0
    age: Annotated[int, Label("Age", 0, 999, rare=True)] = 0
    background: Annotated[str, Label("Background or role", rare=True)] = ""
    group: Annotated[str, Label("Group", hint="For initiative and morale", rare=True)] = ""
    leader: Annotated[bool, Label("Leads its group", rare=True)] = False
    detachment: Annotated[bool, Label("A detachment", rare=True)] = False
    on_critical: Annotated[str, Label("When its victim takes critical damage", rare=True)] = ""
    drains: Annotated[Attribute, Label("That ability drains", rare=True)] = "strength"
    drain_die: Annotated[int, Label("By a die of this many sides", 0, 20, rare=True)] = 0
    marks: list[Mark] = []
    held: list[Held] = []
    advantage: int = 0  # bought or given, for the next roll
    spaces: int = 0  # bought this turn
    last: LastRoll | None = None

    @property
    def is_pc(self) -> bool:
        return self.role == "character"

    @property
    def side(self) -> str:
        return self.group or ("Foes" if self.role == "foe" else "The party")

    @property
    def present(self) -> bool:
        return self.state not in GONE

    @property
    def asked(self) -> "Creature | None":
        """Whom a question about it goes to. One about a foe is for the GM's eyes alone."""
        return None if self.role == "foe" else self

    @property
    def load(self) -> int:
        return int(sum([item.slots for item in self.items.values()])) + self.fatigue + self.tumors

    def score(self, attribute: str) -> int:
        score: int = getattr(self, attribute)
        return score

    def mark(self, effect: str) -> Mark | None:
        return next((m for m in self.marks if m.effect == effect and not m.healed), None)

    def carrying(self, *kinds: str) -> list[Item]:
        return [item for item in self.items.values() if item.kind in kinds]


class Fight(Record, kw_only=True):
    round: int = 1
    initiative: dict[str, int] = {}
    rerolls: dict[str, list[int]] = {}  # the d20s that broke a tie
    waiting: list[str] = []  # whose turn it is, and then the rest of this round


class World(records.World[Creature, Item], kw_only=True):
    house_rules: HouseRules = field(default_factory=HouseRules)
    fight: Fight | None = None
    spells: dict[str, Spell] = {}  # written at this table
    morale: dict[str, list[str]] = {}  # the triggers that each group has met

    @property
    def due(self) -> Creature | None:
        for id in self.fight.waiting if self.fight else ():
            if creature := self.creature(id):
                return creature
        return None

    @property
    def in_sight(self) -> list[Creature]:
        seen = (*self.characters.values(), *self.revealed)
        return [each for each in seen if each.state not in GONE]


Playing = Play[World]
