"""Adding, editing, wielding, handing over and repairing gear."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated

from oddtable.engine.common import declare_holders
from oddtable.engine.fields import Values
from oddtable.engine.parameters import Edit, Label, Pick, Scope, apply_edits
from oddtable.errors import BadInput, NotNow
from oddtable.games.haunted_matter.fatigue import make_room
from oddtable.games.haunted_matter.homebrew_shelves import GEAR_SHELF
from oddtable.games.haunted_matter.inventory import (
    DAMAGE,
    draw,
    give,
    in_the_way,
    repair,
    require_touch,
)
from oddtable.games.haunted_matter.item_effects import set_equipped
from oddtable.games.haunted_matter.picks import ACTIONS, AT_PEACE, Carried, Own, action
from oddtable.games.haunted_matter.tables import GEAR
from oddtable.games.haunted_matter.things.catalogue import BASIC, Listing, fresh, is_rare, listing
from oddtable.games.haunted_matter.turns import finish, take_turn
from oddtable.games.haunted_matter.world import Character, Item, Playing, World


@cache
def _wares(for_a_player: bool) -> tuple[Listing, ...]:
    """What anyone may take comes first."""
    wares = sorted(GEAR.values(), key=is_rare)
    return tuple(listing(each, for_a_player=for_a_player) for each in wares)


def _listed(scope: Scope[World]) -> Iterable[Listing]:
    own, for_a_player = GEAR_SHELF.seen(scope), not scope.viewer.gm
    book = (each for each in _wares(for_a_player) if each.id not in own)
    return [*(listing(each, for_a_player=for_a_player) for each in own.values()), *book]


@action("item.add", "Add gear", rule="inventory.sizes")
def add(
    play: Playing, character: Own, gear: Annotated[Listing, Pick(_listed), Label("Item")]
) -> None:
    """From the book's lists, or this table's."""
    if is_rare(gear.gear) and not play.viewer.gm:
        play.forbid(f"{gear.name} is rare, and for the GM to give.", "table.gm-final-word")
    rule = "item.basic-equipment" if gear.group == BASIC else ""
    play.tell(f"{character.name} {'gets out' if rule else 'gains'} {gear.name}.", rule)
    give(play, character, fresh(gear.gear))


@action("item.make", "Add an item of your own", rule="inventory.sizes")
def make(play: Playing, character: Own, details: Annotated[Values, Edit(Item)]) -> None:
    """Anything at all, with its own numbers."""
    if not details.get("name"):
        raise BadInput("The item needs a name.")
    play.tell(f"{character.name} gains {details['name']}.")
    give(play, character, Item(**details))


@action("item.edit", "Edit an item")
def edit(
    play: Playing, character: Own, item: Carried, details: Annotated[Values, Edit(Item, "item")]
) -> None:
    """Change its name or any of its numbers."""
    changed = apply_edits(item, details) or ["nothing"]
    if in_the_way(play.state, character, item):
        set_equipped(play, character, item, False)
    play.tell(f"{character.name}'s {item.name} is edited: {', '.join(changed)}.")
    make_room(play, character)


@action("item.equip", "Wield, wear or put away", rule="combat.items")
def equip(play: Playing, character: Own, item: Carried) -> None:
    """In a fight, one draw a turn is free, and another takes a move."""
    if item.equipped:
        play.tell(f"{character.name} puts away {item.name}.")
        set_equipped(play, character, item, False)
        make_room(play, character)
        return
    require_touch(play, character)
    take_turn(play, character)
    if draw(play, character, item):
        finish(play, character)


def _hand_over(play: Playing, character: Character, item: Item) -> None:
    require_touch(play, character)
    set_equipped(play, character, item, False)
    if item.is_shield:
        character.scene.stances.pop("armor.shield-wall", None)


declare_holders(ACTIONS, lambda scope: scope.state.characters.values(), give, _hand_over)


@action("item.repair", "Repair an item", when=AT_PEACE, rule=DAMAGE)
def repair_for_nothing(play: Playing, character: Own, item: Carried) -> None:
    """Undo what critical failures did to it, with no price and no roll."""
    if not (item.spoiled or item.dents):
        raise NotNow(f"{item.name} is not damaged.")
    if not play.viewer.gm:
        play.forbid("A repair takes downtime: mend it yourself, or pay for it.", DAMAGE)
    repair(play, character, item)
