"""How any creature gets from one zone to another."""

from collections.abc import Container
from typing import Literal

from oddtable.engine.effects import Moment
from oddtable.engine.explanation import Line
from oddtable.games.haunted_matter.battlefield.grid import Grid
from oddtable.games.haunted_matter.contexts import Crossing, Happening
from oddtable.games.haunted_matter.editions import varies
from oddtable.games.haunted_matter.harm import exert
from oddtable.games.haunted_matter.moments import (
    BARRING_WAY,
    CROSSED,
    announce,
    ask_around,
    effect,
    effects_on,
    first,
)
from oddtable.games.haunted_matter.records.zones import ZoneKind
from oddtable.games.haunted_matter.world import Creature, Playing, World
from oddtable.games.haunted_matter.zones import (
    aloft,
    effects_in,
    grid,
    kinds_felt,
    kinds_of,
    lead,
    neighbours,
    place,
    steps_between,
)

How = Literal["walk", "push", "teleport"]
# What passing through a zone costs, to choose between ways that are equally short.
GOING: dict[ZoneKind, int] = {"connecting": -1, "elevated": 1, "restricting": 1}

# These two reach the effects of the zone in question, and `zone.setup` for any zone at all.
LEAVING: Moment[Crossing, None] = Moment("a creature is about to leave a zone's ground")
ENTERING: Moment[Crossing, None] = Moment("a creature has set foot in a zone")
# It reaches the mover's effects and those of the zone being left. Each rule gives one a turn.
STRIDING: Moment[Crossing, Line] = Moment("why a step takes no move")
SLIPPING: Moment[Happening, Line] = Moment("why leaving while outnumbered costs nothing")
BARRING_STAY: Moment[Crossing, Line] = Moment("announced: why a creature may only pass through")


def _felt(world: World, creature: Creature) -> list[str]:
    underfoot = creature.zone in world.zones and not aloft(world, creature)
    return [*effects_in(world, creature), "zone.setup"] if underfoot else []


def set_off(crossing: Crossing, moment: Moment[Crossing, None]) -> None:
    effect.gather(moment, _felt(crossing.world, crossing.creature), crossing)


def cross(play: Playing, creature: Creature, zone: str, how: How) -> None:
    """One step or one leap, with all that leaving and entering set off. Nothing bars it here."""
    if zone == creature.zone:
        return
    crossing = Crossing(play, creature, creature.zone, zone, how)
    set_off(crossing, LEAVING)
    place(creature, zone)
    set_off(crossing, ENTERING)
    announce(CROSSED, crossing)


def why_barred(
    play: Playing, creature: Creature, left: str, entered: str, how: How = "walk"
) -> Line | None:
    crossing = Crossing(play, creature, left, entered, how)
    return ask_around(BARRING_WAY, crossing)


def why_not_stay(play: Playing, creature: Creature, zone: str) -> Line | None:
    crossing = Crossing(play, creature, creature.zone, zone)
    return ask_around(BARRING_STAY, crossing)


def _grid_for(world: World, creature: Creature) -> Grid:
    return grid(world, above=creature.footing.layer == "air")


def open_steps(play: Playing, creature: Creature, how: How = "walk", start: str = "") -> list[str]:
    """The zones one step away that nothing keeps it out of."""
    here = start or creature.zone
    near = _grid_for(play.state, creature).links.get(here, ())
    return [zone for zone in near if not why_barred(play, creature, here, zone, how)]


def routes(
    play: Playing, creature: Creature, start: str = "", *, heedless: bool = False
) -> dict[str, list[str]]:
    """The easiest open way to each zone, nearest first. A heedless one minds only the walls."""
    world = play.state
    links = _grid_for(world, creature).links
    queue = [start or creature.zone]
    found: dict[str, list[str]] = {queue[0]: []}
    for here in queue:
        for there in links.get(here, ()):
            way, known = [*found[here], there], found.get(there)
            better = known is None or _is_easier(world, creature, way, known)
            if better and (heedless or not why_barred(play, creature, here, there)):
                found[there] = way
                queue += [there] if known is None else []
    return found


def _is_easier(world: World, creature: Creature, way: list[str], other: list[str]) -> bool:
    if len(way) != len(other):
        return len(way) < len(other)
    return _effort(world, creature, way) < _effort(world, creature, other)


def _effort(world: World, creature: Creature, way: list[str]) -> int:
    """The tolls and known traps in the zones that it passes through."""
    effort = 0
    for zone in map(world.zones.__getitem__, way[:-1]):
        if not GOING.keys().isdisjoint(kinds_of(zone)):
            effort += sum(GOING.get(kind, 0) for kind in kinds_felt(world, creature, zone.id))
        effort += bool(zone.trap and zone.trap_found)
    return effort


def free_steps(
    play: Playing, creature: Creature, way: list[str], spent: Container[str] = ()
) -> dict[str, Line]:
    """Why some of these steps take no move, by the rule that gives each."""
    world = play.state
    free: dict[str, Line] = {}
    for left, entered in zip([creature.zone, *way], way, strict=False):
        rules = [*effects_on(world, creature, STRIDING), *effects_in(world, creature, left)]
        for line in effect.gather(STRIDING, rules, Crossing(play, creature, left, entered)):
            if line.rules[0] not in free and line.rules[0] not in spent:
                free[line.rules[0]] = line
                break
    return free


def stops(play: Playing, creature: Creature) -> dict[str, int]:
    """Where it could stand, nearest first, and the moves that would take."""
    return {
        zone: _moves_for(play, creature, way)
        for zone, way in routes(play, creature).items()
        if not (way and why_not_stay(play, creature, zone))
    }


def _moves_for(play: Playing, creature: Creature, way: list[str]) -> int:
    return len(way) - len(free_steps(play, creature, way))


def within_moves(play: Playing, creature: Creature, moves: int) -> list[str]:
    """Where it can be after so many moves, nearest first. Where it cannot stay takes an action."""
    return [
        zone
        for zone, way in routes(play, creature).items()
        if _moves_for(play, creature, way) <= moves
        and not any(why_not_stay(play, creature, each) for each in way)
    ]


def approach(play: Playing, creature: Creature, start: str, goal: str) -> str:
    """The next zone in which it can stop, on its way to the goal or as near to it as it can get."""
    ways = routes(play, creature, start)
    places = [zone for zone in ways if zone == start or not why_not_stay(play, creature, zone)]
    if not (start and goal and places):
        return start
    gaps = _grid_for(play.state, creature).steps_from(goal)
    nearest = min(places, key=lambda zone: gaps.get(zone, len(gaps)))
    return next((zone for zone in ways[nearest] if zone in places), start)


def step_towards(world: World, zone: str, goal: str) -> str:
    """By the lie of the land alone, whoever goes."""
    if not steps_between(world, zone, goal):
        return zone
    return min(neighbours(world, zone) or [zone], key=lambda near: steps_between(world, near, goal))


def way_to(play: Playing, creature: Creature, zone: str) -> tuple[list[str], Line | None]:
    """The zones to step through, and what forbids it if there is no open way."""
    if not creature.zone:
        return [zone], why_barred(play, creature, "", zone) or why_not_stay(play, creature, zone)
    if way := routes(play, creature).get(zone):
        return way, why_not_stay(play, creature, zone)
    if way := routes(play, creature, heedless=True).get(zone):
        steps = zip([creature.zone, *way], way, strict=False)
        return way, next(filter(None, (why_barred(play, creature, *each) for each in steps)), None)
    text = f"No border leads from here to {play.state.zones[zone].name}."
    return [zone], Line(text, ("combat.zones",))


def walk(play: Playing, creature: Creature, zone: str) -> None:
    """Move under one's own power, unless something bars the way."""
    if zone == creature.zone or zone not in play.state.zones:
        return
    way, bar = way_to(play, creature, zone)
    if bar:
        play.tell(bar.text, *bar.rules, to=creature.audience)
    else:
        follow(play, creature, way)


def follow(play: Playing, creature: Creature, way: list[str]) -> None:
    """Step by step, paying to leave a zone where the other side has the numbers."""
    world, zone = play.state, way[-1]
    text = f"{creature.name} moves to {world.zones[zone].name}."
    play.tell(text, "combat.zones", to=creature.audience)
    for step in way:
        pay_to_leave(play, creature)
        cross(play, creature, step, "walk")
    hold = creature.conditions.get("grappling")
    if hold and (held := world.creature(hold.source)):
        cross(play, held, zone, "push")
        play.tell(f"{held.name} is dragged along.", "condition.grappling")


def pay_to_leave(play: Playing, creature: Creature) -> None:
    if play.state.fight and creature.standing and lead(play.state, creature) < 0:
        if spared := first(SLIPPING, creature, Happening(play, creature)):
            play.why(spared.text, *spared.rules)
        else:
            break_away(play, creature)


@varies
def break_away(play: Playing, creature: Creature) -> None:
    exert(play, creature, 1, "for leaving while outnumbered", "combat.numbers")
