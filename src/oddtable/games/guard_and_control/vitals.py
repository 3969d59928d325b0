"""What a creature's numbers and load mean for it: death, a full burden, Fatigue, deprivation."""

from oddtable.engine.explanation import count
from oddtable.games.cairn_family import time
from oddtable.games.cairn_family.slots import shed
from oddtable.games.guard_and_control.moments import KILLED, Befallen, gather
from oddtable.games.guard_and_control.world import (
    ABILITIES,
    MOST_FATIGUE,
    Ability,
    Creature,
    Item,
    Playing,
)

OVERBURDENED = "no free slot"
AT_ZERO: dict[Ability, tuple[str, str]] = {
    "dexterity": ("paralyzed", "attribute.zero-dex"),
    "control": ("delirious", "attribute.zero-ctrl"),
}
_MAXIMA = [(number, f"max_{number}") for number in (*ABILITIES, "guard")]


def kill(play: Playing, creature: Creature, rule: str, how: str = "") -> None:
    """`how` follows "Mara dies", as in "in the dark"."""
    if not creature.alive:
        return
    creature.state, creature.dies_at, creature.panicked = "dead", None, False
    creature.conditions, creature.deprived = {}, {}
    play.state.declared.pop(creature.id, None)
    if creature.detachment:
        play.tell(f"{creature.name} is destroyed.", "detachment.critical", to=creature.audience)
    else:
        play.tell(f"{creature.name} dies {how}".strip() + ".", rule, to=creature.audience)
    gather(KILLED, Befallen(play, creature))


def deprive(play: Playing, creature: Creature, cause: str, rule: str = "deprived.gain") -> None:
    """Deprived until `cairn_family.time.relieve` is called with the same cause."""
    time.deprive(play, creature, cause, rule)


def add_fatigue(
    play: Playing,
    creature: Creature,
    reason: str,
    rule: str,
    amount: int = 1,
    *,
    hazard: bool = False,
) -> None:
    """`reason` follows "takes 1 Fatigue". With no slot free, a hazard deprives instead."""
    if not (creature.is_pc and creature.alive and amount):
        return
    if hazard and play.state.is_full(creature):
        deprive(play, creature, OVERBURDENED, rule)
        return
    creature.fatigue = min(creature.fatigue + amount, MOST_FATIGUE)
    play.tell(
        f"{creature.name} takes {amount} Fatigue {reason}".strip() + ".", rule, "fatigue.slot"
    )
    settle(play, creature)


def consumable(creature: Creature, kind: str) -> Item | None:
    """The first thing carried that serves as a `kind`, such as a ration."""
    return next((item for item in creature.items.values() if item.kind == kind), None)


def spend(play: Playing, creature: Creature, item: Item, rule: str) -> None:
    """Use up one of a bundle or stack, or the whole of anything else."""
    item.uses = max(item.uses - 1, 0)
    if not item.uses:
        del creature.items[item.id]
    text = f"{creature.name} uses {item.name}: {item.uses or 'none'} left."
    play.tell(text, rule, to=creature.numbers_audience)
    settle(play, creature)


def keep_in_range(creature: Creature) -> None:
    for number, most in _MAXIMA:
        if getattr(creature, number) > getattr(creature, most):
            setattr(creature, number, getattr(creature, most))


def settle(play: Playing, creature: Creature) -> None:
    """Apply what its numbers and load now mean. Call it after any change to either."""
    keep_in_range(creature)
    if not creature.strength:
        kill(play, creature, "attribute.zero-str", "at 0 STR")
    if not creature.alive:
        return
    if creature.state == "critical":
        time.start_dying(play.state, creature)
    elif creature.dies_at is not None and not _in_shock(creature):
        creature.dies_at = None
    zeroed = [ability for ability in AT_ZERO if not getattr(creature, ability)]
    for ability in zeroed:
        if ability not in creature.zeroed:
            word, rule = AT_ZERO[ability]
            play.tell(f"{creature.name} is {word}.", rule, to=creature.audience)
    creature.zeroed = zeroed
    if creature.panicked and creature.guard:
        creature.guard = 0
        text = f"{creature.name} has no Guard while panicking."
        play.tell(text, "panic.effect", to=creature.numbers_audience)
    if not creature.is_foe:
        _weigh(play, creature)


def _in_shock(creature: Creature) -> bool:
    return any(scar.open and scar.number == 10 for scar in creature.scars)


def _weigh(play: Playing, creature: Creature) -> None:
    world = play.state
    free = world.house_rules.slots - world.load(creature)
    if free < 0:
        shed(play, creature, [*creature.items.values()], -free, "inventory.slots")
    if free > 0 or not world.is_full(creature):
        time.relieve(play, creature, OVERBURDENED, "inventory.slots")
    elif creature.guard:
        creature.guard = 0
        play.tell(f"{creature.name} has no free slot, and so no Guard.", "guard.full-burden")
        _explain_load(play, creature)


def _explain_load(play: Playing, creature: Creature) -> None:
    for item in creature.items.values():
        rule = {"petty": "inventory.petty", "bulky": "inventory.bulky"}.get(item.size, "")
        if item.pack:
            rule = "inventory.gear-pack"
        elif item.packing != "single":
            rule = "inventory.bundle-and-stack"
        play.why(f"{item.name}: {count(int(item.slots), 'slot')}", rule or "inventory.slots")
    for name, slots, rule in (
        ("Coins", play.state.coin_slots(creature), "inventory.coins"),
        ("Fatigue", creature.fatigue, "fatigue.slot"),
        ("Wounds and other burdens", len(creature.burdens), "inventory.other-burdens"),
    ):
        if slots:
            play.why(f"{name}: {count(slots, 'slot')}", rule)
