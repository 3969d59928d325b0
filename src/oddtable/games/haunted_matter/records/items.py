"""Things that can be carried."""

from typing import Annotated, Literal

from oddtable.engine.parameters import Label
from oddtable.games.haunted_matter.records.base import Period, Record
from oddtable.games.haunted_matter.records.magic import Spell
from oddtable.games.haunted_matter.records.upgrades import Upgrade
from oddtable.games.haunted_matter.words import (
    ConditionName,
    DamageType,
    Size,
    WeaponKind,
    Wear,
)

# Each of these has room for one thing, except "hand", which means that it is held in one.
WornOn = Literal[
    "head", "face", "neck", "shoulders", "back", "wrists", "fists", "waist", "feet", "hand"
]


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
    worn_on: Annotated[list[WornOn], Label("Worn on", rare=True)] = []
    variant: str = ""  # of an arcanum that comes in several
    charges: int = 0
    most_charges: int = 0  # none: it never runs out
    extra_fatigue: int = 0  # for each use of an arcanum, by the GM's ruling
    once_per: Period | None = None  # likewise
    kind: str = ""  # the rule by which it works, if it has one of its own
    also: str = ""  # a second kind, which works too when it is used
    takes: Literal["either", "nothing", "move", "action"] = "either"  # to use it in a fight
    detail: str = ""  # whatever its kind has it remember
    grants: list[str] = []  # powers, while it is in use
    upgrades: list[Upgrade] = []
    spell: Spell | None = None  # the one that it casts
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
    def wearable(self) -> bool:
        """Or fit to be wielded."""
        armed = self.weapon != "none" or self.wear != "none" or self.armor or self.magical_armor
        return bool(armed or self.arcana or self.worn_on)

    @property
    def places(self) -> set[WornOn]:
        """Where it leaves no room for anything else."""
        places: set[WornOn] = {"head"} if self.wear == "helmet" else set()
        return places | {place for place in self.worn_on if place != "hand"}

    @property
    def drained(self) -> bool:
        """It has no magic until it is recharged."""
        return bool(self.most_charges and not self.charges)

    @property
    def powers(self) -> list[str]:
        """Those that it grants of itself, and by its active upgrades."""
        return [*self.grants, *(p for each in self.upgrades if each.active for p in each.grants)]

    @property
    def is_shield(self) -> bool:
        return self.wear in ("small-shield", "large-shield")


class Dropped(Record):
    item: Item
    zone: str = ""
