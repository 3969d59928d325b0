"""Fighting from the saddle. How a rider is unseated is in `sustained`."""

from collections.abc import Iterator

from oddtable.engine.actions import When
from oddtable.engine.explanation import Line
from oddtable.engine.fields import Field, flag
from oddtable.engine.game import Offer
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.contexts import (
    Attempt,
    Happening,
    Looking,
    Reacting,
    Rolled,
    Standing,
)
from oddtable.games.haunted_matter.moments import (
    FOE_TURN_END,
    FORBIDDING,
    OFFERS,
    ON_OFFER,
    ROLLED,
    TIDYING,
    TRAIT,
    TURN_START,
    always,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import Own, action
from oddtable.games.haunted_matter.turns import due, finish, take_moves
from oddtable.games.haunted_matter.world import Character, Condition, Creature, Foe, Playing, World

RULE, HANDLING, LEAST_HANDLING = "optional.mounted", "animal-handling", 2
MOUNT = "mount"  # the source of a rider's speed
_ALLOWED = When(lambda world: world.house_rules.mounts, "Mounted combat is off at this table.")
_riding = always(RULE, Character, Foe, needs=Need.MARVELS)


def rides(world: World, creature: Creature) -> bool:
    return world.house_rules.mounts and creature.sustains == "riding"


@action("mount", "Mount a horse or another steed", when=_ALLOWED, rule=RULE)
def mount(play: Playing, character: Own) -> None:
    """It takes a move. From your next turn you are fast."""
    if character.sustains != "nothing":
        raise NotNow(f"{character.name} is keeping up {character.sustains} already.")
    ends_turn = take_moves(play, character)
    character.sustains = "riding"
    play.tell(f"{character.name} mounts.", RULE)
    if ends_turn:
        finish(play, character)


@action("dismount", "Dismount", rule=RULE)
def dismount(play: Playing, character: Own) -> None:
    """It takes a move."""
    if character.sustains != "riding":
        raise NotNow(f"{character.name} is not riding.")
    ends_turn = take_moves(play, character)
    character.sustains = "nothing"
    play.tell(f"{character.name} dismounts.", RULE)
    if ends_turn:
        finish(play, character)


@_riding.on(ON_OFFER)
def _offer(now: Standing) -> Iterator[Offer]:
    world, character = now.world, now.character
    if character.sustains == "riding" and (not world.fight or character in due(world)):
        yield now.offer("Dismount", "dismount")
    able = world.house_rules.mounts and character.traits[HANDLING] >= LEAST_HANDLING
    if able and character.sustains == "nothing" and character in due(world):
        yield now.offer("Mount", "mount")


def _spur(play: Playing, rider: Creature) -> None:
    if rides(play.state, rider) and "fast" not in rider.conditions:
        rider.conditions["fast"] = Condition(source=MOUNT)
        play.tell(f"{rider.name} is fast while mounted.", RULE, "condition.fast", to=rider.audience)


@_riding.on(TURN_START)
def _pick_up_speed(start: Happening) -> None:
    _spur(start.play, start.creature)


@_riding.on(FOE_TURN_END)
def _foe_picks_up_speed(turn: Reacting) -> None:
    _spur(turn.play, turn.foe)


@_riding.on(TIDYING)
def _slow_down_on_foot(now: Looking) -> None:
    for creature in now.world.creatures:
        fast = creature.conditions.get("fast")
        if fast and fast.source == MOUNT and not rides(now.world, creature):
            del creature.conditions["fast"]


@_riding.on(FORBIDDING)
def _hands_full(attempt: Attempt) -> Iterator[Line]:
    rider, fights = attempt.character, attempt.kind in ("attack", "maneuver")
    if fights and rides(attempt.world, rider) and rider.traits[HANDLING] < LEAST_HANDLING:
        yield Line(f"{rider.name} needs animal handling 2 to fight from the saddle.", (RULE,))


@_riding.on(OFFERS)
def _offer_handling(attempt: Attempt) -> Iterator[Field]:
    traits = attempt.character.traits
    close = attempt.attacks and attempt.trait in ("melee", HANDLING)
    if close and rides(attempt.world, attempt.actor) and traits[HANDLING] > traits["melee"]:
        yield flag("saddle", "From the saddle: roll animal handling", True, rule=RULE)


@_riding.on(TRAIT)
def _handling(attempt: Attempt) -> Iterator[str]:
    if attempt.chose("saddle"):
        yield HANDLING


@_riding.on(ROLLED)
def _say_so(rolled: Rolled) -> None:
    if rolled.attempt.chose("saddle"):
        rolled.play.why("Mounted, so animal handling stands in for melee", RULE)
