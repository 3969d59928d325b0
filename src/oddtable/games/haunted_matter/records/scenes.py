"""Group rolls, chases, sequences and the like."""

from typing import Any

from oddtable.engine.effects import Modifier
from oddtable.games.haunted_matter.records.base import Record
from oddtable.games.haunted_matter.words import Outcome


class Roller(Record):
    """One character's part in a group roll."""

    trait: str = ""  # none: it has yet to be picked
    given: tuple[Modifier, ...] = ()  # to this pool alone
    outcome: Outcome | None = None  # none: it has yet to be rolled
    faces: tuple[int, ...] = ()  # of the pool, the main die first
    points: int = 0
    pledged: int = 0  # fatigue, towards a lower threshold


class GroupRoll(Record):
    name: str
    effect: str  # the rule that calls for it, whose effect hears how it went
    traits: list[str] = []  # what may be rolled; none is anything
    shift: int = 0  # of the threshold
    given: tuple[Modifier, ...] = ()  # to every pool
    about: dict[str, Any] = {}  # plain data that its rule will want back
    own_panel: bool = True  # else its rule draws it as part of another
    rollers: dict[str, Roller] = {}  # by character
    id: str = ""

    @property
    def picked(self) -> bool:
        return all(each.trait for each in self.rollers.values())

    @property
    def begun(self) -> bool:
        return any(each.outcome for each in self.rollers.values())

    @property
    def rolled(self) -> bool:
        return all(each.outcome for each in self.rollers.values())

    @property
    def points(self) -> int:
        return sum(each.points for each in self.rollers.values())

    @property
    def threshold(self) -> int:
        return 2 * len(self.rollers) - 1 + self.shift


class Scenes(Record):
    """The scenes that everyone is playing together."""

    groups: dict[str, GroupRoll] = {}
