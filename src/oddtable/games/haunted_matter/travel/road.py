"""Setting out, the days between two stops, and the limit on resting."""

from oddtable.engine.explanation import count, listed
from oddtable.games.haunted_matter.battlefield.layout import clear_map
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.fight import end_scene
from oddtable.games.haunted_matter.moments import effect
from oddtable.games.haunted_matter.moves.journey import RULE as LEAD
from oddtable.games.haunted_matter.moves.journey import days_on_the_road, rations_each
from oddtable.games.haunted_matter.moves.moments import SETTING_OUT, Setting
from oddtable.games.haunted_matter.powers.roaming import known_route
from oddtable.games.haunted_matter.records.travel import Journey
from oddtable.games.haunted_matter.rest import (
    HALTING,
    RECOVERING,
    WEEK,
    Camp,
    Recovery,
    pass_days,
    sleep_through,
)
from oddtable.games.haunted_matter.society.whereabouts import end_stay
from oddtable.games.haunted_matter.travel.food import HUNGER, eat_on_the_road
from oddtable.games.haunted_matter.travel.rolls import (
    STEPS,
    TRAVELER,
    put_to_the_group,
    road_roll,
    sure_footed,
)
from oddtable.games.haunted_matter.travel.route import (
    SPEED,
    hire_wagon,
    length,
    pay_fare,
    route_of,
    travellers,
)
from oddtable.games.haunted_matter.world import Playing, World

REST_LIMIT, ONE_GUIDE = "travel.rest-limit", "travel.single-guide"


def under_way(world: World) -> Journey | None:
    journey = world.travel.journey
    return journey if journey and journey.days else None


def on_the_road(world: World) -> Journey | None:
    """A stay in a settlement along the way is a break from it."""
    return None if world.society.stay else under_way(world)


def break_camp(play: Playing) -> None:
    end_scene(play)
    end_stay(play)
    leave_the_map(play)


def leave_the_map(play: Playing) -> None:
    """It shows ground that is now behind them, unless the GM drew it for what lies ahead."""
    if play.state.zones and not play.hindsight("map", None, "Keep the map"):
        clear_map(play)


def set_out(play: Playing, journey: Journey) -> None:
    world, plan, route = play.state, journey.plan, route_of(play.state, journey.plan)
    guides = [world.characters[id].name for id in world.plots.lead.guides]
    if guides[1:]:
        play.forbid(f"A journey has one guide, and {listed(guides)} both lead.", ONE_GUIDE)
    way = f"{count(plan.hexes, 'hex', 'hexes')} {route.carriage}, {count(route.days, 'day')}"
    play.tell(f"The party sets out for {plan.destination}: {way}.", SPEED)
    break_camp(play)
    if plan.means == "hired-wagon":
        hire_wagon(play)
    pay_fare(play, route.fare)
    if guides:
        play.tell(f"The guide is {listed(guides)}.", ONE_GUIDE)
    journey.days, journey.carriage = route.days, route.carriage
    days = days_on_the_road(play, route.days)
    if plan.means != "ship":
        rations_each(play, days)
    for each in travellers(world):
        for_the_route = known.amount if (known := known_route(each)) else 0
        journey.brought[each.id] = max(each.fatigue - each.lasting_fatigue - for_the_route, 0)


def cover(play: Playing, journey: Journey, days: int) -> set[str]:
    """So many days go by, with a rest at each week's end. Returns those who went hungry."""
    world, hungry = play.state, set[str]()
    # A potion would not outlast the days, so it counts for the journey on which it was drunk.
    journey.sure_footed = sorted({*journey.sure_footed, *sure_footed(world)})
    for each in travellers(world):
        each.days_awake = 0  # the nights on the road are slept, though they remove no fatigue
    while days:
        stretch = min(days, WEEK - journey.travelled % WEEK)
        days, journey.travelled = days - stretch, journey.travelled + stretch
        play.tell(f"Day {journey.travelled} of {length(world, journey)} on the road.")
        hungry.update(eat_on_the_road(play, journey, stretch))
        pass_days(play, stretch)
        if not journey.travelled % WEEK:
            play.tell("A full week of travel allows one long rest.", REST_LIMIT)
            sleep_through(play, travellers(world))
    return hungry


def call_for_survival(play: Playing, journey: Journey, hungry: set[str]) -> None:
    world = play.state
    for each in world.party:
        if each.id in hungry:
            tire(play, each, 1, "hunting for food", HUNGER)
        if each.id in journey.sure_footed:
            play.tell(f"{each.name} cannot put a foot wrong, and sees the group through.", STEPS)
        elif known_route(each):
            play.tell(f"{each.name} knows the way: a full success, with no roll.", TRAVELER)
    if (roll := road_roll(world, journey, hungry)).rollers:
        put_to_the_group(play, roll)
    else:
        play.tell("Nobody is fit to roll survival.")


@effect(REST_LIMIT).on(HALTING)
def _only_once_a_week(camp: Camp) -> None:
    if (journey := on_the_road(camp.world)) and length(camp.world, journey) > 1:
        reason = "A journey has one long rest for each full week, which is taken by itself."
        camp.play.forbid(reason, REST_LIMIT)


@effect(REST_LIMIT).on(RECOVERING)
def _not_what_the_road_has_cost(recovery: Recovery) -> None:
    character = recovery.character
    if not (journey := under_way(recovery.world)):
        return
    brought = journey.brought.get(character.id, 0)
    if on_the_road(recovery.world):
        if brought < min(recovery.amount, character.fatigue - character.lasting_fatigue):
            text = f"{character.name} cannot rest off what this journey has cost"
            recovery.play.why(text, REST_LIMIT)
        recovery.amount = min(recovery.amount, brought)
    journey.brought[character.id] = max(brought - recovery.amount, 0)


@effect(LEAD).on(SETTING_OUT)
def _before_the_journey(setting: Setting) -> None:
    if under_way(setting.world) and not setting.world.plots.lead.guides:
        setting.play.forbid("A guide takes the lead before the journey starts.", ONE_GUIDE)
