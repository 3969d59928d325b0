"""Rations on the road."""

from typing import Annotated

from oddtable.engine.board import STASH
from oddtable.engine.explanation import count, listed
from oddtable.engine.parameters import Label
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.moves.journey import rations_needed
from oddtable.games.haunted_matter.picks import AT_PEACE, Own, action
from oddtable.games.haunted_matter.records.travel import Journey
from oddtable.games.haunted_matter.rest import WEEK
from oddtable.games.haunted_matter.society.market import require_welcome
from oddtable.games.haunted_matter.society.purse import pay_treasures, take_rations, within_reach
from oddtable.games.haunted_matter.travel.route import length, travellers
from oddtable.games.haunted_matter.world import Character, Item, Playing, World

RATIONS, HUNGER = "travel.rations", "travel.hunger"
FEWEST_FOR_A_TREASURE, MOST_FOR_A_TREASURE = 28, 35


def rations(world: World, *characters: Character) -> int:
    return sum(max(item.uses, 1) for _, item in within_reach(world, "food", *characters))


def meals_due(world: World, journey: Journey, days: int) -> int:
    """For each traveller, in so many more days. A ship feeds its passengers."""
    needed = 0 if journey.plan.means == "ship" else rations_needed(world, length(world, journey))
    return min(max(needed - journey.meals, 0), days)


def meals_missed(world: World, meals: int) -> dict[str, int]:
    """Each eats from their own pack, and then all share the stores, a day at a time."""
    shared = rations(world)
    own = {each.id: rations(world, each) - shared for each in travellers(world)}
    missed = dict.fromkeys(own, 0)
    for day in range(meals):
        for id in (id for id in own if own[id] <= day):
            missed[id] += not shared
            shared = max(shared - 1, 0)
    return missed


def eat_on_the_road(play: Playing, journey: Journey, days: int) -> list[str]:
    """Returns those who suffer for going without."""
    world, meals = play.state, meals_due(play.state, journey, days)
    missed = meals_missed(world, meals)
    journey.meals += meals
    for each in travellers(world):
        take_rations(world, each, meals - missed[each.id])
    if eaten := meals * len(missed) - sum(missed.values()):
        left = rations(world, *travellers(world)) or "none"
        play.tell(f"The party eats {count(eaten, 'ration')}, and has {left} left.", RATIONS)
    if journey.plan.hunger_waived and any(missed.values()):
        names = listed([each.name for each in travellers(world) if missed[each.id]])
        play.tell(f"No food for {names}, but the other side has none either.", HUNGER)
        missed = dict.fromkeys(missed, 0)
    for each in travellers(world):
        each.hungry = bool(missed[each.id])
        if each.hungry:
            play.tell(f"{each.name} goes hungry for {count(missed[each.id], 'day')}.", RATIONS)
        miserable = days if each.discomfort else missed[each.id]
        tire(play, each, miserable, "from discomfort", "rest.discomfort")
    return [id for id in missed if missed[id]]


def for_a_treasure(world: World) -> int:
    """A week's food for the party, within the book's bounds."""
    return min(max(WEEK * len(travellers(world)), FEWEST_FOR_A_TREASURE), MOST_FOR_A_TREASURE)


def can_provision(world: World) -> bool:
    journey = world.travel.journey
    return bool(world.society.stay or (journey and not journey.days))


@action("journey.provision", "Buy provisions", when=AT_PEACE, rule=RATIONS)
def provision(
    play: Playing, character: Own, treasures: Annotated[int, Label("Treasures", 1, 9)] = 1
) -> None:
    """A treasure buys 28 to 35 rations, which go to the party's stash."""
    world = play.state
    if not (can_provision(world) or play.viewer.gm):
        play.forbid("Provisions are bought in a settlement, or before setting out.", RATIONS)
    require_welcome(play)
    bought = treasures * for_a_treasure(world)
    play.tell(f"{character.name} buys {bought} rations for the party.", RATIONS)
    pay_treasures(play, character, treasures, RATIONS)
    item = Item("Provisions", play.new_id("item"), "large", bought, purpose="food")
    world.stores[STASH].items[item.id] = item
