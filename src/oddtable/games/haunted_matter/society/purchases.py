"""What the party buys as a group: transport, costly gear, people, favors and property."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Struct

from oddtable.engine.explanation import count
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.errors import BadInput
from oddtable.games.haunted_matter.editions import varies
from oddtable.games.haunted_matter.growth.points import gm_agrees
from oddtable.games.haunted_matter.picks import Carried, Own, action
from oddtable.games.haunted_matter.records.society import AssetKind, Authority, Order
from oddtable.games.haunted_matter.society.assets import record
from oddtable.games.haunted_matter.society.market import (
    attend,
    bought,
    draw_on,
    is_expensive,
    left,
    note_bought,
)
from oddtable.games.haunted_matter.society.purse import hand_to
from oddtable.games.haunted_matter.society.trade import acquire_transport
from oddtable.games.haunted_matter.society.wealth import (
    BARELY_SURVIVING,
    COMMON,
    DOING_WELL,
    EFFECTIVE,
    LEVELS,
    MAGNATE,
    WEALTHY,
    WITH_A_COIN,
    means,
    shift_wealth,
)
from oddtable.games.haunted_matter.society.whereabouts import IN_TOWN, staying
from oddtable.games.haunted_matter.tables import GEAR
from oddtable.games.haunted_matter.things import upgrades
from oddtable.games.haunted_matter.things.catalogue import fresh
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Item, Playing, World

ORDERS = "wealth.orders"
CART, WAGON, OTHER, SPIES = "cart", "wagon", "other", "spies"


class Purchase(Struct, frozen=True):
    id: str
    name: str
    rank: int  # of the wealth that it takes
    kind: AssetKind | None = None
    expensive: bool = False  # made to order, and one in a visit
    costs_a_level: bool = True
    changed_by: str = ""  # a rule of the edition in play

    @property
    def group(self) -> str:
        return "For a level of wealth" if self.costs_a_level else "With no level lost"


@varies
def favor_when_doing_well(world: World) -> Authority:
    return "executive"


@varies
def days_to_deliver(play: Playing, ware: str) -> int:
    return 3


def purchases(world: World) -> list[Purchase]:
    """Everything that the party's means reach here."""
    rank = means(world).rank
    at_ease = rank >= DOING_WELL
    ordered = {each.id: each.name for each in GEAR.values() if is_expensive(each)} | {
        WAGON: "A wagon and horses" if at_ease else "A wagon and ox",
        OTHER: "Another expensive thing",
    }
    favor = f"A major favor from {favor_when_doing_well(world)} authority"
    everything = [
        Purchase(CART, "A donkey cart", COMMON),
        *(Purchase(id, name, WITH_A_COIN, None, True, not at_ease) for id, name in ordered.items()),
        Purchase(
            "favor", favor, DOING_WELL, "favor", changed_by=favor_when_doing_well.cites(world)
        ),
        Purchase("contact", "A contact in privileged authority", DOING_WELL, "contact"),
        Purchase("privileged-favor", "A favor from privileged authority", WEALTHY, "favor"),
        Purchase("mercenaries", "A mercenary unit", WEALTHY, "hireling"),
        Purchase("property", "A property", WEALTHY, "property"),
        Purchase("event", "A public event", WEALTHY, "undertaking"),
        Purchase("dominant-favor", "A favor from dominant authority", MAGNATE, "favor"),
        Purchase("estate", "A major property", MAGNATE, "property"),
        Purchase("organization", "An organization of up to 30", MAGNATE, "undertaking"),
        Purchase(SPIES, "A move by spies", MAGNATE, "undertaking"),
    ]
    return [each for each in everything if each.rank <= rank]


def still_open(world: World) -> list[Purchase]:
    return [
        each
        for each in purchases(world)
        if (left(world, "expensive") if each.expensive else not bought(world, each.id))
    ]


def _purchases(scope: Scope[World]) -> Iterable[Purchase]:
    return sorted(purchases(scope.state), key=lambda each: each.costs_a_level)


@action("market.purchase", "Buy as a group", when=IN_TOWN, rule=EFFECTIVE)
def purchase(
    play: Playing,
    character: Own,
    what: Annotated[Purchase, Pick(_purchases), Label("What")],
    details: Annotated[str, Label("Details", hint="A name, a place or a purpose")] = "",
) -> None:
    """Most of these cost the whole party a level of wealth, so agree on it first."""
    world, rule = play.state, LEVELS[what.rank].rule
    if what.id == OTHER and not details:
        raise BadInput("Say in the details what the expensive thing is.")
    question = f"May the party buy this? {what.name}{saying(details)}"
    if what.id in (SPIES, OTHER) and not gm_agrees(play, question, rule):
        return
    attend(play)
    if what.expensive:
        rule = means(world).level.rule
        draw_on(play, "expensive", 1)
    elif bought(world, what.id):
        play.forbid("The party has bought that once in this visit.", rule)
    if what.costs_a_level and world.society.wealth == BARELY_SURVIVING:
        play.forbid("The party has no level of wealth to pay with.", EFFECTIVE)
    note_bought(world, what.id, 1)
    play.tell(
        f"{character.name} arranges {what.name.lower()}{saying(details)}", rule, what.changed_by
    )
    if what.costs_a_level:
        shift_wealth(play, -1, rule)
    if what.kind:
        record(play, what.kind, what.name, details)
    elif what.expensive:
        name = details if what.id == OTHER else what.name
        _place_order(play, what.id, name, character.id)
    else:
        acquire_transport(play, "cart", "Donkey cart")


def _place_order(play: Playing, ware: str, name: str, buyer: str) -> None:
    world, place = play.state, staying(play).name
    ready = world.day + days_to_deliver(play, ware)
    world.society.orders.append(Order(play.new_id("order"), ware, name, place, ready, buyer))
    if ready > world.day:
        play.tell(f"It will be ready in {place} on day {ready}.", ORDERS)
    deliver(play)


def deliver(play: Playing) -> None:
    """Hand over whatever is ready where the party is staying."""
    world, society = play.state, play.state.society
    here = society.stay.name if society.stay else None
    for order in [e for e in society.orders if e.place == here and e.ready <= world.day]:
        society.orders.remove(order)
        play.tell(f"The party's order is ready{saying(order.name)}", ORDERS)
        buyer = next((each for each in world.party if each.id == order.buyer), None)
        if order.ware == WAGON:
            acquire_transport(play, "wagon", order.name.removeprefix("A ").capitalize())
        else:
            gear = GEAR.get(order.ware)
            hand_to(play, buyer, fresh(gear) if gear else Item(order.name))


@action("market.hire", "Hire people", when=IN_TOWN, rule="wealth.with-a-coin")
def hire(
    play: Playing,
    task: Annotated[str, Label("For what task")],
    people: Annotated[int, Label("How many", 1, 5)] = 1,
) -> None:
    """One person for a simple task from With a Coin, and up to five from Doing Well."""
    attend(play)
    draw_on(play, "hirelings", people)
    hired = count(people, "hireling")
    play.tell(f"The party takes on {hired}{saying(task)}", means(play.state).level.rule)
    record(play, "hireling", hired, task)


@action("market.merge", "Have an exotic material merged", when=IN_TOWN, rule=upgrades.APPLY)
def merge(play: Playing, character: Own, material: upgrades.Exotic, item: Carried) -> None:
    """With no roll, as often as the party's wealth allows. It also takes an ordinary material."""
    attend(play)
    draw_on(play, "merges", 1)
    upgrades.grant(play, character, item, material)
    play.why("One of the party's merges in this visit", means(play.state).level.rule)
