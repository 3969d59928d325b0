"""What characters, foes and conjured bodies have in common."""

from typing import Annotated, Literal

from msgspec import field

from oddtable.engine.audience import ALL
from oddtable.engine.effects import Modifier
from oddtable.engine.parameters import Label
from oddtable.games.haunted_matter.records.base import Lasting, Record
from oddtable.games.haunted_matter.records.zones import Footing
from oddtable.games.haunted_matter.words import (
    ConditionName,
    DamageType,
    Sustained,
)

Liberty = Literal["move", "maneuver", "attack", "deed", "action"]  # a deed is no attack


class Condition(Record):
    turns: int = 0  # none: it lasts until something ends it
    source: str = ""  # whom they fear, hold or are held by


class Freebie(Record):
    """Something that may be done at any time before the next action, provoking no reaction."""

    kind: Liberty
    rule: str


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
    freebies: list[Freebie] = []
    vantage: str = ""  # the zone from which it acts just now, if not its own
    acting_freely: int = 0  # the action in the log that a freebie paid for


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
    lasting: list[Lasting] = []
    footing: Footing = field(default_factory=Footing)
    scene: Scene = field(default_factory=Scene)

    @property
    def standing(self) -> bool:
        raise NotImplementedError

    @property
    def acts_from(self) -> str:
        return self.scene.vantage or self.zone

    @property
    def audience(self) -> str:
        """Who may hear that it exists."""
        return ALL

    @property
    def numbers_audience(self) -> str:
        return ALL
