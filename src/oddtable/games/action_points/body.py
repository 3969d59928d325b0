"""Load, Fatigue, Armor and zeroed attributes: what a creature's numbers mean."""

from collections.abc import Iterator

from oddtable.engine.effects import total
from oddtable.engine.explanation import Line, why
from oddtable.games.action_points.marks import (
    BARRED,
    DIED,
    EFFECTS,
    HEALED,
    SETTLED,
    Bearer,
    Deed,
    gather,
    happen,
    trait,
)
from oddtable.games.action_points.world import ATTRIBUTES, Creature, Mark, Playing, World
from oddtable.games.cairn_family.damage import armor_reasons, armor_worn
from oddtable.games.cairn_family.records import MOST_ARMOR
from oddtable.games.cairn_family.slots import shed
from oddtable.games.cairn_family.time import relieve

FULL = "inventory.slots"
MAXIMUMS = [(number, f"max_{number}") for number in ("hp", "ap", *ATTRIBUTES)]
DOWN = {"critical": "can only crawl", "stable": "needs a short rest first"}


def slots_of(world: World, creature: Creature) -> int:
    slots = world.house_rules.slots - creature.lost_slots
    for limit in trait(creature, "most slots"):
        slots = min(slots, limit.amount)
    return max(slots, 0)


def free_slots(world: World, creature: Creature) -> int:
    return max(slots_of(world, creature) - creature.load, 0)


def armor(creature: Creature) -> int:
    return min(_uncapped_armor(creature), MOST_ARMOR)


def _uncapped_armor(creature: Creature) -> int:
    return armor_worn(creature) + total(trait(creature, "armor"), "armor")


def explain_armor(creature: Creature) -> Iterator[Line]:
    to = creature.numbers_audience
    yield from armor_reasons(creature)
    for item in creature.items.values():
        if item.armor and not item.equipped:
            yield why(f"{item.name} is not worn, and gives no Armor", "armor.worn", to=to)
    for each in trait(creature, "armor"):
        yield why(f"+{each.amount} Armor: {each.label}", each.rule, to=to)
    if (whole := _uncapped_armor(creature)) > MOST_ARMOR:
        yield why(f"Armor {whole} counts as {MOST_ARMOR}", "armor.cap", to=to)


def hindrances(creature: Creature, deed: Deed = "act") -> list[tuple[str, str]]:
    """Each reason why it cannot do this, with the rule."""
    found = gather(BARRED, creature, deed) if creature.marks else []
    if creature.state in DOWN:
        found.append((DOWN[creature.state], "critical.pc"))
    if not creature.dexterity:
        found.append(("is paralyzed", "attribute.zero-dex"))
    if not creature.willpower:
        found.append(("is delirious", "attribute.zero-wil"))
    return found


def require_able(play: Playing, creature: Creature, deed: Deed = "act") -> None:
    for reason, rule in hindrances(creature, deed):
        play.forbid(f"{creature.name} {reason}.", rule)


def kill(play: Playing, creature: Creature, words: str, rule: str) -> None:
    creature.state, creature.dies_at, creature.held = "dead", None, []
    play.tell(f"{creature.name} {words}.", rule, to=creature.audience)
    happen(DIED, play, creature)


def tire(play: Playing, creature: Creature, amount: int, rule: str) -> None:
    """Fatigue pushes gear out, and is ignored once nothing is left to push."""
    if not amount:
        return
    fixed = sum(int(item.slots) for item in creature.items.values() if item.id in _fixed(creature))
    room = slots_of(play.state, creature) - creature.fatigue - creature.tumors - fixed
    if (amount := min(amount, room)) > 0:
        creature.fatigue += amount
        to = creature.numbers_audience
        play.tell(f"{creature.name} gains {amount} Fatigue.", rule, to=to)
        play.why(f"Fatigue now fills {creature.fatigue} of their slots", "fatigue.slot", to=to)
        _bear_load(play, creature, "fatigue.full-inventory")


def heal_mark(play: Playing, creature: Creature, mark: Mark) -> None:
    mark.healed = True
    bearer = Bearer(play, creature, mark.effect)
    bearer.tell(f"is over it: {mark.name}.")
    if not creature.mark(mark.effect):
        relieve(play, creature, mark.name, mark.rule)
    EFFECTS.gather(HEALED, [mark.effect], bearer)


def settle(play: Playing, creature: Creature) -> None:
    keep_in_range(creature)
    if creature.state != "dead":
        happen(SETTLED, play, creature)
    if creature.state == "dead":
        return
    if not creature.strength:
        if creature.detachment:
            kill(play, creature, "is destroyed", "detachment.destroyed")
        else:
            kill(play, creature, "has no STR left, and dies", "attribute.zero-str")
    else:
        _bear_load(play, creature, FULL)


def keep_in_range(creature: Creature) -> None:
    for number, maximum in MAXIMUMS:
        if getattr(creature, number) > (most := getattr(creature, maximum)):
            setattr(creature, number, most)
    if creature.state != "critical":
        creature.dies_at = None


def _fixed(creature: Creature) -> set[str]:
    return {mark.item for mark in creature.marks if not mark.healed}


def _bear_load(play: Playing, creature: Creature, rule: str) -> None:
    if creature.is_foe:
        return
    if (excess := creature.load - slots_of(play.state, creature)) < 0:
        return
    loose = [item for item in creature.items.values() if item.id not in _fixed(creature)]
    shed(play, creature, loose, excess, rule)
    if creature.hp and not free_slots(play.state, creature):
        creature.hp = 0
        play.tell(f"{creature.name} has no free slot, and so falls to 0 HP.", FULL)
