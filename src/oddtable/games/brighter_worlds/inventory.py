"""Bulk, hands and ammunition, and what a creature's load and numbers mean."""

from typing import Annotated

from oddtable.engine.parameters import Label
from oddtable.games.brighter_worlds.picks import action
from oddtable.games.brighter_worlds.rolls import RANK
from oddtable.games.brighter_worlds.world import ATTRIBUTES, Creature, Item, Kind, Playing, World
from oddtable.games.cairn_family.time import deprive, relieve, start_dying

OVERLOADED, CONCENTRATING = "too many bulky items", "concentrating on a spell"
_MAXIMA = {each: f"max_{each}" for each in ATTRIBUTES}


def tidy(world: World) -> None:
    for creature in world.creatures:
        _keep_in_range(creature)


def _keep_in_range(creature: Creature) -> None:
    creature.grit = min(creature.grit, creature.max_grit)
    for each, most in _MAXIMA.items():
        if RANK[die := getattr(creature, each)] > RANK[getattr(creature, most)]:
            setattr(creature, most, die)


def settle(play: Playing, creature: Creature) -> None:
    world = play.state
    _keep_in_range(creature)
    if not creature.is_foe and creature.bulk > world.house_rules.bulky_limit:
        deprive(play, creature, OVERLOADED, "inventory.bulky-limit")
    else:
        relieve(play, creature, OVERLOADED, "inventory.bulky-limit")
    if not creature.standing:
        creature.sustaining = ""
    if creature.sustaining:
        deprive(play, creature, CONCENTRATING, "magic.concentration")
    else:
        relieve(play, creature, CONCENTRATING, "magic.concentration")
    if creature.state != "incapacitated":
        creature.dies_at = None
    elif creature.dies_at is None:
        start_dying(world, creature)
        text = f"{creature.name} is down, and has an hour to live unless helped."
        play.tell(text, "critical.incapacitated", to=creature.audience)


def use_both_hands(play: Playing, creature: Creature, item: Item) -> None:
    for shield in creature.items.values():
        if shield.kind == "shield" and shield.equipped and shield is not item:
            shield.equipped = False
            text = f"{item.name} takes both hands, so {creature.name} puts {shield.name} away."
            play.tell(text, "inventory.bulky-hands", to=creature.numbers_audience)


def carried(creature: Creature, kind: Kind) -> Item | None:
    return next((item for item in creature.items.values() if item.kind == kind), None)


def use_up(items: dict[str, Item], item: Item) -> str:
    """Spend one use, or the item itself, and say what is left."""
    item.uses = max(item.uses - 1, 0)
    if not item.uses:
        items.pop(item.id, None)
    return f"{item.name}, {item.uses or 'none'} left"


def counts_shots(world: World, creature: Creature, weapon: Item) -> bool:
    return weapon.kind == "ranged" and world.ammunition_short and not creature.is_foe


def spend_ammunition(play: Playing, creature: Creature, weapon: Item) -> None:
    """A weapon with uses is special ammunition. Ordinary shots count only in a shortage."""
    if weapon.uses:
        text = f"Spent: {use_up(creature.items, weapon)}."
        play.tell(text, "combat.special-ammo", to=creature.numbers_audience)
        settle(play, creature)
    elif counts_shots(play.state, creature, weapon):
        if quiver := carried(creature, "ammunition"):
            play.tell(f"Spent: {use_up(creature.items, quiver)}.", "combat.ammo")
        else:
            play.forbid(f"{creature.name} has nothing left to shoot.", "combat.ammo")


@action("ammunition", "Declare ammunition short or plentiful", who="gm", rule="combat.ammo")
def ammunition(play: Playing, short: Annotated[bool, Label("It is short")] = True) -> None:
    """In a shortage, each of the party's shots uses up one piece."""
    play.state.ammunition_short = short
    play.tell(f"Ammunition is {'counted' if short else 'plentiful'} from now on.", "combat.ammo")
