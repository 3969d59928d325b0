"""Which effects are listened to, and the order in which their handlers run."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from oddtable.engine.effects import Handler, Moment, in_order
from oddtable.games.haunted_matter.editions import EDITIONS
from oddtable.games.haunted_matter.needs import needs_met
from oddtable.games.haunted_matter.world import Creature, Item, World

Source = Callable[[World, Creature, Item | None], Iterable[str]]
Lineup = tuple[Handler, ...]


class Bearing(NamedTuple):
    """A way in which effects come to be on a creature."""

    source: Source
    needs: str
    gives: tuple[str, ...]  # how their ids begin; with none, they are rules that fighters bring
    ends: tuple[str, ...]  # how the ids of such rules end
    last: bool


ALWAYS: defaultdict[type[Creature], set[str]] = defaultdict(set)
BEARINGS: list[Bearing] = []
NEEDS: dict[str, str] = {}  # of the effects that have one


class Hearers:
    """Those who could have a say at one moment. One roll's odds make several, so it is lazy."""

    def __init__(self, handlers: dict[str, list[Handler]], scope: "Repertoire") -> None:
        self._handlers, self._scope = handlers, scope
        self.sources: list[Source] = []
        self.empty_handed: list[Source] = []  # those for a creature with no items or powers
        for bearing in filter(self._could_give, scope.bearings):
            self.sources.append(bearing.source)
            if bearing.gives:
                self.empty_handed.append(bearing.source)
        # For creatures with nothing on them, by race or class, and kind of weapon.
        self.usual: dict[object, Lineup] = {}

    @cached_property
    def everyone(self) -> Lineup:
        return in_order(self._handlers, self._heeding)

    @cached_property
    def _heeding(self) -> list[str]:
        return sorted(filter(self._scope.hears, self._handlers))

    def _could_give(self, bearing: Bearing) -> bool:
        if bearing.gives:
            return any(map(self._has_one_like, bearing.gives))
        brought = (id.partition("/")[0] for id in self._heeding if id.endswith(bearing.ends))
        return any(map(self._scope.meets, brought))

    def _has_one_like(self, start: str) -> bool:
        at = bisect_left(self._heeding, start)
        return at < len(self._heeding) and self._heeding[at].startswith(start)

    def lineup(self, kind: type[Creature], *rules: str) -> Lineup:
        """The handlers of these effects, and then of those that are on all of this kind."""
        if always := self._handlers.keys() & self._scope.always.get(kind, ()):
            rules += tuple(sorted(always))
        return in_order(self._handlers, rules) if rules else ()


lineup = lru_cache(maxsize=8192)(Hearers.lineup)


class Repertoire(dict[Moment[Any, Any], Hearers]):
    """One edition's effects, less those with a need that is not `met`. None: every need is."""

    def __init__(self, edition: str, met: frozenset[str] | None) -> None:
        self.edition, self.met = edition, met
        self.bearings = [each for each in BEARINGS if self.meets(each.needs)]
        self.always = {kind: set(filter(self.hears, ids)) for kind, ids in ALWAYS.items()}

    def __missing__(self, moment: Moment[Any, Any]) -> Hearers:
        self[moment] = hearers = Hearers(EDITIONS.effects.in_force(moment, self.edition), self)
        return hearers

    def meets(self, need: str) -> bool:
        return self.met is None or need in self.met

    def hears(self, effect: str) -> bool:
        return self.met is None or effect not in NEEDS or NEEDS[effect] in self.met


@lru_cache(maxsize=64)
def repertoire(edition: str, met: frozenset[str] | None = None) -> Repertoire:
    return Repertoire(edition, met)


EDITIONS.effects.on_change(repertoire.cache_clear)


def narrow(world: World) -> None:
    """For a forecast or a quick roll: from now on, this state hears only what can come up in it."""
    world.narrowed = repertoire(world.house_rules.edition, needs_met(world))


def reconsider(world: World) -> None:
    """Call it on adding a creature, an item, a zone or a clock, which may meet more needs."""
    if world.narrowed is not None:
        meet(world, *needs_met(world))


def meet(world: World, *needs: str) -> None:
    """A rule has brought about what some effects need."""
    if (heard := world.narrowed) is not None and heard.met is not None:
        world.narrowed = repertoire(heard.edition, heard.met.union(needs))
