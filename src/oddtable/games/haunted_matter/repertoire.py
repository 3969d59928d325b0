"""Which effects are listened to, and the order in which their handlers run."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from oddtable.engine.effects import Handler, Moment
from oddtable.games.haunted_matter.editions import EDITIONS
from oddtable.games.haunted_matter.needs import needs_met
from oddtable.games.haunted_matter.world import Creature, Item, World

Bearing = Callable[[World, Creature, Item | None], Iterable[str]]
MOST_LINEUPS = 5_000

ALWAYS: defaultdict[type[Creature], set[str]] = defaultdict(set)
BEARINGS: list[Bearing] = []
NEEDS: dict[str | Bearing, str] = {}  # of the effects and bearings that have one


class Repertoire:
    """One edition's effects, less those with a need that is not `met`. None: every need is."""

    def __init__(self, edition: str, met: frozenset[str] | None) -> None:
        self._edition = edition
        self._dormant = {each for each, need in NEEDS.items() if not (met is None or need in met)}
        self.bearings = [each for each in BEARINGS if each not in self._dormant]
        self._lineups: dict[tuple[Any, ...], tuple[Handler, ...]] = {}

    def always(self, kind: type[Creature]) -> list[str]:
        return sorted(ALWAYS[kind] - self._dormant)

    def lineup(
        self, moment: Moment[Any, Any], kind: type[Creature] | None, rules: list[str]
    ) -> tuple[Handler, ...]:
        """The handlers of these effects, then of those on all of this kind, or of all there are."""
        key = (moment, kind, *rules)
        try:
            return self._lineups[key]
        except KeyError:
            if len(self._lineups) > MOST_LINEUPS:
                self._lineups.clear()
        effects = EDITIONS.effects
        rest = self.always(kind) if kind else effects.heeding(moment)
        heard = [*rules, *(each for each in rest if each not in self._dormant)]
        found = self._lineups[key] = effects.lineup(moment, heard, self._edition)
        return found


@lru_cache(maxsize=64)
def repertoire(edition: str, met: frozenset[str] | None = None) -> Repertoire:
    return Repertoire(edition, met)


EDITIONS.effects.on_change(repertoire.cache_clear)


def narrow(world: World) -> None:
    """For a forecast's fight: from now on, this state hears only what can come up in it."""
    met = needs_met(world).intersection(NEEDS.values())
    world.narrowed = repertoire(world.house_rules.edition, met)


def reconsider(world: World) -> None:
    """Call it on adding a creature, an item, a zone or a clock, which may meet more needs."""
    if world.narrowed:
        narrow(world)
