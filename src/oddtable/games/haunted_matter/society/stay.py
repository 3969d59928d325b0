"""Arriving in a settlement, the nights spent there, and moving on."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from oddtable.engine.explanation import Line, count, why
from oddtable.engine.fields import Values
from oddtable.engine.parameters import Edit, Label, Pick, Scope, apply_edits
from oddtable.errors import BadInput
from oddtable.games.haunted_matter.contexts import Passing
from oddtable.games.haunted_matter.fight import end_scene
from oddtable.games.haunted_matter.lasting import end_all
from oddtable.games.haunted_matter.moments import DAWNED, PROVIDING, effect
from oddtable.games.haunted_matter.picks import AT_PEACE, action
from oddtable.games.haunted_matter.powers.roaming import BARGAIN
from oddtable.games.haunted_matter.records.society import Deposit, Order, SettlementSize, Stay
from oddtable.games.haunted_matter.rest import night
from oddtable.games.haunted_matter.society.factions import (
    DISTRUSTED,
    HATED,
    HOSTILE,
    HUNTED,
    faction_named,
    factions,
    hunt,
    local_faction,
    local_reputation,
)
from oddtable.games.haunted_matter.society.purchases import deliver
from oddtable.games.haunted_matter.society.wealth import BY_REPUTATION, means
from oddtable.games.haunted_matter.society.whereabouts import (
    ELIGIBILITY,
    IN_TOWN,
    NIGHTS_PER_ACTION,
    VISIT,
    end_stay,
    in_large_settlement,
    nights,
    staying,
)
from oddtable.games.haunted_matter.world import Playing, World

Hiding = Annotated[bool, Label("The party is in hiding", hint="Wealth -1 at the market")]
_stay = effect(f"{VISIT}/stay")


def hunters(world: World) -> list[str]:
    """Who is after the party here."""
    local = local_faction(world)
    after = (e for e in factions(world) if e.reputation <= (HOSTILE if e is local else HATED))
    return [f"{each.name}: {hunt(each.reputation)}." for each in after]


def board_and_lodging(world: World) -> str:
    level = means(world, at_market=False).level
    if not level.eats:
        return "no meals and no bed"
    housed = level.lodging and local_reputation(world) > DISTRUSTED
    return f"{level.lodging}, with meals" if housed else "meals, but no bed"


def begin_stay(play: Playing, stay: Stay) -> None:
    world, society = play.state, play.state.society
    end_stay(play)
    end_all(play, lambda _, each: each.effect == BARGAIN)
    stay.arrived, society.stay = world.day, stay
    society.local = stay.faction if stay.faction in society.factions else ""
    hidden = ", in hiding" if stay.hiding else ""
    play.tell(f"The party comes to the {stay.size} of {stay.name}{hidden}.")
    for line in hunters(world):
        play.tell(line, HUNTED)
    _feed_the_hungry(play)
    deliver(play)


def _feed_the_hungry(play: Playing) -> None:
    """Or they would be too hungry to rest on their first night."""
    level = means(play.state, at_market=False).level
    for each in play.state.characters.values():
        if each.hungry and level.eats:
            each.hungry = False
            play.tell(f"{each.name} has a meal, and is hungry no more.", level.rule)


@action("stay.begin", "Arrive in a settlement", who="gm", when=AT_PEACE, rule=VISIT)
def arrive(
    play: Playing,
    name: Annotated[str, Label("Settlement")],
    size: Annotated[SettlementSize, Label("Size", hint="A village has no downtime")] = "town",
    faction: Annotated[str, Label("Who holds it", hint="Its own people, if you name nobody")] = "",
    hiding: Hiding = False,
    special_market: Annotated[bool, Label("Its market has rare goods")] = False,
    bank: Annotated[bool, Label("It has a bank", hint="A city always has", rare=True)] = False,
) -> None:
    """A village, a town or a city, with its market, its downtime and its opinion of the party."""
    society = play.state.society
    known = [*society.settlements.values(), *filter(None, [society.stay])]
    before = next((each for each in known if each.name.casefold() == name.casefold()), None)
    held_by = society.factions.get(before.faction) if before and not faction else None
    holder = held_by or faction_named(play, faction or name)
    name = before.name if before else name
    begin_stay(play, Stay(name, size, bank or size == "city", special_market, hiding, holder.id))


class Visited(Struct):
    id: str
    name: str
    hint: str


def _visited(scope: Scope[World]) -> list[Visited]:
    return [Visited(e.name, e.name, e.size) for e in scope.state.society.settlements.values()]


@action("stay.return", "Return to a settlement", who="gm", when=AT_PEACE, rule=VISIT)
def come_back(
    play: Playing,
    settlement: Annotated[Visited, Pick(_visited), Label("Settlement")],
    hiding: Hiding = False,
) -> None:
    """It is as the party left it, with a fresh visit to its market."""
    before = play.state.society.settlements[settlement.id]
    fresh = replace(before, market="unvisited", banked="nothing", bought={}, downtime={})
    begin_stay(play, replace(fresh, hiding=hiding))


@action("stay.edit", "Edit the settlement", who="gm", when=IN_TOWN)
def edit(play: Playing, details: Annotated[Values, Edit(Stay, "state.society.stay")]) -> None:
    """Its size, its bank, its market, and whether the party is in hiding."""
    society, stay = play.state.society, staying(play)
    if details.get("name") == "":
        raise BadInput("The settlement needs a name.")
    was, changed = stay.name, apply_edits(stay, details)
    society.settlements.pop(was, None)
    waiting: list[Order | Deposit] = [*society.orders, *society.vault]
    for left_here in waiting:
        if left_here.place == was:
            left_here.place = stay.name
    play.tell(f"{stay.name} is edited: {', '.join(changed) or 'nothing'}.")


@action("stay.nights", "Spend nights here", who="gm", when=IN_TOWN, rule=ELIGIBILITY)
def spend_nights(play: Playing, nights: Annotated[int, Label("Nights", 1, 30)] = 1) -> None:
    """Each is a long rest and a new morning, with the board that the party can afford."""
    world = play.state
    means_here = means(world, at_market=False)
    shunned = BY_REPUTATION if local_reputation(world) <= DISTRUSTED else ""
    text = f"{count(nights, 'night')} in {staying(play).name}: {board_and_lodging(world)}."
    play.tell(text, means_here.level.rule, shunned)
    play.explain(means_here.reasons)
    end_scene(play)
    for _ in range(nights):
        play.then(night)


@action("stay.end", "Leave the settlement", who="gm", when=IN_TOWN)
def leave(play: Playing) -> None:
    """Downtime that was not used is lost. Orders and the bank wait for the party's return."""
    end_stay(play)


@_stay.on(PROVIDING)
def _meals(passing: Passing) -> Iterator[Line]:
    stay, level = passing.world.society.stay, means(passing.world, at_market=False).level
    if stay and level.eats:
        yield why(f"The party eats in {stay.name}, and needs no rations", level.rule)


@_stay.on(DAWNED)
def _another_day(passing: Passing) -> None:
    play, world = passing.play, passing.world
    if not (stay := world.society.stay):
        return
    if stay.market == "open":
        stay.market = "closed"
        play.why("The visit to the market is over", VISIT)
    deliver(play)
    slept = nights(world, stay)
    if in_large_settlement(world) and slept and not slept % NIGHTS_PER_ACTION:
        play.tell(f"After {slept} nights here, everyone has earned a downtime action.", ELIGIBILITY)
