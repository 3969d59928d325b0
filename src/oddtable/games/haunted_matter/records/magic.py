"""Magic and its side effects."""

from typing import Annotated, Literal

from oddtable.engine.parameters import Label
from oddtable.games.haunted_matter.records.base import Record

Taint = Literal["fatigue", "trait", "madness", "armor", "splinter", "marvel"]  # in the d6's order


class Corruption(Record):
    """One roll on the table of corruption, until it is reversed."""

    id: str
    taint: Taint
    mutation: str = ""
    detail: str = ""  # the trait that lost a die, or the effect that became permanent


class Caster(Record):
    """What magic has done to a character."""

    adept: Annotated[bool, Label("A main die of 4 counts as a 5 in casting", rare=True)] = False
    corruptions: list[Corruption] = []

    def tainted(self, taint: Taint) -> int:
        return sum(each.taint == taint for each in self.corruptions)


class Catastrophe(Record):
    face: int  # on the d10
    day: int
    details: str = ""


class Witnesses(Record):
    """What the world has seen of magic."""

    social_clock: int = 0
    catastrophes: list[Catastrophe] = []
