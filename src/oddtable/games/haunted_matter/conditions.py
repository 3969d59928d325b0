"""What the simpler conditions do, to characters and foes alike."""

from collections.abc import Iterator

from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import Line
from oddtable.engine.fields import Field, flag
from oddtable.engine.game import Offer
from oddtable.games.haunted_matter.afflictions import SENSELESS, inflict, lift
from oddtable.games.haunted_matter.contexts import Attempt, Happening, Reacting, Rolled, Standing
from oddtable.games.haunted_matter.harm import hazard
from oddtable.games.haunted_matter.moments import (
    ARMOR,
    BARRED,
    FOE_LIMITS,
    FOE_OFFERS,
    FOE_TURN_START,
    HURT,
    OFFERS,
    ON_OFFER,
    POOL,
    POOL_AGAINST,
    ROLLED,
    TAKING,
    TURN_START,
    effect,
)
from oddtable.games.haunted_matter.reaction import unrolled
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Character, Creature, World
from oddtable.games.haunted_matter.zones import engaged, neighbours, together

for _sense in SENSELESS:
    effect(f"condition.{_sense}").gives(
        POOL, Stat.ONLY_ONE_DIE, 1, _sense, lambda a: a.trait in ("melee", "aim")
    )
effect("condition.slowed").gives(POOL, Stat.DICE, -1, "slowed")
effect("condition.disarmed").gives(TAKING, Stat.PER_DIE, 1, "the target is disarmed")


@effect("condition.pushed").on(HURT)
def _topple(hurt: Happening) -> None:
    del hurt.creature.conditions["pushed"]
    if hurt.creature.hp or isinstance(hurt.creature, Character):
        hurt.play.why("Off balance from the push", "condition.pushed", to=hurt.creature.audience)
        inflict(hurt.play, hurt.creature, "prone")


stunned = effect("condition.stunned")
stunned.gives(POOL_AGAINST, Stat.DICE, 1, "the target is stunned")
stunned.gives(TAKING, Stat.PER_DIE, 2, "the target is stunned")
stunned.gives(ARMOR, Stat.NO_ARMOR, 1, "stunned")
stunned.gives(FOE_LIMITS, Stat.NO_ACTION, 1, "Stunned: no action")
stunned.gives(FOE_LIMITS, Stat.NO_MOVE, 1, "Stunned: no move")


@stunned.on(TURN_START)
def _lose_turn(start: Happening) -> None:
    assert start.character.turn
    start.character.turn.forfeit = unrolled()
    start.play.tell(f"{start.creature.name} is stunned, and loses the turn.", stunned.rule)


@stunned.on(BARRED)
def _cannot_act(now: Happening) -> Iterator[Line]:
    yield Line(f"{now.creature.name} is stunned, and can only end the turn.", (stunned.rule,))


@stunned.on(FOE_TURN_START)
def _waste_reaction(turn: Reacting) -> None:
    turn.play.tell(f"{turn.foe.name} is stunned, and loses its turn.", stunned.rule)


prone = effect("condition.prone")
prone.gives(POOL_AGAINST, Stat.DICE, 1, "the target is prone", lambda a: a.attacks)
prone.gives(FOE_LIMITS, Stat.MOVES, -1, "It stands up", lambda turn: turn.choices.get("stand"))
prone.gives(FOE_LIMITS, Stat.DICE, -1, "prone", lambda turn: not turn.choices.get("stand"))


@prone.on(POOL)
def _from_the_ground(attempt: Attempt) -> Iterator[Modifier]:
    """Against someone who is also down it changes nothing: in an attack, the two dice cancel."""
    level = attempt.target and "prone" in attempt.target.conditions and not attempt.attacks
    active = attempt.kind != "resist" and attempt.group == "physical"
    if isinstance(attempt.actor, Character) and active and not level:
        yield prone.modifier(Stat.DICE, -1, "prone")


@prone.on(ON_OFFER)
def _offer_to_stand(now: Standing) -> Iterator[Offer]:
    yield now.offer("Stand up (a move)", "stand", cost="move")
    if now.world.fight:
        yield now.offer("Stand up (1 fatigue)", "stand", cost="fatigue")


@prone.on(FOE_OFFERS)
def _foe_may_stand(turn: Reacting) -> Iterator[Field]:
    if "stunned" not in turn.foe.conditions:
        beside = engaged(turn.play.state, turn.foe)
        label = "Stand up, for a move" + (" and 2 damage" if beside else "")
        yield flag("stand", label, not beside or turn.foe.hp > 2, rule=prone.rule)


@prone.on(FOE_TURN_START)
def _foe_stands(turn: Reacting) -> None:
    if turn.choices.get("stand"):
        lift(turn.play, turn.foe, "prone")
        if engaged(turn.play.state, turn.foe):
            turn.play.tell(f"{turn.foe.name} is struck as it rises.", prone.rule)
            hazard(turn.play, turn.foe, 2, prone.rule)


fast = effect("condition.fast")
fast.gives(POOL, Stat.DICE, 1, "fast", lambda a: a.chose("fast"))


@fast.on(OFFERS)
def _offer_haste(attempt: Attempt) -> Iterator[Field]:
    turn = attempt.character.turn
    if not (turn and turn.hastened):
        yield flag("fast", "Fast: +1 die, instead of another move", True, rule=fast.rule)


@fast.on(ROLLED)
def _spend_haste(rolled: Rolled) -> None:
    if rolled.attempt.chose("fast") and rolled.character.turn:
        rolled.character.turn.hastened = True


@fast.on(FOE_OFFERS)
def _offer_foe_haste(_: Reacting) -> Iterator[Field]:
    yield flag("dash", "Fast: another move, instead of advantage", rule=fast.rule)


@fast.on(FOE_LIMITS)
def _foe_haste(turn: Reacting) -> Iterator[Modifier]:
    yield fast.modifier(Stat.MOVES if turn.choices.get("dash") else Stat.DICE, 1, "fast")


def _must_flee(world: World, creature: Creature) -> Creature | None:
    """The source of its fear, if they share a zone and there is a way out."""
    source = world.creature(creature.conditions["frightened"].source)
    cornered = not neighbours(world, creature.zone) or "grappled" in creature.conditions
    return (
        source
        if source and source.standing and together(creature, source) and not cornered
        else None
    )


frightened = effect("condition.frightened")
frightened.gives(
    POOL,
    Stat.DICE,
    -1,
    "frightened of the target",
    lambda a: a.target and a.target.id == a.actor.conditions["frightened"].source,
)
frightened.gives(
    FOE_LIMITS,
    Stat.NO_ACTION,
    1,
    "Frightened: it must flee",
    lambda t: _must_flee(t.play.state, t.foe),
)


@frightened.on(TURN_START)
def _take_flight(start: Happening) -> None:
    """Fleeing takes the move and the action together, and so covers up to two zones."""
    turn = start.character.turn
    if turn and (source := _must_flee(start.play.state, start.creature)):
        turn.moves, turn.move_or_act = turn.moves + 1, True
        text = f"{start.creature.name} must spend this turn fleeing {source.name}."
        start.play.tell(text, frightened.rule)


@frightened.on(BARRED)
def _flee_first(now: Happening) -> Iterator[Line]:
    if source := _must_flee(now.play.state, now.creature):
        yield Line(
            f"{now.creature.name} is frightened, and must flee {source.name}.", (frightened.rule,)
        )
