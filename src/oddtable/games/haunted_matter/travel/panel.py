"""A journey as everyone sees it."""

from collections.abc import Iterator

from msgspec.structs import replace

from oddtable.engine.audience import Viewer
from oddtable.engine.explanation import count, listed
from oddtable.engine.game import Offer
from oddtable.games.haunted_matter.contexts import Looking
from oddtable.games.haunted_matter.moments import SCENES, effect
from oddtable.games.haunted_matter.moves.journey import RULE as LEAD
from oddtable.games.haunted_matter.panels import Panel, Row
from oddtable.games.haunted_matter.records.moves import Grade
from oddtable.games.haunted_matter.records.travel import Journey
from oddtable.games.haunted_matter.scenes.group import called_by, group_chances
from oddtable.games.haunted_matter.scenes.group_panel import group_panel
from oddtable.games.haunted_matter.society.purse import treasures_of
from oddtable.games.haunted_matter.travel.actions import FRAMEWORK
from oddtable.games.haunted_matter.travel.food import (
    can_provision,
    for_a_treasure,
    meals_due,
    meals_missed,
    rations,
)
from oddtable.games.haunted_matter.travel.rolls import GROUP_TEST, road_roll
from oddtable.games.haunted_matter.travel.route import length, next_leg, route_of, travellers
from oddtable.games.haunted_matter.world import World

FARED: dict[tuple[bool, Grade], str] = {
    (True, "full"): "Full success: a good find, or news",
    (True, "partial"): "Partial success: a find, or news",
    (True, "failure"): "Failure: worn out, and something lost",
    (False, "full"): "Full success: a find, or news",
    (False, "partial"): "Partial success: an accident",
    (False, "failure"): "Failure: barely made it through",
}
SMALLEST_SEQUENCE, LARGEST_SEQUENCE = 4, 8


@effect(FRAMEWORK).on(SCENES)
def _show(looking: Looking) -> Iterator[Panel]:
    world, viewer, travel = looking.world, looking.viewer, looking.world.travel
    if travel.journey and not world.fight:
        yield _panel(world, travel.journey, viewer)
    elif travel.reached and viewer.gm:
        yield _gates(world, travel.reached)


def _panel(world: World, journey: Journey, viewer: Viewer) -> Panel:
    plan, days = journey.plan, length(world, journey)
    status = f"day {journey.travelled} of {days}" if journey.days else count(days, "day")
    panel = Panel("journey", f"To {plan.destination}", FRAMEWORK, status)
    hardship = count(plan.hardship, "disadvantage") if plan.hardship else ""
    if weather := ": ".join(filter(None, (plan.conditions, hardship))):
        panel.lines.append(weather)
    if roll := called_by(world, GROUP_TEST):
        rolling = group_panel(world, roll, viewer)
        panel.lines += [f"Everyone rolls survival: {rolling.status}.", *rolling.lines]
        panel.rows, panel.odds = rolling.rows, rolling.odds
        panel.offers, panel.more = rolling.offers, rolling.more
    else:
        (_at_a_stop if journey.days else _before_setting_out)(world, journey, viewer, panel)
        if next_leg(world, journey):
            _forecast(world, journey, viewer, panel)
        panel.folded = bool(world.scenes.chase or world.scenes.sequence or world.scenes.search)
    if viewer.gm:
        panel.more += [
            Offer("Change the plan", "journey.edit", form=True),
            Offer("Give up the journey", "journey.cancel"),
        ]
    return panel


def _before_setting_out(world: World, journey: Journey, viewer: Viewer, panel: Panel) -> None:
    route = route_of(world, journey.plan)
    fare = f", for {count(route.fare, 'treasure')}" if route.fare else ""
    panel.lines.insert(0, f"{count(journey.plan.hexes, 'hex', 'hexes')} {route.carriage}{fare}.")
    if viewer.gm:
        panel.offers.append(Offer("Set out", "journey.go"))
    if guides := [world.characters[id].name for id in world.plots.lead.guides]:
        panel.rows.append(Row("Guide", listed(guides)))
    elif held := [each for each in world.party if viewer.holds(each)]:
        best = max(held, key=lambda each: each.traits["survival"])
        lead = Offer(f"{best.name} leads the way", LEAD, {"character": best.id})
        panel.rows.append(Row("Guide", "nobody yet", offers=[lead]))


def _forecast(world: World, journey: Journey, viewer: Viewer, panel: Panel) -> None:
    party, waived = travellers(world), journey.plan.hunger_waived
    meals = meals_due(world, journey, length(world, journey) - journey.travelled)
    food = Row("Food", f"{meals * len(party)} needed, {rations(world, *party)} carried")
    missed = meals_missed(world, meals)
    if short := [f"{e.name} {count(missed[e.id], 'day')}" for e in party if missed[e.id]]:
        cost = "waived" if waived else "1 fatigue a day"
        food.note += f". Hunger ({cost}): {', '.join(short)}"
        payers = [each for each in party if viewer.holds(each) and treasures_of(world, each)]
        label = f"Buy {for_a_treasure(world)} rations (1 treasure)"
        if payers and can_provision(world):
            food.offers.append(Offer(label, "journey.provision", {"character": payers[0].id}))
    if meals:
        panel.rows.append(food)
    missed = meals_missed(world, meals_due(world, journey, next_leg(world, journey)))
    roll = road_roll(world, journey, [id for id in missed if missed[id] and not waived])
    if viewer.sees_odds and roll.rollers and journey.plan.played_as == "travel":
        chances = group_chances(world, roll)
        panel.odds.append(replace(chances, assumes=f"{chances.assumes}, at today's fatigue"))


def _at_a_stop(world: World, journey: Journey, viewer: Viewer, panel: Panel) -> None:
    if journey.safe is not None:
        went = "The party travels safely" if journey.safe else "The going is rough"
        panel.lines.append(f"{went}. Each tells of it in a sentence or two.")
    for id, grade in journey.grades.items():
        character, told = world.characters[id], id in journey.told
        row = Row(character.name, FARED[bool(journey.safe), grade] + "; told" * told)
        if viewer.holds(character) and not told:
            row.offers.append(Offer("Tell it", "journey.tell", {"character": id}, form=True))
        panel.rows.append(row)
    if not viewer.gm or world.scenes.chase or world.scenes.sequence:
        return
    if journey.plan.played_as != "travel" and not journey.handed_over:
        panel.offers.append(_drama(world, journey))
    elif not journey.event:
        panel.offers.append(Offer("An event or rumor", "journey.event", form=True))
    onward, arrival = Offer("Travel on", "journey.go"), Offer("Arrive", "journey.arrive", form=True)
    panel.offers.append(onward if next_leg(world, journey) else arrival)


def _drama(world: World, journey: Journey) -> Offer:
    """A sequence has an obstacle for each character, within the sizes that its clocks come in."""
    args = {"name": f"To {journey.plan.destination}"[:120]}
    if journey.plan.played_as == "chase":
        return Offer("Start the chase", "chase.start", args, form=True)
    size = min(max(len(world.party), SMALLEST_SEQUENCE), LARGEST_SEQUENCE)
    return Offer("Start the sequence", "sequence.start", {**args, "size": size}, form=True)


def _gates(world: World, place: str) -> Panel:
    known = [name for name in world.society.settlements if name.casefold() == place.casefold()]
    enter = Offer("Enter the settlement", "stay.begin", {"name": place}, form=True)
    if known:
        enter = Offer(enter.label, "stay.return", {"settlement": known[0]})
    offers = [enter, Offer("It is no settlement", "journey.close")]
    return Panel("journey", place, status="reached", offers=offers)
