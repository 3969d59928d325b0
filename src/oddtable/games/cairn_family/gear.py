"""Getting, editing, wearing, using and moving items."""

from collections.abc import Iterable
from typing import Annotated, Any

from oddtable.engine.board import STASH
from oddtable.engine.common import declare_holders
from oddtable.engine.explanation import listed
from oddtable.engine.fields import Values
from oddtable.engine.parameters import Edit, Label, Pick, apply_edits
from oddtable.engine.play import Play
from oddtable.errors import BadInput, NotNow
from oddtable.games.cairn_family import picks
from oddtable.games.cairn_family.damage import read_damage
from oddtable.games.cairn_family.kit import Gear, Kit, stow
from oddtable.games.cairn_family.records import Creature, Item

Owner = Annotated[Creature[Any], Pick(picks.own_creatures), Label("Who")]
Carried = Annotated[Item, Pick(picks.carried), Label("Item")]


def strip(play: Play[Any], dead: Iterable[Creature[Any]]) -> None:
    """Petty things are left, since a foe's own teeth and claws are among them."""
    if loot := {id: item for foe in dead for id, item in foe.items.items() if item.slots}:
        play.state.stores[STASH].items |= loot
        play.tell(f"To the party's stash: {listed([item.name for item in loot.values()])}.")


def declare_gear(kit: Kit) -> None:
    action = kit.actions.add

    def report(play: Play[Any], creature: Creature[Any], text: str) -> None:
        play.tell(text, to=creature.numbers_audience)
        kit.settle(play, creature)

    @action("item.add", "Add or buy gear")
    def add(
        play: Play[Any],
        creature: Owner,
        gear: Annotated[Gear[Any], Pick(kit.items.choices), Label("Item")],
        pay: Annotated[bool, Label("Pay its listed price")] = False,
    ) -> None:
        """From the game's list, or this table's."""
        price = gear.item.price if pay else 0
        if price > creature.coins:
            play.forbid(f"{gear.name} costs {price}, and {creature.name} has {creature.coins}.")
        creature.coins = max(creature.coins - price, 0)
        stow(play, creature, gear.item)
        report(
            play, creature, f"{creature.name} gains {gear.name}{f', for {price}' if pay else ''}."
        )

    @action("item.make", "Add an item or an attack of your own")
    def make(play: Play[Any], creature: Owner, details: Annotated[Values, Edit(kit.item)]) -> None:
        """Anything at all, with its own numbers."""
        if not details.get("name"):
            raise BadInput("The item needs a name.")
        item = stow(play, creature, kit.item(**details))
        report(play, creature, f"{creature.name} gains {item.name}.")

    @action("item.edit", "Edit an item")
    def edit(
        play: Play[Any],
        creature: Owner,
        item: Carried,
        details: Annotated[Values, Edit(kit.item, "item")],
    ) -> None:
        """Change its name or any of its numbers."""
        if not (changed := apply_edits(item, details)):
            raise NotNow("Nothing was changed.")
        item.damage = item.damage and str(read_damage(item.damage))
        report(play, creature, f"{creature.name}'s {item.name} changed: {', '.join(changed)}.")

    @action("item.equip", "Wear, hold or put away")
    def equip(play: Play[Any], creature: Owner, item: Carried) -> None:
        """Armor and shields count only while they are worn or held."""
        item.equipped = not item.equipped
        verb = "readies" if item.equipped else "puts away"
        report(play, creature, f"{creature.name} {verb} {item.name}.")

    @action("item.use", "Use an item")
    def use(play: Play[Any], creature: Owner, item: Carried) -> None:
        """Spend one of its uses. With the last, it is gone."""
        if not item.uses:
            raise NotNow(f"{item.name} has no uses to count.")
        item.uses -= 1
        if not item.uses:
            del creature.items[item.id]
        report(play, creature, f"{creature.name} uses {item.name}: {item.uses or 'none'} left.")

    @action("item.discard", "Discard an item")
    def discard(play: Play[Any], creature: Owner, item: Carried) -> None:
        """For good. To keep it somewhere, move it instead."""
        del creature.items[item.id]
        report(play, creature, f"{creature.name} discards {item.name}.")

    def receive(play: Play[Any], creature: Creature[Any], item: Item) -> None:
        creature.items[item.id] = item
        kit.settle(play, creature)

    def lighten(play: Play[Any], creature: Creature[Any], item: Item) -> None:
        item.equipped = False
        kit.settle(play, creature)

    declare_holders(
        kit.actions,
        lambda scope: (picks.own_creatures if scope.viewer.gm else picks.characters)(scope),
        receive,
        lighten,
    )
