"""Goods that are bought and sold for treasures."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Struct

from oddtable.engine.board import STASH, Store
from oddtable.engine.content import Entry, load_entries
from oddtable.engine.explanation import count, listed
from oddtable.engine.fields import Option
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.games.haunted_matter.editions import varies
from oddtable.games.haunted_matter.fatigue import make_room
from oddtable.games.haunted_matter.picks import Own, action
from oddtable.games.haunted_matter.records.society import Transport
from oddtable.games.haunted_matter.society.factions import INFLUENTIAL, local_reputation
from oddtable.games.haunted_matter.society.market import TRADING, attend, draw_on
from oddtable.games.haunted_matter.society.purse import (
    gain_treasures,
    give_up,
    hand_to,
    holders,
    pay_treasures,
)
from oddtable.games.haunted_matter.society.wealth import BY_REPUTATION, Allowance
from oddtable.games.haunted_matter.tables import GEAR, Gear
from oddtable.games.haunted_matter.things.catalogue import Listing, fresh, listing
from oddtable.games.haunted_matter.things.upgrades import MATERIALS
from oddtable.games.haunted_matter.world import Character, Item, Playing, World

PRICES, RARE = "goods.price-list", "goods.rare-availability"
# The book gives a mount no slots, and a store with none would have no limit.
SLOTS: dict[Transport, int] = {"cart": 6, "wagon": 10, "mount": 2}


class Good(Entry, frozen=True):
    name: str
    buy: int
    sell: int = 1
    covers: str = ""  # a group of gear
    rare: bool = False

    @property
    def gear(self) -> list[Gear]:
        return [e for e in GEAR.values() if e.group == self.covers or e.id == self.id]

    @property
    def hint(self) -> str:
        return count(self.buy, "treasure")


GOODS = load_entries("oddtable.games.haunted_matter", "goods.toml", Good)
MOUNT = GOODS["mount"]


@varies
def is_rare(world: World, good: Good) -> bool:
    return good.rare


@varies
def selling_price(world: World, good: Good) -> int:
    return good.sell


@varies
def allowance_for_goods(world: World) -> Allowance | None:
    """The allowance that a good bought with treasures uses up: none."""
    return None


def good_of(item: Item) -> Good | None:
    """An item that has been renamed is still known by its kind."""
    if item.arcana:
        return GOODS["arcana"]
    if item.kind in MATERIALS:
        return GOODS["exotic-material"]
    for good in GOODS.values():
        if any(e.name == item.name or (item.kind and e.item.kind == item.kind) for e in good.gear):
            return good
    return None


def acquire_transport(play: Playing, kind: Transport, name: str) -> None:
    store: Store[Item] = Store(play.new_id("store"), name, "mount", SLOTS[kind])
    play.state.stores[store.id] = store
    play.state.society.transport[store.id] = kind


def receive(play: Playing, character: Character, gear: Gear | None) -> None:
    """With no gear, it is a mount."""
    if gear:
        hand_to(play, character, fresh(gear))
    else:
        acquire_transport(play, "mount", f"{character.name}'s mount")


def _rare_goods_by(world: World) -> tuple[str, ...]:
    """The rules by which rare goods are for sale here, if they are."""
    if world.society.stay and world.society.stay.special_market:
        return (RARE,)
    return (RARE, BY_REPUTATION) if local_reputation(world) >= INFLUENTIAL else ()


def _for_sale(scope: Scope[World]) -> Iterable[Good]:
    """The GM sees the rare ones everywhere, and can allow them."""
    world, stocked = scope.state, (e for e in GOODS.values() if e.gear or e is MOUNT)
    everything = scope.viewer.gm or _rare_goods_by(world)
    return (each for each in stocked if everything or not is_rare(world, each))


def _kinds(scope: Scope[World]) -> Iterable[Listing]:
    good = scope.chosen.get("good")
    return map(listing, good.gear) if good and len(good.gear) > 1 else ()


Haggled = Annotated[int, Label("Price changed by", -20, 20, "If the GM allows haggling", rare=True)]


def _haggle(play: Playing, listed_price: int, by: int) -> int:
    if by:
        play.forbid("Prices are fixed, unless the GM allows haggling.", "wealth.market-visit")
    return max(listed_price + by, 0)


@action("market.trade", "Buy with treasures", when=TRADING, rule=PRICES)
def trade(
    play: Playing,
    character: Own,
    good: Annotated[Good, Pick(_for_sale), Label("Good")],
    which: Annotated[Listing | None, Pick(_kinds), Label("Which")] = None,
    haggled: Haggled = 0,
) -> None:
    """From your pack, and then from the party's stash."""
    attend(play, character)
    access = _rare_goods_by(play.state) if is_rare(play.state, good) else None
    if access == ():
        play.forbid(f"{good.name} is too rare for this market.", is_rare.cites(play.state) or RARE)
    if allowance := allowance_for_goods(play.state):
        draw_on(play, allowance, 1, character)
        play.why(
            f"It counts against the {allowance} allowed", allowance_for_goods.cites(play.state)
        )
    price = _haggle(play, good.buy, haggled)
    gear = which.gear if which else pick_kind(play, character, good)
    text = f"{character.name} buys {(gear or good).name} for {count(price, 'treasure')}."
    play.tell(text, PRICES, *access or ())
    pay_treasures(play, character, price, PRICES)
    receive(play, character, gear)


def pick_kind(play: Playing, character: Character, good: Good) -> Gear | None:
    if not (among := [Option(each.id, each.name) for each in good.gear]):
        return None
    return GEAR[play.choose("kind", character, f"Which {good.name.lower()}?", among, PRICES)]


class Lot(Struct):
    """Something that a character could sell."""

    id: str
    name: str
    hint: str
    group: str
    good: Good


def lots(world: World, character: Character) -> Iterator[Lot]:
    def lot(id: str, name: str, group: str, good: Good) -> Lot:
        return Lot(id, name, count(selling_price(world, good), "treasure"), group, good)

    for holder in holders(world, character):
        goods = ((item, good_of(item)) for item in holder.items.values())
        yield from (lot(item.id, item.name, holder.name, good) for item, good in goods if good)
    for id, kind in world.society.transport.items():
        if kind == "mount" and id in world.stores:
            yield lot(id, world.stores[id].name, "Mounts", MOUNT)


def _lots(scope: Scope[World]) -> Iterable[Lot]:
    character = scope.chosen.get("character")
    return lots(scope.state, character) if character else ()


@action("market.sell", "Sell for treasures", when=TRADING, rule=PRICES)
def sell(
    play: Playing,
    character: Own,
    goods: Annotated[list[Lot], Pick(_lots), Label("What")],
    haggled: Haggled = 0,
) -> None:
    """Any market takes any trade good, the rare ones too."""
    world, sold = play.state, {each.id: each for each in goods}.values()
    attend(play, character)
    price = _haggle(play, sum(selling_price(world, each.good) for each in sold), haggled)
    names, rules = listed([each.name for each in sold]), (PRICES, selling_price.cites(world))
    play.tell(f"{character.name} sells {names} for {count(price, 'treasure')}.", *rules)
    for each in sold:
        if each.good is MOUNT:
            world.stores[STASH].items |= world.stores.pop(each.id).items
        for holder in holders(world, character):
            if item := holder.items.get(each.id):
                give_up(play, holder, item)
    gain_treasures(play, character, price)
    make_room(play, character)
