"""Which ways across the map are open to a creature, and how many moves they take."""

from collections.abc import Container
from functools import cached_property
from typing import Literal

from oddtable.engine.effects import Moment
from oddtable.engine.explanation import Line
from oddtable.games.haunted_matter.battlefield.grid import Grid
from oddtable.games.haunted_matter.contexts import Crossing
from oddtable.games.haunted_matter.moments import (
    BARRING_WAY,
    ask_around,
    effect,
    effects_on,
)
from oddtable.games.haunted_matter.records.zones import ZoneKind
from oddtable.games.haunted_matter.world import Creature, Playing, World
from oddtable.games.haunted_matter.zones import (
    effects_in,
    grid,
    kinds_felt,
    kinds_of,
)

How = Literal["walk", "push", "teleport"]
# What passing through a zone costs, to choose between ways that are equally short.
GOING: dict[ZoneKind, int] = {"connecting": -1, "elevated": 1, "restricting": 1}

# It reaches the mover's effects and those of the zone being left. Each rule gives one a turn.
STRIDING: Moment[Crossing, Line] = Moment("why a step takes no move")
BARRING_STAY: Moment[Crossing, Line] = Moment("announced: why a creature may only pass through")


def why_barred(
    play: Playing, creature: Creature, left: str, entered: str, how: How = "walk"
) -> Line | None:
    crossing = Crossing(play, creature, left, entered, how)
    return ask_around(BARRING_WAY, crossing)


def why_not_stay(play: Playing, creature: Creature, zone: str) -> Line | None:
    crossing = Crossing(play, creature, creature.zone, zone)
    return ask_around(BARRING_STAY, crossing)


def grid_for(world: World, creature: Creature) -> Grid:
    return grid(world, above=creature.footing.layer == "air")


class Roads:
    """One creature's ways across the map. It remembers them, so make another after a change."""

    def __init__(self, play: Playing, creature: Creature) -> None:
        self._play, self._world, self._creature = play, play.state, creature
        self._routes: dict[tuple[str, bool], dict[str, list[str]]] = {}
        self._open: dict[tuple[str, str], bool] = {}
        self._strides: dict[tuple[str, str], list[Line]] = {}
        self._roomy: dict[str, bool] = {}

    def routes(self, start: str = "", *, heedless: bool = False) -> dict[str, list[str]]:
        """The easiest open way to each zone, nearest first. A heedless one minds only the walls."""
        key = (start or self._creature.zone, heedless)
        if key not in self._routes:
            self._routes[key] = self._search(*key)
        return self._routes[key]

    def free_steps(self, way: list[str], spent: Container[str] = ()) -> dict[str, Line]:
        """Why some of these steps take no move, by the rule that gives each."""
        free: dict[str, Line] = {}
        left = self._creature.zone
        for entered in way:
            for line in self._stride(left, entered):
                if line.rules[0] not in free and line.rules[0] not in spent:
                    free[line.rules[0]] = line
                    break
            left = entered
        return free

    @cached_property
    def stops(self) -> dict[str, int]:
        """Where it could stand, and the moves that would take, the fewest first."""
        ways = self.routes().items()
        moves = {zone: self._moves(way) for zone, way in ways if not way or self._may_stay(zone)}
        return {zone: moves[zone] for zone in sorted(moves, key=moves.__getitem__)}

    def within(self, moves: int) -> list[str]:
        """Where so many moves can take it, nearest first. Where it cannot stay takes an action."""
        return [
            zone
            for zone, way in self.routes().items()
            if (len(way) <= moves or self._moves(way) <= moves) and all(map(self._may_stay, way))
        ]

    def approach(self, start: str, goal: str) -> str:
        """The next zone in which it can stop, on its way to the goal or as near as it can get."""
        ways = self.routes(start)
        places = [zone for zone in ways if zone == start or self._may_stay(zone)]
        if not (start and goal and places):
            return start
        gaps = self._grid.steps_from(goal)
        nearest = min(places, key=lambda zone: gaps.get(zone, len(gaps)))
        return next((zone for zone in ways[nearest] if zone in places), start)

    @cached_property
    def _grid(self) -> Grid:
        return grid_for(self._world, self._creature)

    @cached_property
    def _own_effects(self) -> list[str]:
        return effects_on(self._world, self._creature, STRIDING)

    def _search(self, start: str, heedless: bool) -> dict[str, list[str]]:
        links, queue = self._grid.links, [start]
        found: dict[str, list[str]] = {start: []}
        for here in queue:
            for there in links.get(here, ()):
                known = found.get(there)
                if known is not None and len(known) <= len(found[here]):
                    continue
                way = [*found[here], there]
                better = known is None or self._effort(way) < self._effort(known)
                if better and (heedless or self._is_open(here, there)):
                    found[there] = way
                    queue += [there] if known is None else []
        return found

    def _effort(self, way: list[str]) -> int:
        """The tolls and known traps in the zones that it passes through."""
        effort = 0
        for zone in map(self._world.zones.__getitem__, way[:-1]):
            if not GOING.keys().isdisjoint(kinds_of(zone)):
                felt = kinds_felt(self._world, self._creature, zone.id)
                effort += sum(GOING.get(kind, 0) for kind in felt)
            effort += bool(zone.trap and zone.trap_found)
        return effort

    def _is_open(self, left: str, entered: str) -> bool:
        if (left, entered) not in self._open:
            self._open[left, entered] = not why_barred(self._play, self._creature, left, entered)
        return self._open[left, entered]

    def _may_stay(self, zone: str) -> bool:
        if zone not in self._roomy:
            self._roomy[zone] = not why_not_stay(self._play, self._creature, zone)
        return self._roomy[zone]

    def _moves(self, way: list[str]) -> int:
        return len(way) - len(self.free_steps(way))

    def _stride(self, left: str, entered: str) -> list[Line]:
        if (left, entered) not in self._strides:
            rules = [*self._own_effects, *effects_in(self._world, self._creature, left)]
            step = Crossing(self._play, self._creature, left, entered)
            self._strides[left, entered] = effect.gather(STRIDING, rules, step)
        return self._strides[left, entered]
