"""The game's actions, and the kinds of argument that they share."""

from typing import Annotated

from oddtable.engine.actions import Actions, When
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.games.cairn_family import picks
from oddtable.games.guard_and_control.world import Ability, Creature, Item, World

ACTIONS = Actions()
action = ACTIONS.add
stage = ACTIONS.stage

IN_FIGHT = When(lambda world: world.fight is not None, "There is no fight on.")
AT_PEACE = When(lambda world: world.fight is None, "End the fight first.")


def _own(scope: Scope[World]) -> list[Creature]:
    return [each for each in scope.state.characters.values() if _at_hand(scope, each)]


def _actors(scope: Scope[World]) -> list[Creature]:
    return [each for each in _in_sight(scope) if _at_hand(scope, each)]


def _at_hand(scope: Scope[World], creature: Creature) -> bool:
    return creature.alive and scope.viewer.holds(creature)


def _in_sight(scope: Scope[World]) -> list[Creature]:
    return [
        each for each in (*scope.state.characters.values(), *scope.state.revealed) if each.alive
    ]


def _others(scope: Scope[World]) -> list[Creature]:
    """Those of the other side come first."""
    actor = scope.chosen.get("creature") or scope.chosen.get("character")
    others = [each for each in _in_sight(scope) if each is not actor and each.state != "fled"]
    return sorted(others, key=lambda each: bool(actor and each.is_foe == actor.is_foe))


_party = Pick(lambda scope: scope.state.party)

Own = Annotated[Creature, Pick(_own), Label("Character")]
Living = Annotated[Creature, _party, Label("Character")]
Several = Annotated[list[Creature], _party, Label("Who")]
Actor = Annotated[Creature, Pick(_actors), Label("Who")]
Seen = Annotated[Creature, Pick(_in_sight), Label("Who")]
SeveralSeen = Annotated[list[Creature], Pick(_in_sight), Label("Who")]
Other = Annotated[Creature, Pick(_others), Label("Target")]
Others = Annotated[list[Creature], Pick(_others), Label("Targets")]
Foe = Annotated[Creature, Pick(lambda scope: scope.state.enemies), Label("Whom")]
# The dead and the hidden are among these, so they are for the rules' stages and the GM.
Anyone = Annotated[Creature, Pick(lambda scope: scope.state.creatures), Label("Who")]
Carried = Annotated[Item, Pick(picks.carried), Label("Item")]
Saved = Annotated[Ability, Label("Ability")]
