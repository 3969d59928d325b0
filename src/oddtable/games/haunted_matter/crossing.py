"""How any creature gets from one zone to another."""

from oddtable.engine.effects import Moment
from oddtable.engine.explanation import Line
from oddtable.games.haunted_matter.contexts import Crossing, Happening
from oddtable.games.haunted_matter.editions import varies
from oddtable.games.haunted_matter.harm import exert
from oddtable.games.haunted_matter.moments import (
    CROSSED,
    announce,
    effect,
    first,
)
from oddtable.games.haunted_matter.roads import How, Roads, grid_for, why_barred, why_not_stay
from oddtable.games.haunted_matter.world import Creature, Playing, World
from oddtable.games.haunted_matter.zones import (
    aloft,
    effects_in,
    lead,
    neighbours,
    place,
    steps_between,
)

# These two reach the effects of the zone in question, and `zone.setup` for any zone at all.
LEAVING: Moment[Crossing, None] = Moment("a creature is about to leave a zone's ground")
ENTERING: Moment[Crossing, None] = Moment("a creature has set foot in a zone")
SLIPPING: Moment[Happening, Line] = Moment("why leaving while outnumbered costs nothing")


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


def open_steps(play: Playing, creature: Creature, how: How = "walk", start: str = "") -> list[str]:
    """The zones one step away that nothing keeps it out of."""
    here = start or creature.zone
    near = grid_for(play.state, creature).links.get(here, ())
    return [zone for zone in near if not why_barred(play, creature, here, zone, how)]


def step_towards(world: World, zone: str, goal: str) -> str:
    """By the lie of the land alone, whoever goes."""
    if not steps_between(world, zone, goal):
        return zone
    return min(neighbours(world, zone) or [zone], key=lambda near: steps_between(world, near, goal))


def way_to(play: Playing, creature: Creature, zone: str) -> tuple[list[str], Line | None]:
    """The zones to step through, and what forbids it if there is no open way."""
    if not creature.zone:
        return [zone], why_barred(play, creature, "", zone) or why_not_stay(play, creature, zone)
    roads = Roads(play, creature)
    if way := roads.routes().get(zone):
        return way, why_not_stay(play, creature, zone)
    if way := roads.routes(heedless=True).get(zone):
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
