"""What a game hands over to get the family's bookkeeping actions."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from oddtable.engine.actions import Actions
from oddtable.engine.content import Entry
from oddtable.engine.play import Play
from oddtable.engine.shelf import FOES, ITEMS, Shelf
from oddtable.games.cairn_family.damage import read_damage
from oddtable.games.cairn_family.records import Creature, Item

T = TypeVar("T", bound=Item)
C = TypeVar("C", bound=Creature[Any])


class Gear(Entry, Generic[T], frozen=True):
    """An entry of a game's content/gear.toml."""

    group: str
    item: T

    @property
    def name(self) -> str:
        return self.item.name

    @property
    def hint(self) -> str:
        return f"{self.item.price} coins"


class Beast(Entry, Generic[C], frozen=True):
    """An entry of a game's content/bestiary.toml. Its attacks are among its items."""

    foe: C

    @property
    def name(self) -> str:
        return self.foe.name


@dataclass(frozen=True)
class Kit:
    actions: Actions
    creature: type[Creature[Any]]
    item: type[Item]
    gear: Mapping[str, Gear[Any]]
    bestiary: Mapping[str, Beast[Any]]
    # Applies what a creature's load and numbers now mean. It runs after every change to either,
    # by whatever route, so an edit and a pickup that come to the same load have the same result.
    settle: Callable[[Play[Any], Any], None]
    # A foe has come into play, perhaps in mid-fight.
    arrive: Callable[[Play[Any], Any], None] = lambda play, foe: None
    # A creature has been removed from the world.
    depart: Callable[[Play[Any], Any], None] = lambda play, creature: None

    @cached_property
    def foes(self) -> Shelf[Beast[Any]]:
        """The bestiary, with a table's own."""
        return Shelf(FOES, Beast[self.creature], self.bestiary)  # type: ignore[name-defined]

    @cached_property
    def items(self) -> Shelf[Gear[Any]]:
        """The gear, with a table's own."""
        return Shelf(ITEMS, Gear[self.item], self.gear)  # type: ignore[name-defined]

    def settle_all(self, play: Play[Any]) -> None:
        for creature in play.state.creatures:
            self.settle(play, creature)


def stow(play: Play[Any], creature: Creature[Any], item: Item) -> Item:
    """Give a creature its own copy of an item, worn if it is armor. The caller settles the load."""
    item = deepcopy(item)
    item.id = play.new_id("item")
    item.damage = item.damage and str(read_damage(item.damage))
    item.equipped = item.equipped or bool(item.armor)
    creature.items[item.id] = item
    return item
