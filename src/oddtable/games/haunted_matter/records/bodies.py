"""Summons, copies and shapes."""

from oddtable.games.haunted_matter.records.base import Record
from oddtable.games.haunted_matter.records.creatures import Creature


class Body(Creature, kw_only=True):
    """Something on the party's side that has no sheet, such as a summon or a copy."""

    owner: str
    kind: str
    max_hp: int = 1
    armor: int = 0

    @property
    def standing(self) -> bool:
        return self.hp > 0

    @property
    def counts_in_numbers(self) -> bool:
        return self.standing and self.kind != "summon"


class Forms(Record):
    """The shapes that a character knows, and the one that they are in."""
