"""How a journey is made, how long it takes, and what it costs."""

from math import ceil
from typing import NamedTuple

from oddtable.engine.explanation import count
from oddtable.games.haunted_matter.editions import varies
from oddtable.games.haunted_matter.moves.journey import shortened
from oddtable.games.haunted_matter.records.travel import Journey, JourneyPlan
from oddtable.games.haunted_matter.society.purse import pay_treasures, treasures_of
from oddtable.games.haunted_matter.society.whereabouts import can_ride, owned
from oddtable.games.haunted_matter.things.devices_carriers import LONGEST_JOURNEY, days_a_hex
from oddtable.games.haunted_matter.world import Character, Playing, World

SPEED = "travel.speed-and-fares"
ON_FOOT, RIDING, BY_SHIP = 2, 1.5, 1  # days for a hex
GROUP_PASSAGE = 3


class Route(NamedTuple):
    carriage: str
    days: int  # before any short cut
    fare: int = 0


def travellers(world: World) -> list[Character]:
    """Those who cannot stand are carried along."""
    return [each for each in world.characters.values() if each.state not in ("dead", "dying")]


def route_of(world: World, plan: JourneyPlan) -> Route:
    match plan.means:
        case "ship":
            fare = min(len(travellers(world)), GROUP_PASSAGE)
            return Route("by ship", plan.hexes * BY_SHIP, fare)
        case "hired-wagon":
            return Route("by hired wagon", ceil(plan.hexes * RIDING), 1)
        case "on-foot":
            return Route("on foot", plan.hexes * ON_FOOT)
    return _by_their_own_means(world, plan.hexes)


def _by_their_own_means(world: World, hexes: int) -> Route:
    """A device carries them for a week at most, and they go on from there as they can."""
    carriage, pace = ("riding", RIDING) if can_ride(world) else ("on foot", ON_FOOT)
    driven = [days_a_hex(world, each) for each in travellers(world)]
    quick = max((each or RIDING for each in driven), default=pace)
    if quick >= pace or driven.count(None) > owned(world, "mount"):
        return Route(carriage, ceil(hexes * pace))
    by_machine = min(hexes, LONGEST_JOURNEY / quick)
    days = ceil(round(by_machine * quick + (hexes - by_machine) * pace, 6))
    return Route("by machine" + (f", then {carriage}" if by_machine < hexes else ""), days)


def length(world: World, journey: Journey) -> int:
    """In days, after the guide's short cuts."""
    days = journey.days or route_of(world, journey.plan).days
    return max(shortened(world, days), journey.travelled)


def next_leg(world: World, journey: Journey) -> int:
    """The days to the next stop, the longer legs first. With none, they are there."""
    left = length(world, journey) - journey.travelled
    return ceil(left / max(journey.plan.stops - journey.stops_made, 1))


@varies
def hire_wagon(play: Playing) -> None:
    play.why("A wagon or mounts can be hired, at 1 treasure for them all", SPEED)


def pay_fare(play: Playing, fare: int) -> None:
    """Whoever can find the most pays first."""
    world, owed = play.state, fare
    for payer in sorted(travellers(world), key=lambda each: -treasures_of(world, each)):
        share = min(owed, treasures_of(world, payer))
        pay_treasures(play, payer, share, SPEED)
        owed -= share
    if owed:
        price = count(fare, "treasure")
        play.forbid(f"The fare is {price}, and the party can find {fare - owed}.", SPEED)
