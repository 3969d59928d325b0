"""What comes out of a pack and then the party's stores, and goes back: treasures and food."""

from oddtable.engine.board import STASH, Store
from oddtable.engine.explanation import count
from oddtable.games.haunted_matter.fatigue import has_room
from oddtable.games.haunted_matter.inventory import give
from oddtable.games.haunted_matter.item_effects import part_with
from oddtable.games.haunted_matter.tables import GEAR
from oddtable.games.haunted_matter.things.catalogue import fresh
from oddtable.games.haunted_matter.world import Character, Item, Playing, World

TREASURE = "wealth.treasure"


def holders(world: World, *characters: Character) -> list[Character | Store[Item]]:
    """Their packs, the stash, and then the party's other stores."""
    return [*characters, *sorted(world.stores.values(), key=lambda store: store.id != STASH)]


def within_reach(
    world: World, purpose: str, *characters: Character
) -> list[tuple[dict[str, Item], Item]]:
    """Treasures or food, each with where it lies, in the order in which they are used up."""
    packs = (holder.items for holder in holders(world, *characters))
    return [(held, each) for held in packs for each in held.values() if each.purpose == purpose]


def treasures_of(world: World, character: Character) -> int:
    """Their own, and the party's."""
    return len(within_reach(world, "treasure", character))


def pay_treasures(play: Playing, character: Character, n: int, rule: str) -> None:
    """Where the GM allows a payment that cannot be met, it takes what there is."""
    purse = within_reach(play.state, "treasure", character)
    if len(purse) < n:
        price = count(n, "treasure")
        play.forbid(f"That costs {price}, and {character.name} can find {len(purse)}.", rule)
    if paid := purse[:n]:
        shared = sum(held is not character.items for held, _ in paid)
        source = f", {shared} from the party's stores" if shared else ""
        text = f"{character.name} pays {count(len(paid), 'treasure')}{source}"
        play.why(text, *dict.fromkeys((rule, TREASURE)))
    for held, item in paid:
        del held[item.id]


def take_rations(world: World, character: Character, meals: int) -> None:
    for held, item in within_reach(world, "food", character):
        eaten = min(meals, max(item.uses, 1))
        meals, item.uses = meals - eaten, item.uses - eaten
        if eaten and item.uses <= 0:
            del held[item.id]


def hand_to(play: Playing, character: Character | None, item: Item) -> None:
    """Into the pack if it fits, and otherwise into the party's stash."""
    if character and has_room(play.state, character, item):
        give(play, character, item)
        return
    item.id, item.equipped = item.id or play.new_id("item"), False
    play.state.stores[STASH].items[item.id] = item
    if character:
        play.why(f"{character.name} has no room, so {item.name} is stashed", "inventory.sizes")


def give_up(play: Playing, holder: Character | Store[Item], item: Item) -> None:
    if isinstance(holder, Character):
        part_with(play, holder, item)
    else:
        del holder.items[item.id]


def gain_treasures(play: Playing, character: Character | None, n: int) -> None:
    for _ in range(n):
        hand_to(play, character, fresh(GEAR["treasure"]))
