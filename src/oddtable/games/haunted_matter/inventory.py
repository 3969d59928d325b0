"""What a pack and two hands can hold, and how things come into them and are used up."""

from typing import Annotated

from oddtable.engine.effects import Moment, total
from oddtable.engine.explanation import Line, listed
from oddtable.engine.parameters import Label, Pick
from oddtable.games.haunted_matter.contexts import Attempt, Subject
from oddtable.games.haunted_matter.fatigue import capacity, has_room, in_slots
from oddtable.games.haunted_matter.homebrew_shelves import GEAR_SHELF
from oddtable.games.haunted_matter.item_effects import GAINED, Handling, set_equipped
from oddtable.games.haunted_matter.moments import LIMBS, POOL, always, effect, first, gather
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.repertoire import reconsider
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.tables import Gear, weapon_of
from oddtable.games.haunted_matter.turns import take_moves
from oddtable.games.haunted_matter.world import Character, Item, Playing, World

BODY = ("light", "medium", "heavy")
DAMAGE = "armor.equipment-damage"
Ware = Annotated[Gear, Pick(GEAR_SHELF.choices), Label("Item")]
TOUCHING: Moment[Subject, Line] = Moment("why a character cannot use, take or drop anything")
READYING: Moment[Subject, Line] = Moment("why a weapon needs no drawing")


def _underdressed(attempt: Attempt) -> bool:
    return attempt.world.cold and not carried(attempt.character, "warmth")


_warm_clothes = always("inventory.warm-clothes", needs=Need.HARDSHIP)
_warm_clothes.gives(POOL, Stat.DICE, -1, "no warm clothing", _underdressed)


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


def _slips(character: Character, item: Item) -> bool:
    return character.scene.weak_grip and (item.is_shield or hands_for(item) > 1)


def give(play: Playing, character: Character, item: Item) -> None:
    """Put an item in someone's pack, wearing or wielding it if nothing is in the way."""
    if not has_room(play.state, character, item):
        free = max(2 * capacity(play.state, character) - character.load, 0)
        reason = f"{character.name} has no room for {item.name}, with {in_slots(free)} free."
        play.forbid(reason, "inventory.sizes")
    item.id = item.id or play.new_id("item")
    character.items[item.id] = item
    reconsider(play.state)
    item.equipped = False
    hindered = _slips(character, item) or in_the_way(play.state, character, item)
    rule = "inventory.arcana" if item.arcana else "inventory.sizes"
    play.why(f"{item.name}: {in_slots(item.half_slots)}, {in_slots(character.load)} in all", rule)
    set_equipped(play, character, item, item.wearable and not hindered)
    effect.gather(GAINED, [item.kind], Handling(play, character, item))


def draw(play: Playing, character: Character, item: Item) -> bool:
    """Wear or wield something. True if that used the turn's action, as a second move."""
    if _slips(character, item):
        reason = f"{character.name}'s hand is too weak for {item.name} until the scene ends."
        play.forbid(reason, "armor.shield-sacrifice")
    turn, ends_turn = character.turn, False
    now = Subject(play.state, character)
    at_hand = first(READYING, character, now) if item.weapon != "none" else None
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


def repair(play: Playing, character: Character, item: Item, rule: str = DAMAGE) -> None:
    item.spoiled = item.dents = 0
    play.tell(f"{character.name}'s {item.name} is repaired.", rule)
