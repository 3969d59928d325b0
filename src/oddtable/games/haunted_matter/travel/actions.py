"""The steps of a journey, from the plan to the arrival."""

from typing import Annotated

from oddtable.engine.actions import When
from oddtable.engine.fields import Values
from oddtable.engine.parameters import Edit, Label, apply_edits
from oddtable.errors import BadInput, NotNow
from oddtable.games.haunted_matter.contexts import Looking, Passing
from oddtable.games.haunted_matter.lasting import end_all
from oddtable.games.haunted_matter.moments import DAWNED, TIDYING, effect, needing
from oddtable.games.haunted_matter.moves.journey import end_lead
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import AT_PEACE, Own, action
from oddtable.games.haunted_matter.powers.roaming import BARGAIN, ROUTE
from oddtable.games.haunted_matter.records.travel import (
    Conditions,
    Destination,
    Hardship,
    Hexes,
    Journey,
    JourneyPlan,
    Means,
    Stops,
    Telling,
    Waived,
)
from oddtable.games.haunted_matter.scenes.group import called_by
from oddtable.games.haunted_matter.things.devices_carriers import run_down
from oddtable.games.haunted_matter.travel.road import (
    break_camp,
    call_for_survival,
    cover,
    leave_the_map,
    set_out,
)
from oddtable.games.haunted_matter.travel.rolls import GROUP_TEST
from oddtable.games.haunted_matter.travel.route import hire_wagon, length, next_leg
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Playing

FRAMEWORK, MECHANIC = "travel.framework", "travel.choose-mechanic"
TENSION = "travel.as-tension-scene"
ON_A_JOURNEY = When(
    lambda world: bool(world.travel.journey and not world.fight),
    "That takes a journey, with no fight on.",
)
ALOUD = "Or say it aloud"


def _journey(play: Playing) -> Journey:
    assert play.state.travel.journey
    return play.state.travel.journey


def _at_a_stop(play: Playing) -> Journey:
    if not (journey := _journey(play)).travelled:
        raise NotNow("The party has yet to set out.")
    _require_no_roll(play)
    return journey


def _require_no_roll(play: Playing) -> None:
    if called_by(play.state, GROUP_TEST):
        raise NotNow("Finish the group's survival roll first.")


@action("journey.start", "Plan a journey", who="gm", when=AT_PEACE, rule=MECHANIC)
def start(
    play: Playing,
    destination: Destination,
    hexes: Hexes = 3,
    means: Means = "their-own",
    conditions: Conditions = "",
    hardship: Hardship = 0,
    played_as: Telling = "travel",
    stops: Stops = 1,
    hunger_waived: Waived = False,
) -> None:
    """Everyone sees its days, food, fare and odds before the party sets out."""
    travel = play.state.travel
    if travel.journey:
        raise NotNow(f"End the journey to {travel.journey.plan.destination} first.")
    plan = JourneyPlan(
        destination, hexes, means, conditions, hardship, played_as, stops, hunger_waived
    )
    travel.journey, travel.reached = Journey(plan), ""
    drama = "" if played_as == "travel" else f", and played as a {played_as}"
    play.tell(f"A journey to {destination} is planned{drama}.", MECHANIC)
    if means == "hired-wagon":
        hire_wagon(play)
    if conditions:
        play.tell(f"The way ahead{saying(conditions)}", FRAMEWORK)


@action("journey.edit", who="gm", when=ON_A_JOURNEY)
def edit(
    play: Playing, details: Annotated[Values, Edit(JourneyPlan, "state.travel.journey.plan")]
) -> None:
    """The weather may change at any stop. Distance and means are settled on setting out."""
    journey = _journey(play)
    if details.get("destination") == "":
        raise BadInput("The journey needs a destination.")
    settled = ("hexes", "means", "played_as") if journey.days else ()
    if any(details.get(key, was := getattr(journey.plan, key)) != was for key in settled):
        raise NotNow(
            "The distance, the means and the way it is played were settled on setting out."
        )
    changed = apply_edits(journey.plan, details)
    play.tell(f"The journey is edited: {', '.join(changed) or 'nothing'}.")


@action("journey.go", "Set out, or travel on", who="gm", when=ON_A_JOURNEY, rule=GROUP_TEST)
def go(play: Playing) -> None:
    """The days to the next stop pass, with their meals and rests, and everyone rolls survival."""
    world, journey = play.state, _journey(play)
    _require_no_roll(play)
    if not next_leg(world, journey):
        raise NotNow("There is no road left. Arrive.")
    if journey.days:
        break_camp(play)
    else:
        set_out(play, journey)
    dramatic = journey.plan.played_as != "travel"
    days = length(world, journey) - journey.travelled if dramatic else next_leg(world, journey)
    hungry = cover(play, journey, days)
    journey.stops_made += 1
    journey.safe, journey.grades, journey.told, journey.event = None, {}, [], False
    if dramatic:
        play.tell(
            f"A {journey.plan.played_as} decides how it goes, with no survival roll.", TENSION
        )
    else:
        call_for_survival(play, journey, hungry)


@action("journey.tell", when=ON_A_JOURNEY, rule=FRAMEWORK)
def tell(
    play: Playing,
    character: Own,
    words: Annotated[str, Label("What happened to you?", prose=True, hint=ALOUD)] = "",
) -> None:
    """A sentence or two that fit your result and the group's."""
    journey = _at_a_stop(play)
    journey.told = sorted({*journey.told, character.id})
    play.tell(f"{character.name} tells of the road{saying(words)}", FRAMEWORK)


@action("journey.event", who="gm", when=ON_A_JOURNEY, rule=FRAMEWORK)
def event(
    play: Playing,
    words: Annotated[str, Label("What do they see or hear?", prose=True, hint=ALOUD)] = "",
) -> None:
    """The world changes, or their past catches up: a poster, a caravan, a patrol, a rumor."""
    _at_a_stop(play).event = True
    play.tell(f"News on the road{saying(words)}", FRAMEWORK)


@action("journey.arrive", "Arrive", who="gm", when=ON_A_JOURNEY, rule=FRAMEWORK)
def arrive(
    play: Playing,
    summary: Annotated[str, Label("The journey in two sentences", prose=True, hint=ALOUD)] = "",
) -> None:
    """Timed effects, the guide's lead and the charge of a mount or wagon end with it."""
    journey = _at_a_stop(play)
    if next_leg(play.state, journey):
        play.forbid("There is still some way to go.", FRAMEWORK)
    play.tell(f"The party reaches {journey.plan.destination}{saying(summary)}", FRAMEWORK)
    play.state.travel.reached = journey.plan.destination
    leave_the_map(play)
    _finish(play)


@action("journey.cancel", who="gm", when=ON_A_JOURNEY)
def cancel(play: Playing) -> None:
    """What has been eaten and paid stays spent."""
    world, journey = play.state, _journey(play)
    play.tell(f"The journey to {journey.plan.destination} is given up.")
    if roll := called_by(world, GROUP_TEST):
        del world.scenes.groups[roll.id]
    if journey.days:
        _finish(play)
    world.travel.journey = None


def _finish(play: Playing) -> None:
    play.state.travel.journey = None
    end_all(play, lambda _, each: each.until == "real-time" or each.effect in (ROUTE, BARGAIN))
    run_down(play)
    end_lead(play.state)


@action("journey.close", who="gm")
def close(play: Playing) -> None:
    """The place that they have reached is no settlement, or they stay outside."""
    if not (place := play.state.travel.reached):
        raise NotNow("No journey has just ended.")
    play.state.travel.reached = ""
    play.tell(f"The party takes no lodging at {place}.")


@effect(FRAMEWORK).on(DAWNED)
def _old_news(passing: Passing) -> None:
    passing.world.travel.reached = ""


@needing(Need.SCENE, FRAMEWORK).on(TIDYING)
def _tidy(looking: Looking) -> None:
    world, travel = looking.world, looking.world.travel
    if world.society.stay or world.fight:
        travel.reached = ""
    if journey := travel.journey:
        journey.grades = {id: e for id, e in journey.grades.items() if id in world.characters}
        journey.handed_over |= bool(journey.days and (world.scenes.chase or world.scenes.sequence))
