"""Whose turn it is, and what stops someone from taking it."""

from collections.abc import Iterable, Iterator

from oddtable.games.guard_and_control.scars import INCAPACITATED, open_scars, scar_rule
from oddtable.games.guard_and_control.vitals import AT_ZERO
from oddtable.games.guard_and_control.world import Creature, Fight, Playing, World


def has_turn(fight: Fight, creature: Creature) -> bool:
    """Whether it is on its feet, and among those whose turn it is."""
    if creature.state != "up":
        return False
    if creature.role == "foe":
        return fight.phase == "foes" and not creature.hidden
    return fight.phase in ("party", "quick" if creature.id in fight.quick else "slow")


def _side(world: World, fight: Fight) -> Iterable[Creature]:
    return (world.foes if fight.phase == "foes" else world.characters).values()


def acting(world: World) -> list[Creature]:
    fight = world.fight
    return [each for each in _side(world, fight) if has_turn(fight, each)] if fight else []


def _due(world: World) -> Iterator[Creature]:
    if fight := world.fight:
        for each in _side(world, fight):
            spoken = each.id in world.declared or each.id in fight.acted
            if not (spoken or each.zeroed) and has_turn(fight, each):
                yield each


def due(world: World) -> list[Creature]:
    """Those of the acting side who have yet to say what they do."""
    return [*_due(world)]


def all_have_spoken(world: World) -> bool:
    return next(_due(world), None) is None


def is_stunned(world: World, creature: Creature) -> bool:
    if not creature.suffers("stunned"):
        return False
    return not (world.fight and creature.id in world.fight.defiant)


def require_able(play: Playing, creature: Creature) -> None:
    if not creature.standing:
        play.forbid(f"{creature.name} is out of the action.", "critical.effect")
    for ability in creature.zeroed:
        word, rule = AT_ZERO[ability]
        play.forbid(f"{creature.name} is {word}.", rule)
    if is_stunned(play.state, creature):
        stun = creature.suffers("stunned")[0]
        play.forbid(f"{creature.name} cannot act: {stun.name}.", stun.rule)


def is_mobile(creature: Creature) -> bool:
    return not (creature.suffers("held") or open_scars(creature, INCAPACITATED))


def require_mobile(play: Playing, creature: Creature) -> None:
    for hold in creature.suffers("held"):
        play.forbid(f"{creature.name} cannot move: {hold.name}.", hold.rule)
    if open_scars(creature, INCAPACITATED):
        play.forbid(f"{creature.name} is incapacitated.", scar_rule(INCAPACITATED))


def require_turn(play: Playing, creature: Creature) -> None:
    require_able(play, creature)
    if fight := play.state.fight:
        if not has_turn(fight, creature):
            play.forbid(f"It is not {creature.name}'s turn.", "combat.initiative")
        elif creature.id in fight.acted:
            play.forbid(f"{creature.name} has already acted.", "combat.turn")


def take_action(play: Playing, creature: Creature) -> None:
    """Spend its action on something other than an attack."""
    require_turn(play, creature)
    play.state.declared.pop(creature.id, None)
    if play.state.fight:
        play.state.fight.acted.append(creature.id)
