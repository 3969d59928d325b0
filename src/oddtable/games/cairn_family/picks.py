"""Sources for `Pick`. Each game wraps them with its own creature and item types."""

from collections.abc import Iterable
from typing import Any

from oddtable.engine.parameters import Scope
from oddtable.games.cairn_family.records import World

Anywhere = Scope[World[Any, Any]]


def own_characters(scope: Anywhere) -> list[Any]:
    return [each for each in scope.state.characters.values() if scope.viewer.holds(each)]


def own_creatures(scope: Anywhere) -> list[Any]:
    """For the GM these include hidden foes, so mind each line's audience."""
    return scope.state.creatures if scope.viewer.gm else own_characters(scope)


def characters(scope: Anywhere) -> list[Any]:
    return list(scope.state.characters.values())


def in_sight(scope: Anywhere) -> list[Any]:
    return [*characters(scope), *scope.state.revealed]


def all_foes(scope: Anywhere) -> list[Any]:
    """Hidden ones too: for the GM's actions and the rules' stages only."""
    return list(scope.state.foes.values())


def carried(scope: Anywhere) -> Iterable[Any]:
    """The items of the earlier argument called `character` or `creature`."""
    owner = scope.chosen.get("character") or scope.chosen.get("creature")
    return owner.items.values() if owner else ()
