"""Magic and its side effects."""

from typing import Literal

from msgspec import Struct

from oddtable.games.haunted_matter.records.base import Record
from oddtable.games.haunted_matter.words import ConditionName, Status

Taint = Literal["fatigue", "trait", "madness", "armor", "splinter", "marvel"]  # in the d6's order
Working = Literal[
    "damage", "heal", "cleanse", "condition", "status", "buff", "debuff", "armor", "flight",
    "barrier", "light", "control", "summon", "copy", "shape", "illusion", "story",
]  # fmt: skip


class Spell(Struct, frozen=True, forbid_unknown_fields=True):
    """Each parameter is held as the successes that it costs."""

    name: str = ""
    does: Working = "damage"
    scale: int = 1
    complexity: int = 1
    duration: int = 0
    condition: ConditionName = "slowed"
    status: Status = "weakened"
    also_harms: bool = False


class Corruption(Record):
    """One roll on the table of corruption, until it is reversed."""

    id: str
    taint: Taint
    mutation: str = ""
    detail: str = ""  # the trait that lost a die, or the effect that became permanent


class Caster(Record):
    """What a character has made of magic, and magic of them."""

    adept: bool = False  # in casting, a main die of 4 does what a 5 does
    corruptions: list[Corruption] = []
    spells: list[Spell] = []  # of their own making, the latest first

    def tainted(self, taint: Taint) -> int:
        return sum(each.taint == taint for each in self.corruptions) if self.corruptions else 0


class Catastrophe(Record):
    face: int  # on the d10
    day: int
    details: str = ""


class Witnesses(Record):
    """What the world has seen of magic."""

    social_clock: int = 0
    catastrophes: list[Catastrophe] = []
