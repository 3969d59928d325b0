"""Purchases that need no choice: one more of something."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from oddtable.engine.parameters import Label, Pick
from oddtable.errors import Breach, NotNow
from oddtable.games.haunted_matter.growth.points import buy
from oddtable.games.haunted_matter.picks import Own, action
from oddtable.games.haunted_matter.world import Character, Playing


@dataclass(frozen=True)
class Gain:
    id: str
    name: str
    cost: int
    record: Callable[[Character], object]
    counts: tuple[str, ...]  # the record's numbers that rise; limits apply to the first
    room: int  # the most that a sheet can hold
    limit: int = 0  # the book's, which the GM may waive

    @property
    def rule(self) -> str:
        return f"advance.{self.id}"

    def held(self, character: Character) -> int:
        return int(getattr(self.record(character), self.counts[0]))

    def is_open(self, character: Character) -> bool:
        own = self.held(character) - character.lent.get(self.counts[0], 0)
        return own < self.limit if self.limit else self.held(character) < self.room


def _sheet(character: Character) -> object:
    return character


def _growth(character: Character) -> object:
    return character.growth


GAINS = (
    Gain("critical-die", "Critical die", 8, _sheet, ("most_critical_dice", "critical_dice"), 10),
    Gain("fate-point", "Fate point", 8, _sheet, ("fate",), 9),
    Gain("slot", "Slot", 8, _sheet, ("slots", "hp"), 20, limit=14),
    Gain("upgrade-limit", "Upgrade slot", 6, _growth, ("more_upgrades",), 9, limit=2),
    Gain("narrative-point", "Narrative point", 12, _growth, ("narrative_points",), 9),
    Gain("geopolitics-point", "Geopolitics point", 12, _growth, ("geopolitics_points",), 9),
)


@action("advance.buy", rule="advance.costs")
def buy_one_more(
    play: Playing, character: Own, gain: Annotated[Gain, Pick(lambda _: GAINS), Label("One more")]
) -> None:
    """For development points."""
    what = f"one more {gain.name.lower()}"
    if gain.held(character) >= gain.room:
        raise NotNow(f"{character.name}'s sheet has no room for {what}.")
    full = Breach(f"Points buy no {gain.name.lower()} beyond {gain.limit}.", gain.rule)
    if buy(play, character, what, gain.cost, gain.rule, [] if gain.is_open(character) else [full]):
        record = gain.record(character)
        for number in gain.counts:
            setattr(record, number, getattr(record, number) + 1)
