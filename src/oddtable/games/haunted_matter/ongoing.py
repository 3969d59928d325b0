"""Bleeding, poison and fire. The three are dealt with together."""

from collections.abc import Iterator

from oddtable.engine.effects import Modifier
from oddtable.engine.fields import Field, flag
from oddtable.engine.game import Offer
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.afflictions import land_status, lift
from oddtable.games.haunted_matter.contexts import Attempt, Happening, Reacting, Rolled, Standing
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.harm import unavoidable
from oddtable.games.haunted_matter.moments import (
    AFTERMATH,
    FOE_LIMITS,
    FOE_TURN_END,
    FOE_TURN_START,
    OFFERS,
    ON_OFFER,
    POOL,
    POOL_AGAINST,
    ROLLED,
    TURN_END,
    always,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import Own, action
from oddtable.games.haunted_matter.reaction import unrolled
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.turns import finish, take_action
from oddtable.games.haunted_matter.words import ONGOING, ConditionName
from oddtable.games.haunted_matter.world import Creature, Foe, Playing

ENEMY_DAMAGE = {2: 1, 3: 1, 4: 1, 5: 3}  # by the main die
CAUSES = {"bleeding": "the bleeding", "poisoned": "the poison", "burning": "the fire"}
response = always("condition.ongoing-response", needs=Need.AILMENTS)
enemy = always("condition.ongoing-enemy", Foe, needs=Need.AILMENTS)


def _suffered(creature: Creature) -> list[ConditionName]:
    return [name for name in ONGOING if name in creature.conditions] if creature.conditions else []


@action("condition.clear", "Deal with bleeding, poison or fire", rule=response.rule)
def clear(play: Playing, character: Own) -> None:
    """It takes the turn, and an enemy reacts with two dice."""
    if not (names := _suffered(character)):
        raise NotNow(f"{character.name} is not bleeding, poisoned or burning.")
    take_action(play, character)
    play.tell(f"{character.name} spends the turn on {CAUSES[names[0]]}.", response.rule)
    if character.turn:
        character.turn.moves = 0
    lift(play, character, *ONGOING)
    finish(play, character, unrolled(dice=2))


@response.on(ON_OFFER)
def _offer_to_clear(now: Standing) -> Iterator[Offer]:
    if names := _suffered(now.character):
        yield now.offer(f"Deal with {CAUSES[names[0]]} (the turn)", "condition.clear")


@response.on(OFFERS)
def _offer_to_endure(attempt: Attempt) -> Iterator[Field]:
    if attempt.is_action and (names := _suffered(attempt.actor)):
        hint = "A full success ends it, a partial costs 1 fatigue, a failure gives a status."
        label = f"Endure {CAUSES[names[0]]}: −1 die, no damage"
        yield flag("endure", label, hint=hint, rule=response.rule)


response.gives(POOL, Stat.DICE, -1, "enduring the pain", lambda a: a.choices.get("endure"))


@response.on(ROLLED)
def _endure(rolled: Rolled) -> None:
    play, character = rolled.play, rolled.character
    if rolled.attempt.chose("endure") and character.turn:
        character.turn.enduring = rolled.result.outcome
        if rolled.result.full:
            lift(play, character, *ONGOING)
        elif not rolled.result.failed:
            tire(play, character, 1, "for enduring", response.rule)


@response.on(AFTERMATH)
def _give_way(rolled: Rolled) -> None:
    """The status waits until after the reaction, which the same roll decides."""
    turn = rolled.character.turn
    if turn and rolled.attempt.is_action and turn.enduring and rolled.result.failed:
        rolled.play.why("Enduring failed", response.rule)
        rolled.play.then(land_status, rolled.character)


@response.on(TURN_END)
def _suffer(end: Happening) -> None:
    names, turn = _suffered(end.creature), end.character.turn
    if names and not (turn and turn.enduring):
        amount, reason = end.world.house_rules.ongoing_damage, f"from {CAUSES[names[0]]}"
        unavoidable(end.play, end.creature, amount, reason, f"condition.{names[0]}")


enemy.gives(POOL, Stat.DICE, -1, "it is in pain", lambda a: _suffered(a.actor))
enemy.gives(
    POOL_AGAINST,
    Stat.DICE,
    1,
    "the target is busy with its wounds",
    lambda a: a.target and enemy.rule in a.target.scene.stances,
)


@enemy.on(FOE_LIMITS)
def _tends_itself(turn: Reacting) -> Iterator[Modifier]:
    if _suffered(turn.foe) and turn.main == 6:
        yield enemy.modifier(Stat.NO_ACTION, 1, "A main die of 6: it tends to itself")
        yield enemy.modifier(Stat.NO_MOVE, 1, "It stays where it is")


@enemy.on(FOE_TURN_START)
def _foe_suffers(turn: Reacting) -> None:
    play, foe, names = turn.play, turn.foe, _suffered(turn.foe)
    foe.scene.stances.pop(enemy.rule, None)
    if names and turn.main == 6:
        foe.scene.stances[enemy.rule] = ""
        text = f"{foe.name} spends its turn on {CAUSES[names[0]]}, and is open to attack."
        play.tell(text, enemy.rule)
        lift(play, foe, *ONGOING)
    elif names and turn.main in ENEMY_DAMAGE:
        unavoidable(play, foe, ENEMY_DAMAGE[turn.main], f"from {CAUSES[names[0]]}", enemy.rule)


@enemy.on(FOE_TURN_END)
def _foe_recovers(turn: Reacting) -> None:
    if turn.main == 1 and _suffered(turn.foe):
        turn.play.why("A main die of 1: it shakes the condition off", enemy.rule)
        lift(turn.play, turn.foe, *ONGOING)
