"""Banks: saving up for the next level of wealth, cashing one in, and keeping goods."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Struct

from oddtable.engine.explanation import count
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.fatigue import make_room
from oddtable.games.haunted_matter.item_effects import part_with
from oddtable.games.haunted_matter.picks import Carried, Own, action
from oddtable.games.haunted_matter.records.society import Deposit, Stay
from oddtable.games.haunted_matter.society.market import RAW_SUPPLIES, attend
from oddtable.games.haunted_matter.society.purse import (
    gain_treasures,
    hand_to,
    pay_treasures,
    treasures_of,
)
from oddtable.games.haunted_matter.society.wealth import LEVELS, MAGNATE, POOR, shift_wealth
from oddtable.games.haunted_matter.society.whereabouts import IN_TOWN, staying
from oddtable.games.haunted_matter.tables import GEAR
from oddtable.games.haunted_matter.world import Character, Item, Playing, World

ADVANCE, WITHDRAWAL, STORAGE = "wealth.advance", "wealth.withdrawal", "wealth.bank-storage"


def has_bank(world: World) -> bool:
    return bool(world.society.stay and world.society.stay.bank)


def _at_the_bank(play: Playing, rule: str) -> Stay:
    stay = staying(play)
    if not stay.bank:
        play.forbid(f"{stay.name} has no bank.", rule)
    return stay


def still_owed(world: World) -> int:
    """For the next level. Nothing, at the top."""
    society = world.society
    price = LEVELS[society.wealth + 1].price if society.wealth < MAGNATE else 0
    return max(price - society.deposited, 0)


def _require_a_higher_level(world: World) -> None:
    if world.society.wealth == MAGNATE:
        raise NotNow("No level is higher than Magnate.")


@action("bank.deposit", "Bank treasures", when=IN_TOWN, rule=ADVANCE)
def deposit(
    play: Playing,
    character: Own,
    treasures: Annotated[int, Label("Treasures", 0, 30, "0: as many as are needed")] = 0,
) -> None:
    """Towards the next level of wealth, during a visit to the market."""
    world, society = play.state, play.state.society
    _require_a_higher_level(world)
    if not (owed := still_owed(world)):
        raise NotNow("The next level is paid for. A downtime action signs for it.")
    if not (amount := min(treasures or treasures_of(world, character), owed)):
        raise NotNow(f"{character.name} has no treasure to bank.")
    _at_the_bank(play, ADVANCE)
    attend(play)
    society.deposited += amount
    goal = LEVELS[society.wealth + 1]
    saved = f"{society.deposited} of {goal.price} towards {goal.name}"
    play.tell(f"{character.name} banks {count(amount, 'treasure')}: {saved}.", ADVANCE)
    pay_treasures(play, character, amount, ADVANCE)


def rise(play: Playing, character: Character) -> None:
    """The paperwork, at which whatever is still owed is paid in."""
    world, society = play.state, play.state.society
    _require_a_higher_level(world)
    stay = _at_the_bank(play, ADVANCE)
    if stay.banked == "withdrew":
        play.forbid("The party has cashed in a level during this stay.", WITHDRAWAL)
    pay_treasures(play, character, still_owed(world), ADVANCE)
    shift_wealth(play, 1, ADVANCE)
    # Savings can exceed the price only if the party has come down in the world since.
    if surplus := max(society.deposited - LEVELS[society.wealth].price, 0):
        play.tell(f"The bank hands back {count(surplus, 'treasure')}.", ADVANCE)
        gain_treasures(play, character, surplus)
    society.deposited, stay.banked = 0, "rose"


def withdraw(play: Playing, character: Character) -> None:
    society, stay = play.state.society, _at_the_bank(play, WITHDRAWAL)
    if society.wealth <= POOR:
        raise NotNow("No level can be cashed in below Common.")
    if stay.banked == "rose":
        play.forbid("The party has risen a level during this stay.", WITHDRAWAL)
    stay.banked = "withdrew"
    shift_wealth(play, -1, WITHDRAWAL)
    paid = LEVELS[society.wealth].price
    play.tell(f"The bank pays out {count(paid, 'treasure')}.", WITHDRAWAL)
    gain_treasures(play, character, paid)


def interchangeable(item: Item) -> bool:
    alike = (e for e in GEAR.values() if e.group == "Trade goods" or e.id in RAW_SUPPLIES)
    return item.purpose == "treasure" or any(item.name == each.name for each in alike)


@action("bank.store", "Leave something at the bank", when=IN_TOWN, rule=STORAGE)
def store(play: Playing, character: Own, item: Carried) -> None:
    """Only this bank hands it back, unless one is as good as another."""
    stay = _at_the_bank(play, STORAGE)
    attend(play)
    part_with(play, character, item)
    place = "" if interchangeable(item) else stay.name
    play.state.society.vault.append(Deposit(item, place))
    where = f"in {place}" if place else "at any bank"
    play.tell(f"{character.name} banks {item.name}, to be had back {where}.", STORAGE)
    make_room(play, character)


class Kept(Struct):
    id: str
    name: str
    group: str
    deposit: Deposit


def _kept(scope: Scope[World]) -> Iterable[Kept]:
    vault = scope.state.society.vault
    return (Kept(e.item.id, e.item.name, e.place or "At any bank", e) for e in vault)


@action("bank.reclaim", "Take something out of the bank", when=IN_TOWN, rule=STORAGE)
def reclaim(
    play: Playing, character: Own, item: Annotated[Kept, Pick(_kept), Label("Item")]
) -> None:
    """At any time in a stay."""
    stay, kept = _at_the_bank(play, STORAGE), item.deposit
    if kept.place not in ("", stay.name):
        play.forbid(f"{item.name} lies in the bank of {kept.place}.", STORAGE)
    play.state.society.vault.remove(kept)
    play.tell(f"{character.name} takes {item.name} out of the bank.", STORAGE)
    hand_to(play, character, kept.item)
