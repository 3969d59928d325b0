"""Whom a foe can strike from where."""

from oddtable.engine.effects import total
from oddtable.games.haunted_matter.battlefield.heights import flying
from oddtable.games.haunted_matter.contexts import Attempt
from oddtable.games.haunted_matter.moments import REACH, gather
from oddtable.games.haunted_matter.roads import Roads
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Creature, Foe, World
from oddtable.games.haunted_matter.zones import distance, range_between


def at_hand(world: World, foe: Foe, target: Creature, zone: str) -> bool:
    """In melee reach from that zone. A flier dives or climbs to its prey as it moves."""
    return not distance(world, foe, target, zone) or _swoops(world, foe, target, zone)


def _swoops(world: World, foe: Foe, target: Creature, zone: str) -> bool:
    return flying(world, foe) and not range_between(world, zone, target.zone)


def can_strike(world: World, foe: Foe, target: Creature, zone: str) -> bool:
    """From that zone, with all that height and walls do to its range."""
    if not (gap := distance(world, foe, target, zone)) or _swoops(world, foe, target, zone):
        return True
    attempt = Attempt(world, foe, "aim" if foe.range else "melee", "attack", target)
    stood, foe.zone = foe.zone, zone
    farther = total(gather(REACH, foe, attempt), Stat.RANGE)
    foe.zone = stood
    return gap <= foe.range + farther


def closing_in(roads: Roads, foe: Foe, target: Creature, among: list[str]) -> str:
    """Which of these zones takes it farthest on its way to the target."""
    zone = foe.zone
    for _ in among:
        step = roads.approach(zone, target.zone)
        if step == zone or step not in among:
            break
        zone = step
    return zone
