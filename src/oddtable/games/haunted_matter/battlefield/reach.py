"""Whom a foe can strike from where."""

from oddtable.engine.effects import total
from oddtable.games.haunted_matter.battlefield.heights import flying
from oddtable.games.haunted_matter.crossing import approach, within_moves
from oddtable.games.haunted_matter.moments import REACH, Attempt, Stat, gather
from oddtable.games.haunted_matter.world import Creature, Foe, Playing, World
from oddtable.games.haunted_matter.zones import distance, range_between


def at_hand(world: World, foe: Foe, target: Creature, zone: str) -> bool:
    """In melee reach from that zone. A flier dives or climbs to its prey as it moves."""
    if flying(world, foe):
        return not range_between(world, zone, target.zone)
    return not distance(world, foe, target, zone)


def can_strike(world: World, foe: Foe, target: Creature, zone: str) -> bool:
    """From that zone, with all that height and walls do to its range."""
    if at_hand(world, foe, target, zone):
        return True
    attempt = Attempt(world, foe, "aim" if foe.range else "melee", "attack", target)
    stood, foe.zone = foe.zone, zone
    farther = total(gather(REACH, foe, attempt), Stat.RANGE)
    foe.zone = stood
    return distance(world, foe, target, zone) <= foe.range + farther


def closing_in(play: Playing, foe: Foe, target: Creature, moves: int) -> str:
    """The nearest zone from which it can strike, or else as far as it gets towards its target."""
    among, zone = within_moves(play, foe, moves), foe.zone
    for each in among:
        if can_strike(play.state, foe, target, each):
            return each
    for _ in range(moves):
        step = approach(play, foe, zone, target.zone)
        zone = step if step in among else zone
    return zone
