"""The game's actions, and the kinds of argument that they take."""

from typing import Annotated

from oddtable.engine.actions import Actions, When
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.games.action_points.world import MOST_ADVANTAGE, Creature, World
from oddtable.games.cairn_family import picks

ACTIONS = Actions()
action, stage = ACTIONS.add, ACTIONS.stage
IN_A_FIGHT = When(lambda world: world.fight is not None, "There is no fight.")
AT_PEACE = When(lambda world: world.fight is None, "End the fight first.")


def _actors(scope: Scope[World]) -> list[Creature]:
    own = [each for each in scope.state.in_sight if scope.viewer.holds(each)]
    return sorted(own, key=lambda each: each is not scope.state.due)


def _others(scope: Scope[World]) -> list[Creature]:
    return [each for each in scope.state.in_sight if each is not scope.chosen.get("creature")]


def _party(scope: Scope[World]) -> list[Creature]:
    return [each for each in scope.state.characters.values() if each.present]


def _own_party(scope: Scope[World]) -> list[Creature]:
    return [each for each in _party(scope) if scope.viewer.holds(each)]


Actor = Annotated[Creature, Pick(_actors), Label("Who")]
Own = Annotated[Creature, Pick(_own_party), Label("Who")]
Party = Annotated[list[Creature], Pick(_party), Label("Who", hint="Nobody means everyone")]
Several = Annotated[list[Creature], Pick(_actors), Label("Who")]
Target = Annotated[Creature, Pick(_others), Label("Target")]
Targets = Annotated[list[Creature], Pick(_others), Label("Targets")]
Anyone = Annotated[Creature, Pick(picks.own_creatures)]  # for stages, which run as the GM
Advantage = Annotated[
    int, Label("Advantage", -MOST_ADVANTAGE, MOST_ADVANTAGE, "Below 0 is Disadvantage")
]
