"""Whose turn it is, and what a turn holds."""

from typing import Annotated

from oddtable.engine.parameters import Label
from oddtable.games.brighter_worlds.picks import IN_FIGHT, Actor, action
from oddtable.games.brighter_worlds.world import Creature, Playing, World


def require_standing(play: Playing, creature: Creature) -> None:
    if not creature.standing:
        play.forbid(f"{creature.name} is in no state to act.", "critical.incapacitated")


def may_act(world: World, creature: Creature) -> bool:
    return creature.standing and not _objection(world, creature, moving=False)


def may_move(world: World, creature: Creature) -> bool:
    return creature.standing and not _objection(world, creature, moving=True)


def _objection(world: World, creature: Creature, *, moving: bool) -> tuple[str, str] | None:
    if not (fight := world.fight):
        return None
    name, done = creature.name, fight.moved if moving else fight.acted
    if creature.side != fight.turn:
        return f"It is not the turn of {name}'s side.", "combat.side-turns"
    if fight.rolling:
        return "The side's turn is over, and its attacks are being rolled.", "combat.simultaneous"
    if creature.id in done:
        return f"{name} has already {'moved' if moving else 'acted'} this turn.", "combat.turn"
    if fight.opening is not None:
        outcome = fight.opening.get(creature.id, "lose")
        if outcome == "lose":
            return f"{name} has not won the right to act first.", "combat.initiative"
        if outcome == "tie" and creature.id in fight.moved + fight.acted:
            return f"{name} tied, and may move or act but not both.", "combat.initiative"
    return None


def take_action(play: Playing, creature: Creature, *, moving: bool = False) -> None:
    require_standing(play, creature)
    if objection := _objection(play.state, creature, moving=moving):
        play.forbid(*objection)
    if fight := play.state.fight:
        (fight.moved if moving else fight.acted).append(creature.id)


@action("turn.move", "Move", when=IN_FIGHT, rule="combat.turn")
def move(play: Playing, creature: Actor) -> None:
    """Cross a room, before or after your action."""
    take_action(play, creature, moving=True)
    play.tell(f"{creature.name} moves up to 40 feet.", "combat.turn")


@action("turn.act", "Do something else with the turn", when=IN_FIGHT, rule="combat.turn")
def act(play: Playing, creature: Actor, what: Annotated[str, Label("What")] = "") -> None:
    """An action with no risk in it. For a risky one, make a Save."""
    take_action(play, creature)
    play.tell(f"{creature.name} acts{f': {what}' if what else '.'}", "combat.turn")
