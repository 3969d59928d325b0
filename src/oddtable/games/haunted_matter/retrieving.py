"""Dropping things, and what it costs to pick them up in a fight."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import listed
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.games.haunted_matter.afflictions import lift
from oddtable.games.haunted_matter.editions import varies
from oddtable.games.haunted_matter.fatigue import drop, tire
from oddtable.games.haunted_matter.inventory import give, require_touch
from oddtable.games.haunted_matter.picks import Carried, Own, action
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.turns import finish, take_action, take_moves, take_turn
from oddtable.games.haunted_matter.world import Character, Item, Playing, World
from oddtable.games.haunted_matter.zones import steps_between


class Price(NamedTuple):
    id: str
    name: str
    hint: str = ""


OUT_OF_THE_TURN = (Price("move", "Move"), Price("action", "Action"))


@varies
def prices(world: World) -> tuple[Price, ...]:
    return (*OUT_OF_THE_TURN, Price("fatigue", "Fatigue", "and a disadvantage on the next roll"))


Cost = Annotated[str, Pick(lambda scope: prices(scope.state)), Label("In a fight it takes")]


@varies
def pay_for_stooping(play: Playing, character: Character, item: Item, cost: str) -> None:
    """What it takes besides a move or an action."""
    if cost == "fatigue":
        tire(play, character, 1, "to snatch it up", "condition.disarmed")
        off_balance = Modifier(Stat.DICE, -1, "off balance", "condition.disarmed")
        character.scene.next_roll.append(off_balance)


def _lying_about(scope: Scope[World]) -> Iterable[Item]:
    return (each.item for each in scope.state.dropped.values())


@action("item.drop", "Drop an item")
def put_down(play: Playing, character: Own, item: Carried) -> None:
    """It lies where you stand, for anyone to pick up."""
    require_touch(play, character)
    if item.arcana:
        play.forbid("Arcana cannot be lost.", "inventory.arcana")
    drop(play, character, item)
    play.tell(f"{character.name} drops {item.name}.")


@action("item.take", "Pick something up", rule="slot.recover-items")
def pick_up(
    play: Playing,
    character: Own,
    item: Annotated[Item, Pick(_lying_about), Label("Item")],
    cost: Cost = "move",
) -> None:
    """Something that was dropped, thrown or knocked away."""
    require_touch(play, character)
    world, ends_turn = play.state, cost == "action"
    if cost == "move":
        ends_turn = take_moves(play, character)
    else:
        (take_action if ends_turn else take_turn)(play, character)
    if world.fight and steps_between(world, character.zone, world.dropped[item.id].zone):
        play.forbid(f"{item.name} lies in another zone.", "slot.recover-items")
    del world.dropped[item.id]
    play.tell(f"{character.name} picks up {item.name}.", "slot.recover-items")
    give(play, character, item)
    if item.weapon != "none":
        lift(play, character, "disarmed")
    if world.fight:
        pay_for_stooping(play, character, item, cost)
    if ends_turn:
        finish(play, character)


@action("item.abandon", "Leave dropped gear behind", who="gm", rule="slot.recover-items")
def abandon(
    play: Playing, items: Annotated[list[Item], Pick(_lying_about), Label("Items")]
) -> None:
    """When there is no sense in going back for it."""
    for item in items:
        play.state.dropped.pop(item.id, None)
    play.tell(f"Left behind: {listed([item.name for item in items])}.", "slot.recover-items")
