"""The game's actions, and the kinds of argument that they share."""

from typing import Annotated

from oddtable.engine.actions import Actions, When
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.games.brighter_worlds.homebrew_shelves import CALLING_SHELF
from oddtable.games.brighter_worlds.world import Attribute, Calling, Creature, Item, World
from oddtable.games.cairn_family import picks
from oddtable.games.cairn_family.sides import Position

ACTIONS = Actions()
action = ACTIONS.add
stage = ACTIONS.stage

IN_FIGHT = When(lambda world: world.fight is not None, "There is no fight on.")
AT_PEACE = When(lambda world: world.fight is None, "End the fight first.")


def _actors(scope: picks.Anywhere) -> list[Creature]:
    return [each for each in picks.in_sight(scope) if scope.viewer.holds(each) and each.alive]


def _others(scope: picks.Anywhere) -> list[Creature]:
    actor = scope.chosen.get("creature") or scope.chosen.get("character")
    others = [each for each in picks.in_sight(scope) if each is not actor and each.alive]
    return sorted(others, key=lambda each: actor is not None and each.side == actor.side)


def _own(scope: Scope[World]) -> list[Creature]:
    return [each for each in scope.state.party if scope.viewer.holds(each)]


Own = Annotated[Creature, Pick(_own), Label("Character")]
Actor = Annotated[Creature, Pick(_actors), Label("Who")]
# Hidden foes are among these, so mind each line's audience.
Anyone = Annotated[Creature, Pick(picks.own_creatures), Label("Who")]
Several = Annotated[list[Creature], Pick(lambda scope: scope.state.party), Label("Who")]
Opponent = Annotated[Creature, Pick(_others), Label("Against")]
Targets = Annotated[list[Creature], Pick(_others), Label("Targets")]
Spent = Annotated[list[Item], Pick(picks.carried), Label("Components used up")]
Called = Annotated[Calling, Pick(CALLING_SHELF.choices), Label("Calling")]
Tested = Annotated[Attribute, Label("Attribute")]
Placed = Annotated[Position, Label("Position")]
