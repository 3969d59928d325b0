"""How any creature gets from one zone to another."""

from typing import Literal

from oddtable.games.haunted_matter.harm import exert
from oddtable.games.haunted_matter.moments import CROSSED, Crossing, announce
from oddtable.games.haunted_matter.world import Creature, Playing, World
from oddtable.games.haunted_matter.zones import lead, neighbours, place, steps_between


def cross(
    play: Playing, creature: Creature, zone: str, how: Literal["walk", "push", "teleport"]
) -> None:
    """One step or one leap, with all that leaving and entering set off."""
    crossing = Crossing(play, creature, creature.zone, zone, how)
    place(creature, zone)
    if crossing.left != zone:
        announce(CROSSED, crossing)


def step_towards(world: World, zone: str, goal: str) -> str:
    if not steps_between(world, zone, goal):
        return zone
    return min(neighbours(world, zone) or [zone], key=lambda near: steps_between(world, near, goal))


def walk(play: Playing, creature: Creature, zone: str) -> None:
    """Move under one's own power, paying to leave a zone where the other side has the numbers."""
    world = play.state
    if zone == creature.zone or zone not in world.zones:
        return
    play.tell(f"{creature.name} moves to {world.zones[zone].name}.", "combat.zones")
    for _ in range(min(steps_between(world, creature.zone, zone), len(world.zones))):
        if world.fight and lead(world, creature) < 0:
            exert(play, creature, 1, "for leaving while outnumbered", "combat.numbers")
        cross(play, creature, step_towards(world, creature.zone, zone), "walk")
    cross(play, creature, zone, "walk")
    hold = creature.conditions.get("grappling")
    if hold and (held := world.creature(hold.source)):
        cross(play, held, zone, "push")
        play.tell(f"{held.name} is dragged along.", "condition.grappling")
