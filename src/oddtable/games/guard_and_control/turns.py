"""Whose turn it is, and what stops someone from taking it."""

from oddtable.games.guard_and_control.scars import INCAPACITATED, open_scars, scar_rule
from oddtable.games.guard_and_control.vitals import AT_ZERO
from oddtable.games.guard_and_control.world import Creature, Playing, World


def acting(world: World) -> list[Creature]:
    """Everyone on their feet whose side has the turn."""
    if not (fight := world.fight) or fight.phase == "initiative":
        return []
    if fight.phase == "foes":
        return world.enemies
    party = [each for each in world.party if each.standing]
    if fight.phase == "party":
        return party
    return [each for each in party if (each.id in fight.quick) == (fight.phase == "quick")]


def due(world: World) -> list[Creature]:
    """Those of the acting side who have yet to say what they do."""
    done = [*world.declared, *(world.fight.acted if world.fight else ())]
    return [each for each in acting(world) if each.id not in done and not each.zeroed]


def is_stunned(world: World, creature: Creature) -> bool:
    defiant = world.fight and creature.id in world.fight.defiant
    return bool(creature.suffers("stunned")) and not defiant


def require_able(play: Playing, creature: Creature) -> None:
    if not creature.standing:
        play.forbid(f"{creature.name} is out of the action.", "critical.effect")
    for word, rule in (AT_ZERO[each] for each in creature.zeroed):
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
        if creature not in acting(play.state):
            play.forbid(f"It is not {creature.name}'s turn.", "combat.initiative")
        elif creature.id in fight.acted:
            play.forbid(f"{creature.name} has already acted.", "combat.turn")


def take_action(play: Playing, creature: Creature) -> None:
    """Spend its action on something other than an attack."""
    require_turn(play, creature)
    play.state.declared.pop(creature.id, None)
    if play.state.fight:
        play.state.fight.acted.append(creature.id)
