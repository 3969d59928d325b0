"""Forecasts of the two games in which a whole side declares, and then rolls together."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar

from oddtable.engine.fighting import TACTICS, Orders, Tactic
from oddtable.games.cairn_family.records import Creature
from oddtable.games.cairn_family.skirmish import C, FamilySkirmish, W, unused_lines


class SideSkirmish(FamilySkirmish[W, C]):
    # Only the highest die aimed at a target counts, so people who know the game spread out.
    usual = ("spread-out", "at-random")
    handing_over: ClassVar[tuple[str, ...]]  # the rules under which a new turn is announced
    _rounds = 0

    @abstractmethod
    def begin(self) -> None:
        """Start the fight unless it is on, and set the habits that the orders call for."""

    @abstractmethod
    def round(self) -> int:
        """The number of the one to which the coming turn belongs."""

    @abstractmethod
    def take_turn(self, party: list[C], foes: list[C]) -> None:
        """Play out the turn of whichever side has it, given all who can fight."""

    @classmethod
    @abstractmethod
    def left_unused(cls, world: W, fighter: C, tactic: Tactic, enemies: int) -> Iterator[str]: ...

    def run(self) -> None:
        self.begin()
        world, before = self.world, self.round() - 1
        while (party := self.party(world)) and (foes := self.foes(world)):
            if (rounds := self.round() - before) > self.orders.most_rounds:
                break
            self._rounds = rounds
            self.take_turn([*party], [*foes])
        # The table has announced one more turn, which is never played.
        lines = self.play.lines
        while lines and set(lines[-1].rules).intersection(self.handing_over):
            lines.pop()

    @property
    def rounds(self) -> int:
        return self._rounds

    @classmethod
    def unused(cls, world: W, orders: Orders) -> list[str]:
        party, foes = cls.party(world), cls.foes(world)
        return unused_lines(
            (each, [*cls.left_unused(world, each, TACTICS[tactic], len(enemies)), *_notes(each)])
            for side, tactic, enemies in ((party, orders.party, foes), (foes, orders.foes, party))
            for each in side
        )


def _notes(fighter: Creature[Any]) -> Iterator[str]:
    """A foe's special powers are often there. A character's notes are mostly their story."""
    if fighter.is_foe and (fighter.notes or any(each.notes for each in fighter.weapons)):
        yield "its notes"


def used_up(before: Creature[Any], after: Creature[Any]) -> dict[str, int]:
    """The uses spent of each thing that counts them."""
    spent: dict[str, int] = {}
    for id, item in before.items.items():
        if item.uses:
            left = after.items[id].uses if id in after.items else 0
            spent[item.name] = spent.get(item.name, 0) + item.uses - left
    return spent
