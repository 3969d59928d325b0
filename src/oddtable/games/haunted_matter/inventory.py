"""Carrying, wielding, using and passing on gear."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec.structs import replace

from oddtable.engine.common import declare_holders
from oddtable.engine.effects import Moment, total
from oddtable.engine.explanation import Line, listed
from oddtable.engine.fields import Values
from oddtable.engine.parameters import Edit, Label, Pick, Scope, apply_edits
from oddtable.errors import BadInput, NotNow
from oddtable.games.haunted_matter.afflictions import lift
from oddtable.games.haunted_matter.fatigue import (
    capacity,
    drop,
    has_room,
    in_slots,
    make_room,
)
from oddtable.games.haunted_matter.item_effects import GAINED, Handling, set_equipped
from oddtable.games.haunted_matter.moments import (
    LIMBS,
    POOL,
    USING,
    Attempt,
    Stat,
    Subject,
    Using,
    always,
    effect,
    first,
    gather,
)
from oddtable.games.haunted_matter.picks import ACTIONS, AT_PEACE, Carried, Own, action
from oddtable.games.haunted_matter.retrieving import Cost, pay_for_stooping
from oddtable.games.haunted_matter.rolling import Test
from oddtable.games.haunted_matter.tables import GEAR, Gear, weapon_of
from oddtable.games.haunted_matter.things.catalogue import (
    BASIC,
    Listing,
    fresh,
    is_rare,
    listing,
    rule_of,
)
from oddtable.games.haunted_matter.turns import (
    finish,
    finish_after,
    require_standing,
    take_action,
    take_moves,
    take_turn,
)
from oddtable.games.haunted_matter.world import Character, Item, Playing, World
from oddtable.games.haunted_matter.zones import steps_between

BODY = ("light", "medium", "heavy")
Ware = Annotated[Gear, Pick(lambda _: GEAR.values()), Label("Item")]
TOUCHING: Moment[Subject, Line] = Moment("why a character cannot use, take or drop anything")


def _listed(scope: Scope[World]) -> Iterable[Listing]:
    """What anyone may take comes first."""
    wares = sorted(GEAR.values(), key=is_rare)
    return (listing(each, for_a_player=not scope.viewer.gm) for each in wares)


def _lying_about(scope: Scope[World]) -> Iterable[Item]:
    return (each.item for each in scope.state.dropped.values())


def _underdressed(attempt: Attempt) -> bool:
    return attempt.world.cold and not carried(attempt.character, "warmth")


always("inventory.warm-clothes").gives(POOL, Stat.DICE, -1, "no warm clothing", _underdressed)


def hands_for(item: Item) -> int:
    return (
        weapon_of(item).hands
        if item.weapon != "none"
        else int(item.is_shield or "hand" in item.worn_on)
    )


def in_the_way(world: World, character: Character, item: Item) -> list[Item]:
    """What must be put away before this can be worn or wielded."""
    others = [each for each in character.equipped if each is not item]
    if item.wear in BODY:
        return [each for each in others if each.wear in BODY]
    stowed = [e for e in others if (e.is_shield and item.is_shield) or e.places & item.places]
    hands = 2 + total(gather(LIMBS, character, Subject(world, character)), Stat.HANDS)
    held = [each for each in others if hands_for(each) and each not in stowed]
    held.sort(key=lambda each: each.is_shield)
    while held and hands_for(item) and sum(map(hands_for, held)) + hands_for(item) > hands:
        stowed.append(held.pop(0))
    return stowed


def give(play: Playing, character: Character, item: Item) -> None:
    """Put an item in someone's pack, wearing or wielding it if nothing is in the way."""
    if not has_room(play.state, character, item):
        free = max(2 * capacity(play.state, character) - character.load, 0)
        reason = f"{character.name} has no room for {item.name}, with {in_slots(free)} free."
        play.forbid(reason, "inventory.sizes")
    item.id = item.id or play.new_id("item")
    character.items[item.id] = item
    gripped = character.scene.weak_grip and (item.is_shield or hands_for(item) > 1)
    item.equipped = False
    fits = item.wearable and not gripped and not in_the_way(play.state, character, item)
    rule = "inventory.arcana" if item.arcana else "inventory.sizes"
    play.why(f"{item.name}: {in_slots(item.half_slots)}, {in_slots(character.load)} in all", rule)
    set_equipped(play, character, item, fits)
    effect.gather(GAINED, [item.kind], Handling(play, character, item))


READYING: Moment[Subject, Line] = Moment("why a weapon needs no drawing")


def draw(play: Playing, character: Character, item: Item) -> bool:
    """Wear or wield something. True if that used the turn's action, as a second move."""
    if character.scene.weak_grip and (item.is_shield or hands_for(item) > 1):
        reason = f"{character.name}'s hand is too weak for {item.name} until the scene ends."
        play.forbid(reason, "armor.shield-sacrifice")
    turn, ends_turn = character.turn, False
    at_hand = item.weapon != "none" and first(READYING, character, Subject(play.state, character))
    if play.state.fight and turn and turn.drew and not at_hand:
        ends_turn = take_moves(play, character)
    stowed = in_the_way(play.state, character, item)
    instead = f" in place of {listed([each.name for each in stowed])}" if stowed else ""
    play.tell(f"{character.name} readies {item.name}{instead}.", "combat.items" if turn else "")
    for each in stowed:
        if shared := each.places & item.places:
            play.why(f"Only one thing fits on the {min(shared)}", "arcana.wearing")
        set_equipped(play, character, each, False)
    set_equipped(play, character, item, True)
    if at_hand:
        play.explain([at_hand])
    elif turn:
        turn.drew = True
    return ends_turn


@action("item.add", "Add gear", rule="inventory.sizes")
def add(
    play: Playing, character: Own, gear: Annotated[Listing, Pick(_listed), Label("Item")]
) -> None:
    """From the book's lists."""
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
    take_turn(play, character)
    if draw(play, character, item):
        finish(play, character)


@action("item.use", "Use an item", rule="combat.items")
def use(
    play: Playing,
    character: Own,
    item: Carried,
    cost: Annotated[Literal["move", "action"], Label("In a fight it takes")] = "move",
) -> None:
    """One of its uses is spent, if it counts them."""
    require_touch(play, character)
    if item.purpose == "oil" and not item.kind:
        raise NotNow(f"{item.name} works only when it is applied in a long rest.")
    takes = cost if item.takes == "either" else item.takes
    ends_turn = takes == "action"
    if takes == "move":
        ends_turn = take_moves(play, character)
    else:
        (take_action if ends_turn else require_standing)(play, character)
    play.tell(f"{character.name} uses {item.name}.", "combat.items" if play.state.fight else "")
    using = Using(play, character, item)
    effect.gather(USING, [item.kind], using)
    if item.also:
        second = Using(play, character, replace(item, kind=item.also))
        effect.gather(USING, [item.also], second)
        using.test = using.test or second.test
    if item.purpose == "food":
        eat(play, character, item)
    elif item.uses and using.spends and item.id in character.items:
        use_up(play, character, item, rule_of(item.kind) or "inventory.ammunition")
    if ends_turn and isinstance(using.test, Test):
        finish_after(using.test)
    elif ends_turn:
        finish(play, character)


def require_touch(play: Playing, character: Character) -> None:
    if bar := first(TOUCHING, character, Subject(play.state, character)):
        play.forbid(bar.text, *bar.rules)


def carried(character: Character, purpose: str) -> Item | None:
    return next((item for item in character.items.values() if item.purpose == purpose), None)


def eat(play: Playing, character: Character, food: Item) -> None:
    if character.hungry:
        character.hungry = False
        play.tell(f"{character.name} eats, and is hungry no more.", "inventory.rations")
    use_up(play, character, food, "inventory.rations")


def use_up(play: Playing, character: Character, item: Item, rule: str) -> None:
    item.uses = max(item.uses - 1, 0)
    play.why(f"{character.name}'s {item.name}: {item.uses or 'none'} left", rule)
    if not item.uses and item.weapon == "none" and not item.arcana:
        del character.items[item.id]


@action("item.drop", "Drop an item")
def put_down(play: Playing, character: Own, item: Carried) -> None:
    """It lies where you stand, for anyone to pick up."""
    require_touch(play, character)
    if item.arcana:
        play.forbid("Arcana cannot be lost.", "inventory.arcana")
    drop(play, character, item)
    play.tell(f"{character.name} drops {item.name}.")


def _hand_over(play: Playing, character: Character, item: Item) -> None:
    require_touch(play, character)
    set_equipped(play, character, item, False)
    if item.is_shield:
        character.scene.stances.pop("armor.shield-wall", None)


declare_holders(ACTIONS, lambda scope: scope.state.characters.values(), give, _hand_over)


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


@action("item.repair", "Repair an item", when=AT_PEACE, rule="armor.equipment-damage")
def repair(play: Playing, character: Own, item: Carried) -> None:
    """Undo what critical failures did to it."""
    if not (item.spoiled or item.dents):
        raise NotNow(f"{item.name} is not damaged.")
    item.spoiled = item.dents = 0
    play.tell(f"{character.name}'s {item.name} is repaired.", "armor.equipment-damage")
