"""Moves that only so many people may make about the same thing."""

from oddtable.games.haunted_matter.contexts import Passing
from oddtable.games.haunted_matter.moments import SCENE_ENDING, SESSION_ENDED, effect
from oddtable.games.haunted_matter.moves.catalog import MOVES, Move
from oddtable.games.haunted_matter.records.moves import Try
from oddtable.games.haunted_matter.world import Character, World

_tries = effect("roll.general-test/moves")


def used_up(world: World, character: Character, move: Move, about: str = "") -> bool:
    """Tries that name no subject are taken to be about the same one."""
    if not (limit := move.limit):
        return False
    same = (move.id, about.casefold())
    tried = {each.character for each in world.plots.tries if (each.move, each.about) == same}
    repeats = character.id in tried and not limit.again
    return repeats or (limit.people is not None and len(tried - {character.id}) >= limit.people)


def note_try(world: World, character: Character, move: Move, about: str) -> None:
    if (new := Try(move.id, about.casefold(), character.id)) not in world.plots.tries:
        world.plots.tries.append(new)


def _forget(world: World, *periods: str) -> None:
    over = [id for id, move in MOVES.items() if move.limit and move.limit.per in periods]
    world.plots.tries = [each for each in world.plots.tries if each.move not in over]


@_tries.on(SCENE_ENDING)
def _scene_ends(passing: Passing) -> None:
    _forget(passing.world, "scene")


@_tries.on(SESSION_ENDED)
def _session_ends(passing: Passing) -> None:
    _forget(passing.world, "scene", "session")
