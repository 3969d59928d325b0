"""The game's actions, and the kinds of argument that they share."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Struct

from oddtable.engine.actions import Actions, When
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.games.haunted_matter.tables import bare_hands
from oddtable.games.haunted_matter.words import GROUP_OF, titled
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Item, World, Zone

ACTIONS = Actions()
action = ACTIONS.add
stage = ACTIONS.stage

IN_FIGHT = When(lambda world: world.fight is not None, "There is no fight on.")
AT_PEACE = When(lambda world: world.fight is None, "End the fight first.")


class TraitName(Struct):
    id: str
    name: str
    group: str


TRAITS = [TraitName(trait, titled(trait), titled(group)) for trait, group in GROUP_OF.items()]


def _held(scope: Scope[World]) -> Iterable[Character]:
    return (each for each in scope.state.characters.values() if scope.viewer.holds(each))


def _living(scope: Scope[World]) -> Iterable[Character]:
    return (each for each in scope.state.characters.values() if each.state != "dead")


def _others(scope: Scope[World]) -> Iterable[Character]:
    return (each for each in _living(scope) if each is not scope.chosen.get("character"))


def _held_creatures(scope: Scope[World]) -> Iterable[Creature]:
    return scope.state.creatures if scope.viewer.gm else _held(scope)


def _items(scope: Scope[World]) -> Iterable[Item]:
    character = scope.chosen.get("character")
    return character.items.values() if character else ()


def _weapons(scope: Scope[World]) -> Iterable[Item]:
    weapons = [item for item in _items(scope) if item.weapon != "none"]
    return [*sorted(weapons, key=lambda item: not item.equipped), bare_hands()]


Own = Annotated[Character, Pick(_held), Label("Character")]
Living = Annotated[Character, Pick(_living), Label("Character")]
Several = Annotated[list[Character], Pick(_living), Label("Who")]
Ally = Annotated[Character, Pick(_others), Label("Ally")]
Allies = Annotated[list[Character], Pick(_others), Label("Who")]
Anyone = Annotated[Creature, Pick(_held_creatures), Label("Who")]
Target = Annotated[Foe, Pick(lambda scope: scope.state.enemies), Label("Target")]
# Hidden foes are among these, so only the GM's actions and the rules' stages may take one.
AnyFoe = Annotated[Foe, Pick(lambda scope: scope.state.foes.values()), Label("Foe")]
Carried = Annotated[Item, Pick(_items), Label("Item")]
Wielded = Annotated[Item, Pick(_weapons), Label("Weapon")]
Place = Annotated[Zone, Pick(lambda scope: scope.state.zones.values()), Label("Zone")]
Trait = Annotated[str, Pick(lambda _: TRAITS), Label("Trait")]
