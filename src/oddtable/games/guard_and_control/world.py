"""The state of a table. These shapes are a released format."""

from math import ceil
from typing import Annotated, Literal

from msgspec import field

from oddtable.engine.parameters import Label
from oddtable.engine.play import Play
from oddtable.games.cairn_family import records, sides
from oddtable.games.cairn_family.records import DAY, HOUR, MINUTE, Record
from oddtable.games.guard_and_control.procedures.records import Campaign, Career, XpMethod

Ability = Literal["strength", "dexterity", "control"]
Band = Literal["close", "nearby", "far", "out-of-range"]
Disposition = Literal["hostile", "wary", "curious", "friendly", "helpful"]
Feat = Literal["none", "topple", "daze", "pierce"]
Hindrance = Literal["story", "impaired", "held", "stunned", "burning"]
Phase = Literal["initiative", "quick", "foes", "slow", "party"]

ABILITIES: dict[Ability, str] = {"strength": "STR", "dexterity": "DEX", "control": "CTRL"}
BANDS: tuple[Band, ...] = ("close", "nearby", "far", "out-of-range")
ROUND, TURN, WATCH, CYCLE = 10, 10 * MINUTE, 4 * HOUR, 15 * DAY
MOST_SCORE, MOST_GUARD, MOST_FATIGUE = 18, 99, 99
PER_SLOT = {"single": 0, "bundle": 3, "stack": 10}


class HouseRules(Record, kw_only=True):
    slots: Annotated[int, Label("Burden slots", 1, 30)] = 12
    coins_per_slot: Annotated[int, Label("Coins to a slot", 0, 9999, "0 for notes or credit")] = 500
    marks: Annotated[int, Label("Failed saves that raise an ability", 1, 9)] = 3
    group_bonus: Annotated[bool, Label("Each of several attackers adds 1, up to 5")] = False
    agony: Annotated[bool, Label("Agony: take d6 damage to act while stunned")] = False
    enervation: Annotated[bool, Label("Enervation: lose 1 max Guard to act while stunned")] = False
    xp_method: Annotated[XpMethod, Label("How XP is earned")] = "none"


class Item(records.Item, kw_only=True):
    packing: Annotated[
        Literal["single", "bundle", "stack"], Label("Packing", hint="3 or 10 uses to a slot")
    ] = "single"
    kind: Annotated[
        Literal["gear", "ration", "torch", "candle", "lantern", "oil", "supply"],
        Label("Serves as", rare=True),
    ] = "gear"
    pack: Annotated[int, Label("Gear pack slots left", 0, 5, rare=True)] = 0
    ranged: Annotated[bool, Label("Ranged", rare=True)] = False
    feat: Annotated[Feat, Label("Weapon feat", rare=True)] = "none"
    damaged: Annotated[bool, Label("Damaged", rare=True)] = False

    @property
    def slots(self) -> float:
        if self.pack:
            return self.pack
        per_slot = PER_SLOT[self.packing]
        return super().slots * (max(ceil(self.uses / per_slot), 1) if per_slot else 1)


class Burden(Record, kw_only=True):
    """A Wound, or anything else that fills a slot and cannot be dropped."""

    id: str = ""
    name: str
    wound: bool = True
    hinders: Ability | None = None  # a major Wound
    permanent: bool = False


class Condition(Record, kw_only=True):
    id: str  # its name in lower case, so that it is never held twice
    name: str
    rule: str
    effect: Hindrance = "story"
    since: int = 0  # if brief: the action that caused it. It ends with its bearer's next turn.
    weapon: str = ""  # if it impairs one weapon only


class Scar(Record, kw_only=True):
    id: str
    number: int
    name: str
    open: bool = False  # something has yet to come of it


class Creature(records.Creature[Item], kw_only=True):
    guard: Annotated[int, Label("Guard", 0, MOST_GUARD)] = 3
    max_guard: Annotated[int, Label("Max Guard", 0, MOST_GUARD)] = 3
    strength: Annotated[int, Label("STR", 0, MOST_SCORE)] = 10
    max_strength: Annotated[int, Label("Max STR", 0, MOST_SCORE)] = 10
    dexterity: Annotated[int, Label("DEX", 0, MOST_SCORE)] = 10
    max_dexterity: Annotated[int, Label("Max DEX", 0, MOST_SCORE)] = 10
    control: Annotated[int, Label("CTRL", 0, MOST_SCORE)] = 10
    max_control: Annotated[int, Label("Max CTRL", 0, MOST_SCORE)] = 10
    state: Annotated[
        Literal["up", "critical", "stable", "fled", "dead"], Label("State", rare=True)
    ] = "up"
    background: Annotated[str, Label("Background", rare=True)] = ""
    fatigue: Annotated[int, Label("Fatigue", 0, MOST_FATIGUE, rare=True)] = 0
    omens: Annotated[int, Label("Omens", 0, 99, rare=True)] = 0
    panicked: Annotated[bool, Label("Panicking", rare=True)] = False
    detachment: Annotated[bool, Label("A detachment", rare=True)] = False
    fearless: Annotated[bool, Label("Never checks morale", rare=True)] = False
    leader: Annotated[bool, Label("Leads its group", rare=True)] = False
    group: Annotated[str, Label("Group", hint="Foes of one group share morale", rare=True)] = ""
    range: Annotated[Band, Label("Range from the party", rare=True)] = "nearby"
    on_critical: Annotated[
        Literal["nothing", "wound", "death"], Label("Its Critical Damage adds", rare=True)
    ] = "nothing"
    marks: dict[Ability, int] = {}
    burdens: dict[str, Burden] = {}
    conditions: dict[str, Condition] = {}
    scars: list[Scar] = []
    zeroed: list[Ability] = []  # those whose fall to 0 has been announced
    disposition: Disposition | None = None
    career: Career = field(default_factory=Career)
    eager: bool = False  # last asked to be offered a gambit for a lone die
    rebuffed: list[str] = []  # approaches that have failed on it

    @property
    def is_pc(self) -> bool:
        return self.role == "character"

    @property
    def alive(self) -> bool:
        return self.state != "dead"

    @property
    def standing(self) -> bool:
        return self.state == "up"

    @property
    def asked(self) -> "Creature | None":
        """Whom a question about it names. A foe's are for the GM's eyes only."""
        return None if self.role == "foe" else self

    def score(self, ability: Ability) -> int:
        return int(getattr(self, ability))

    def most(self, ability: Ability) -> int:
        return int(getattr(self, f"max_{ability}"))

    def suffers(self, effect: Hindrance) -> list[Condition]:
        held = self.conditions
        return [each for each in held.values() if each.effect == effect] if held else []


class Declared(sides.Declared, kw_only=True):
    off_guard: bool = False


class Fight(Record, kw_only=True):
    round: int = 1
    phase: Phase = "initiative"
    rolling: list[str] = []  # who has yet to save for initiative
    quick: list[str] = []  # who passed
    foes_surprised: bool = False
    party_leads: bool = False  # it opens every round, in place of the book's order
    acted: list[str] = []
    moved: list[str] = []
    defiant: list[str] = []  # who has paid to act this round, although stunned


class Duelist(Record, kw_only=True):
    id: str
    resolve: int = 0  # the copy of CTRL, in a duel of wits


class Duel(Record, kw_only=True):
    stakes: str
    physical: bool
    sides: list[Duelist]
    last: str = ""  # how the latest exchange went


class World(records.World[Creature, Item], kw_only=True):
    house_rules: HouseRules = field(default_factory=HouseRules)
    fight: Fight | None = None
    declared: dict[str, Declared] = {}  # by attacker
    morale: dict[str, list[str]] = {}  # the triggers that each group has met
    duel: Duel | None = None
    campaign: Campaign = field(default_factory=Campaign)

    @property
    def party(self) -> list[Creature]:
        """Those who are alive and still with the others."""
        return [each for each in self.characters.values() if each.state not in ("dead", "fled")]

    @property
    def enemies(self) -> list[Creature]:
        return [foe for foe in self.foes.values() if foe.state == "up" and not foe.hidden]

    def coin_slots(self, creature: Creature) -> int:
        per_slot = self.house_rules.coins_per_slot
        return creature.coins // per_slot if per_slot else 0

    def load(self, creature: Creature) -> int:
        gear = int(sum([item.slots for item in creature.items.values()]))
        return gear + self.coin_slots(creature) + creature.fatigue + len(creature.burdens)

    def is_full(self, creature: Creature) -> bool:
        """A hireling has as many slots, but only a PC suffers for filling them."""
        return creature.is_pc and self.load(creature) >= self.house_rules.slots


Playing = Play[World]
