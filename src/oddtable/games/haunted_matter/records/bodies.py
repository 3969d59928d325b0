"""Summons, copies and shapes."""

from msgspec import field

from oddtable.games.haunted_matter.records.base import Record
from oddtable.games.haunted_matter.records.creatures import Creature
from oddtable.games.haunted_matter.words import DamageType


class Might(Record):
    """A body's own numbers. The defaults are an ordinary summon's."""

    trait: str = "will"  # that its owner rolls for it
    damage: int = 2
    deals: DamageType = "physical"
    advantage: int = 0
    ward: int = 1  # the armor points that spending it gives
    leash: int | None = 2  # in zones from its owner
    unruly: bool = False  # it may break loose on a main die of 1


class Body(Creature, kw_only=True):
    """Something on the party's side that has no sheet, such as a summon or a copy."""

    owner: str
    kind: str  # summon, copy or assistant
    max_hp: int = 1
    armor: int = 0
    source: str = ""  # the rule that made it
    might: Might = field(default_factory=Might)
    shares_life: bool = False  # its HP and armor are its owner's
    steps: int = 0  # the zones that it may still cross this turn
    set_out: str = ""  # where those are counted from, if it has followed its owner meanwhile
    fresh: bool = False  # its first turn has yet to end
    shoved: bool = False  # since its last turn ended

    @property
    def standing(self) -> bool:
        return self.hp > 0

    @property
    def counts_in_numbers(self) -> bool:
        return self.standing and self.kind != "summon"


class Form(Record):
    id: str
    name: str
    nature: str = "other"  # animal, elemental or other
    instincts: list[str] = []


class Forms(Record):
    """What a character conjures with, the forms that they know, and the one that they are in."""

    traits: dict[str, str] = {}  # by power
    look: str = ""  # of their summons
    known: list[Form] = []
    worn: Form | None = None
    uses: int = 0
