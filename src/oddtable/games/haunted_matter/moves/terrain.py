"""Whoever pushes through difficult terrain with ease can take an ally's worst die away."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from oddtable.dice.sources import Faces, GivenDice
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label, Pick
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.amending import reread
from oddtable.games.haunted_matter.contexts import Passing, Rolled, Standing
from oddtable.games.haunted_matter.fatigue import refresh
from oddtable.games.haunted_matter.moments import (
    AMENDING,
    ON_OFFER,
    ROLLED,
    SCENE_ENDING,
    always,
    effect,
)
from oddtable.games.haunted_matter.moves.catalog import MOVES
from oddtable.games.haunted_matter.moves.costs import priced
from oddtable.games.haunted_matter.moves.making import grade_of, surplus_of
from oddtable.games.haunted_matter.moves.moments import FOLLOWING, OUTDATING, Venturing
from oddtable.games.haunted_matter.moves.points import points_left
from oddtable.games.haunted_matter.moves.upshots import unfold
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import Own, action
from oddtable.games.haunted_matter.records.moves import Struggle, Venture
from oddtable.games.haunted_matter.result import Roll
from oddtable.games.haunted_matter.turns import require_standing
from oddtable.games.haunted_matter.words import OUTCOMES
from oddtable.games.haunted_matter.world import Character, Playing, World

TERRAIN = MOVES["push-through-terrain"]
RULE = TERRAIN.rule
_terrain = always(RULE, needs=Need.PEOPLE)


def _without_the_worst(rolled: Rolled) -> tuple[Roll, Faces] | None:
    roll, faces = rolled.roll, rolled.faces
    assert roll
    if len(faces) < 2 or min(faces) >= roll.lowest_success or rolled.result.full:
        return None
    # Of equally bad dice the main die goes first, since a splinter bites through it.
    at = faces.index(min(faces))
    roll = replace(roll, dice=roll.dice - 1, splinter=roll.splinter and at > 0)
    return roll, faces[:at] + faces[at + 1 :]


def _helping(helper: Character, ally: Character) -> str:
    return f"{helper.name} takes away one of {ally.name}'s failure dice"


def _price(venture: Venture) -> int:
    """Of getting through."""
    return (
        0 if venture.grade == "full" else priced(TERRAIN.upshot(["partial", "on"]), venture).fatigue
    )


@_terrain.on(AMENDING)
def _help_from_ahead(rolled: Rolled) -> None:
    if rolled.attempt.purpose != RULE:
        return
    for helper in rolled.world.party:
        able = helper is not rolled.character and points_left(helper, TERRAIN.id)
        if able and (less := _without_the_worst(rolled)):
            how = _helping(helper, rolled.character)
            if rolled.play.hindsight("hand", helper, how):
                helper.moves.points[TERRAIN.id].left -= 1
                rolled.roll, faces = less
                reread(rolled, faces, how, RULE)


@_terrain.on(ROLLED)
def _wait_for_help(rolled: Rolled) -> None:
    """An ally who has yet to roll may earn the point."""
    if rolled.attempt.purpose != RULE:
        return
    moves = rolled.character.moves
    moves.struggle = None
    if not (less := _without_the_worst(rolled)):
        return
    roll, faces = less
    result = roll.read(GivenDice(faces + rolled.madness_faces))
    helped = Venture(TERRAIN.id, grade_of(result), surplus=surplus_of(result, len(faces)))
    cheaper = helped.surplus < surplus_of(rolled.result, len(rolled.faces))
    if not result.failed and (cheaper or helped.grade != grade_of(rolled.result)):
        moves.struggle = Struggle(rolled.play.action, helped)


@effect(f"{RULE}/on").on(FOLLOWING)
def _note_the_price(through: Venturing) -> None:
    if struggle := through.character.moves.struggle:
        struggle.paid = _price(through.venture)


def _past_help(stopped: Venturing) -> None:
    stopped.character.moves.struggle = None


for _option in TERRAIN.failure.options:
    effect(f"{RULE}/{_option}").on(FOLLOWING)(_past_help)


@_terrain.on(OUTDATING)
def _help_has_come(choosing: Venturing) -> Iterator[bool]:
    struggle = choosing.character.moves.struggle
    if struggle and struggle.replaced and struggle.action == choosing.venture.action:
        yield True


def _struggling(world: World) -> list[Character]:
    return [
        each for each in world.party if each.moves.struggle and not each.moves.struggle.replaced
    ]


@action("move.lend-a-hand", rule=RULE)
def lend_a_hand(
    play: Playing,
    character: Own,
    ally: Annotated[Character, Pick(lambda scope: _struggling(scope.state)), Label("Ally")],
) -> None:
    """Take a failure die away from an ally who rolled before you."""
    require_standing(play, character)
    if ally is character or not points_left(character, TERRAIN.id):
        raise NotNow("That takes an ally, and a full success through the terrain.")
    struggle = ally.moves.struggle
    assert struggle
    character.moves.points[TERRAIN.id].left -= 1
    struggle.replaced, helped = True, struggle.helped
    play.tell(f"{_helping(character, ally)}. It is a {OUTCOMES[helped.grade]}.", RULE)
    if struggle.paid:
        refresh(play, ally, struggle.paid - _price(helped), RULE)
    else:
        play.fork(unfold, ally, helped, [helped.grade])


@_terrain.on(ON_OFFER)
def _offer_a_hand(now: Standing) -> Iterator[Offer]:
    if points_left(now.character, TERRAIN.id):
        for ally in _struggling(now.world):
            if ally is not now.character:
                yield now.offer(f"Help {ally.name} through", "move.lend-a-hand", ally=ally.id)


@_terrain.on(SCENE_ENDING)
def _moved_on(passing: Passing) -> None:
    for each in passing.world.characters.values():
        each.moves.struggle = None
