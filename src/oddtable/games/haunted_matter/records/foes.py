"""Enemies, and the fight against them."""

from typing import Annotated, Literal

from msgspec import field

from oddtable.engine.audience import ALL, GM
from oddtable.engine.parameters import Label
from oddtable.games.haunted_matter.records.base import Record
from oddtable.games.haunted_matter.records.creatures import Creature
from oddtable.games.haunted_matter.words import (
    ConditionName,
    DamageType,
    Maneuver,
    StatusGroup,
    TierName,
)

GroupKind = Literal["squad", "mob", "swarm"]
HP_OF_A_MEMBER: dict[GroupKind, int] = {"squad": 3, "mob": 2, "swarm": 1}
Inflicted = Literal["nothing"] | ConditionName | StatusGroup


class FoePower(Record):
    """It fires when the main die shows from `low` to `high`, and does all that it lists."""

    low: Annotated[int, Label("On a main die from", 1, 6)] = 1
    high: Annotated[int, Label("to", 1, 6)] = 2
    text: Annotated[str, Label("What the players see")] = ""
    inflicts: Annotated[Inflicted, Label("Inflicts", hint="Condition or status")] = "nothing"
    everyone: Annotated[bool, Label("On everyone in its zone")] = False
    damage: Annotated[int, Label("Damage", 0, 20, hint="One die, which armor can block")] = 0
    maneuver: Annotated[Literal["nothing"] | Maneuver, Label("Maneuver")] = "nothing"
    heals: Annotated[int, Label("HP that it regains", 0, 20)] = 0
    calls: str = "nothing"  # an entry of the bestiary
    terrain: str = "nothing"  # a zone effect, left where its target stands
    magic: Annotated[bool, Label("It is magic", hint="Its damage is magical")] = False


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
    element: Annotated[str, Label("Element of its attacks", hint="Such as fire", rare=True)] = ""
    key: Annotated[bool, Label("Key NPC", hint="Resists some powers and moves", rare=True)] = False
    humanoid: Annotated[bool, Label("Humanoid", hint="No monster is", rare=True)] = True
    commander: Annotated[bool, Label("Commander", rare=True)] = False
    state: Annotated[Literal["up", "dead", "fled"], Label("State", rare=True)] = "up"
    notes: Annotated[str, Label("Notes", prose=True, hint="Only you see them.")] = ""
    traits: list[str] = []
    powers: list[FoePower] = []
    group: GroupKind | None = None  # many beings that fight as one

    @property
    def is_humanoid(self) -> bool:
        return self.humanoid and not self.monster

    @property
    def members(self) -> int:
        """How many of it are alive."""
        return self.members_with(self.hp)

    def members_with(self, hp: int) -> int:
        return -(-hp // HP_OF_A_MEMBER[self.group]) if self.group else 1

    @property
    def standing(self) -> bool:
        return self.state == "up" and not self.hidden

    @property
    def audience(self) -> str:
        return GM if self.hidden else ALL

    @property
    def numbers_audience(self) -> str:
        return ALL if self.known and not self.hidden else GM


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
