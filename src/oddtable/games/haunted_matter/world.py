"""Everything that a Haunted Matter table remembers, put together from `records`."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, ClassVar

from msgspec import field

from oddtable.engine.board import Board, ClockRules
from oddtable.engine.parameters import Label
from oddtable.engine.play import Play
from oddtable.games.haunted_matter.records.arcana import Mark
from oddtable.games.haunted_matter.records.base import Lasting, Period
from oddtable.games.haunted_matter.records.bodies import Body
from oddtable.games.haunted_matter.records.characters import (
    Character,
    LastRoll,
    Life,
    Provocation,
    Turn,
)
from oddtable.games.haunted_matter.records.clocks import Clockwork
from oddtable.games.haunted_matter.records.creatures import Condition, Creature, Scene
from oddtable.games.haunted_matter.records.foes import Clock, Fight, Foe, FoePower
from oddtable.games.haunted_matter.records.growth import Session
from oddtable.games.haunted_matter.records.house_rules import HouseRules
from oddtable.games.haunted_matter.records.items import Dropped, Item
from oddtable.games.haunted_matter.records.magic import Witnesses
from oddtable.games.haunted_matter.records.moves import Plots
from oddtable.games.haunted_matter.records.prep import Preparation
from oddtable.games.haunted_matter.records.scenes import Scenes
from oddtable.games.haunted_matter.records.society import Society
from oddtable.games.haunted_matter.records.travel import Travel
from oddtable.games.haunted_matter.records.zones import Zone

if TYPE_CHECKING:
    from oddtable.games.haunted_matter.repertoire import Repertoire

__all__ = [
    "Body",
    "Character",
    "Clock",
    "Condition",
    "Creature",
    "Dropped",
    "Fight",
    "Foe",
    "FoePower",
    "HouseRules",
    "Item",
    "LastRoll",
    "Lasting",
    "Life",
    "Mortal",
    "Period",
    "Playing",
    "Provocation",
    "Scene",
    "Turn",
    "World",
    "Zone",
]

Mortal = Character | Foe | Body


class World(Board[Item], dict=True):
    clock_rules: ClassVar[ClockRules] = ClockRules(
        "clock.basic", "clock.visibility", "clock.dice-advance", "clock.start"
    )

    house_rules: HouseRules = field(default_factory=HouseRules)
    characters: dict[str, Character] = {}
    foes: dict[str, Foe] = {}
    bodies: dict[str, Body] = {}
    zones: dict[str, Zone] = {}
    dropped: dict[str, Dropped] = {}
    fight: Fight | None = None
    overwhelmed: bool = False  # until the scene ends
    gm_dice: Annotated[int, Label("Your narrative dice")] = 0
    day: Annotated[int, Label("Day", 1, 99_999)] = 1
    cold: Annotated[bool, Label("It is the cold season")] = False
    hour: int = 0  # of the story, since the day's morning
    used: dict[Period, dict[str, int]] = {}  # by rule, for limits on the whole party
    session: Session = field(default_factory=Session)
    witnesses: Witnesses = field(default_factory=Witnesses)
    scenes: Scenes = field(default_factory=Scenes)
    prep: Preparation = field(default_factory=Preparation)
    society: Society = field(default_factory=Society)
    plots: Plots = field(default_factory=Plots)
    mark: Mark | None = None
    travel: Travel = field(default_factory=Travel)
    clockwork: dict[str, Clockwork] = {}  # by clock

    @cached_property
    def narrowed(self) -> "Repertoire | None":
        """The effects that a forecast or a quick roll listens to. It is never stored or copied."""
        return None

    @property
    def party(self) -> list[Character]:
        """The characters on their feet, in turn order."""
        order: Mapping[str, Character | None] = self.characters
        if self.fight and self.fight.order != [*order]:
            order = dict.fromkeys(self.fight.order) | self.characters
        return [each for each in order.values() if each and each.state == "up"]

    @property
    def enemies(self) -> list[Foe]:
        """The foes in play. A hidden one counts for nothing, so that nothing gives it away."""
        return [foe for foe in self.foes.values() if foe.state == "up" and not foe.hidden]

    @property
    def creatures(self) -> list[Creature]:
        return [*self.characters.values(), *self.foes.values(), *self.bodies.values()]

    def creature(self, id: str) -> Creature | None:
        return self.characters.get(id) or self.foes.get(id) or self.bodies.get(id)

    @property
    def allies(self) -> list[Creature]:
        """The party, and whatever makes up its numbers."""
        bodies = [e for e in self.bodies.values() if e.counts_in_numbers] if self.bodies else ()
        return [*self.party, *bodies]

    def opponents_of(self, creature: Creature) -> list[Creature]:
        return self.allies if isinstance(creature, Foe) else [*self.enemies]

    def side_of(self, creature: Creature) -> list[Creature]:
        return [*self.enemies] if isinstance(creature, Foe) else self.allies


Playing = Play[World]
