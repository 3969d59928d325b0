"""Whom a foe can get at, and whom it would go for."""

from collections.abc import Sequence
from functools import cached_property

from oddtable.engine.effects import having
from oddtable.engine.explanation import Line, why
from oddtable.games.haunted_matter.battlefield.reach import at_hand, can_strike
from oddtable.games.haunted_matter.contexts import Aiming, Intent
from oddtable.games.haunted_matter.moments import TARGETING, gather, heeded
from oddtable.games.haunted_matter.roads import Roads
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.words import UNSEEN
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Playing
from oddtable.games.haunted_matter.zones import UNREACHABLE, distance


class Hunt:
    """The field as one foe sees it at the start of its turn."""

    def __init__(self, play: Playing, foe: Foe, intents: Sequence[Intent]) -> None:
        self._play, self._world, self._foe = play, play.state, foe
        self._edges = {edge: each for each in intents for edge in each.reaches} if intents else {}
        self.notes: list[Line] = []

    def edge(self, target: Creature, zone: str) -> Intent | None:
        """What puts someone in melee reach of a zone in which they do not stand."""
        return self._edges.get((zone, target.id))

    def touches(self, target: Creature, zone: str) -> bool:
        return at_hand(self._world, self._foe, target, zone) or (zone, target.id) in self._edges

    def strikes(self, target: Creature, zone: str) -> bool:
        return (zone, target.id) in self._edges or can_strike(self._world, self._foe, target, zone)

    @cached_property
    def roads(self) -> Roads:
        return Roads(self._play, self._foe)

    def moves_to(self, target: Creature) -> int:
        """Before it could strike. Those whom it cannot get at come last, the nearest first."""
        if self.strikes(target, self._foe.zone):
            return 0
        for zone, moves in self.roads.stops.items():
            if zone != self._foe.zone and self.strikes(target, zone):
                return moves
        return UNREACHABLE + distance(self._world, self._foe, target)

    def fair_game(self, among: list[Creature]) -> list[Creature]:
        """Those whom nothing hides from it, and whom its kind of attack can find."""
        if heeded(TARGETING, self._world):
            among = self._noticed(among)
        if self._foe.range and self._foe.deals != "physical":
            return [each for each in among if not any(name in each.conditions for name in UNSEEN)]
        return among

    def _noticed(self, among: list[Creature]) -> list[Creature]:
        """Those who have drawn it to themselves, or else those whom it does not overlook."""
        world, foe = self._world, self._foe
        drawn, exposed = [], []
        for each in among:
            marks = []
            if isinstance(each, Character):
                marks = gather(TARGETING, each, Aiming(world, foe, foe.zone, each, each))
            self.notes += [why(mark.label, mark.rule) for mark in marks]
            if having(marks, Stat.THE_TARGET):
                drawn.append(each)
            if not having(marks, Stat.NOT_A_TARGET):
                exposed.append(each)
        return drawn or exposed

    def nearest(self, among: list[Creature]) -> list[Creature]:
        """Those whom it takes the fewest moves to strike."""
        world, foe = self._world, self._foe
        if not any(distance(world, foe, each, foe.zone) for each in among):
            return among
        moves = [self.moves_to(each) for each in among]
        fewest = min(moves)
        return [each for each, needed in zip(among, moves, strict=True) if needed == fewest]
