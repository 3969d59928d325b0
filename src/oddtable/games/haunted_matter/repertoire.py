"""Which effects are listened to, and the order in which their handlers run."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from oddtable.engine.effects import Handler, Moment
from oddtable.games.haunted_matter.editions import EDITIONS
from oddtable.games.haunted_matter.needs import Need, needs_met
from oddtable.games.haunted_matter.world import Creature, Item, World

Source = Callable[[World, Creature, Item | None], Iterable[str]]
Lineup = tuple[Handler, ...]


class Bearing(NamedTuple):
    """A way in which effects come to be on a creature."""

    source: Source
    needs: str
    gives: tuple[str, ...]  # how their ids begin; with none, they are rules that fighters bring
    last: bool


ALWAYS: defaultdict[type[Creature], set[str]] = defaultdict(set)
BEARINGS: list[Bearing] = []
NEEDS: dict[str, str] = {}  # of the effects that have one
_INNATE = ("race.", "status.", "condition.", "weapon.")  # on a creature with no bearing's help


class Hearers:
    """Those who could have a say at one moment."""

    def __init__(self, moment: Moment[Any, Any], edition: str, met: frozenset[str] | None) -> None:
        self._moment, self._edition, self._met = moment, edition, met
        self._heeding = EDITIONS.effects.heeding(moment)  # sorted
        if met is not None:
            self._heeding = [id for id in self._heeding if id not in NEEDS or NEEDS[id] in met]
        self.sources = [each.source for each in BEARINGS if self._could_give(each)]
        self.everyone = EDITIONS.effects.lineup(moment, self._heeding, edition)
        # Most moments can be passed over, for a creature with no lasting effect.
        self.lasting_only = not (self.sources or any(map(self._is_innate, self._heeding)))
        # For creatures with nothing on them, by race or class, and kind of weapon.
        self.usual: dict[object, Lineup] = {}

    def _meets(self, need: str) -> bool:
        return self._met is None or need in self._met

    def _is_innate(self, id: str) -> bool:
        if id.startswith("enemy.traits/") and self._meets(Need.TRAITS):
            return True
        return id.startswith(_INNATE) or any(id in each for each in ALWAYS.values())

    def _could_give(self, bearing: Bearing) -> bool:
        if not self._meets(bearing.needs):
            return False
        if bearing.gives:
            return any(map(self._has_one_like, bearing.gives))
        return any(self._meets(id.partition("/")[0]) for id in self._heeding)

    def _has_one_like(self, start: str) -> bool:
        at = bisect_left(self._heeding, start)
        return at < len(self._heeding) and self._heeding[at].startswith(start)

    def _lineup(self, kind: type[Creature], *rules: str) -> Lineup:
        always = sorted(ALWAYS[kind].intersection(self._heeding))
        return EDITIONS.effects.lineup(self._moment, [*rules, *always], self._edition)


# The handlers of these effects, and then of those that are on all of this kind.
lineup = lru_cache(maxsize=8192)(Hearers._lineup)


class Repertoire(dict[Moment[Any, Any], Hearers]):
    """One edition's effects, less those with a need that is not `met`. None: every need is."""

    def __init__(self, edition: str, met: frozenset[str] | None) -> None:
        self.edition, self.met = edition, met

    def __missing__(self, moment: Moment[Any, Any]) -> Hearers:
        self[moment] = Hearers(moment, self.edition, self.met)
        return self[moment]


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
