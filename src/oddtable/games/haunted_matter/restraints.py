"""Being grappled, entangled or charmed, and breaking free."""

from collections.abc import Iterator
from typing import Literal

from oddtable.engine.effects import Modifier, Moment
from oddtable.engine.explanation import Line
from oddtable.engine.fields import Field, flag
from oddtable.engine.game import Offer
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.afflictions import lift
from oddtable.games.haunted_matter.contexts import Affliction, Happening, Reacting, Standing
from oddtable.games.haunted_matter.editions import varies
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.harm import exert
from oddtable.games.haunted_matter.moments import (
    AVERTING,
    FOE_LIMITS,
    FOE_OFFERS,
    FOE_TURN_START,
    ON_OFFER,
    POOL,
    POOL_AGAINST,
    TURN_START,
    always,
    effect,
    first,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import Anyone, Own, action, stage
from oddtable.games.haunted_matter.reaction import provoked_by
from oddtable.games.haunted_matter.rolling import Test, conclude, resist
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Creature, Foe, Playing, Turn, World

Restraint = Literal["charmed", "grappled", "entangled"]
RESTRAINTS: tuple[Restraint, ...] = ("charmed", "grappled", "entangled")
HOLDING: Moment[Affliction, Line] = Moment("why a creature cannot break free of this just now")


def _held_fast(play: Playing, creature: Creature, name: Restraint) -> Line | None:
    return first(HOLDING, creature, Affliction(play, creature, name))


grappling = effect("condition.grappling")
grappling.gives(POOL, Stat.DICE, -1, "holding someone", lambda a: a.kind != "resist")
grappling.on(ON_OFFER)(lambda now: [_offer_to_release(now)])
for _name in RESTRAINTS[1:]:
    effect(f"condition.{_name}").gives(
        POOL_AGAINST, Stat.DICE, 1, f"the target is {_name}", lambda a: a.attacks
    )


def _offer_to_release(now: Standing) -> Offer:
    id = now.character.id
    return Offer("Let go", "grapple.release", {"creature": id}, sheet=id)


@action("grapple.release", "Let go of a hold", rule=grappling.rule)
def release(play: Playing, creature: Anyone) -> None:
    """At any time, and for free."""
    if not (hold := creature.conditions.get("grappling")):
        raise NotNow(f"{creature.name} is holding nobody.")
    lift(play, creature, "grappling")
    if held := play.state.creature(hold.source):
        lift(play, held, "grappled")


def loosen_holds(world: World) -> None:
    """A hold needs both of its ends in one zone, and a holder who is standing."""
    for creature in [each for each in world.creatures if each.conditions]:
        grip, caught = creature.conditions.get("grappling"), creature.conditions.get("grappled")
        if grip and grip.source and not _holds(creature, world.creature(grip.source)):
            del creature.conditions["grappling"]
        if caught and caught.source and not _holds(world.creature(caught.source), creature):
            del creature.conditions["grappled"]


def _holds(holder: Creature | None, held: Creature | None) -> bool:
    if not (holder and held and holder.standing and holder.zone == held.zone):
        return False
    grip, caught = holder.conditions.get("grappling"), held.conditions.get("grappled")
    return bool(grip and caught and (grip.source, caught.source) == (held.id, holder.id))


@always("condition.charmed/monsters", Foe).on(AVERTING)
def _no_heart_to_win(coming: Affliction) -> Iterator[Line]:
    if coming.what == "charmed" and isinstance(coming.victim, Foe) and coming.victim.monster:
        yield Line(f"{coming.victim.name} is a monster, beyond any charm.", ("condition.charmed",))


@always("condition.grappled/start", needs=Need.AILMENTS).on(TURN_START)
def _struggle(start: Happening) -> None:
    for name in RESTRAINTS:
        if name in start.creature.conditions:
            start.play.then(struggle, start.character, name)


@stage("condition.struggle")
def struggle(play: Playing, character: Own, name: Restraint) -> None:
    turn, rule = character.turn, f"condition.{name}"
    if not turn or turn.forfeit or not character.standing or name not in character.conditions:
        return
    if hold := _held_fast(play, character, name):
        play.tell(hold.text, *hold.rules)
        turn.moves = 0
        return
    trait = "will" if name == "charmed" else "athletics"
    test = resist(play, character, trait, f"{character.name} struggles against being {name}", rule)
    settle_struggle(play, test, turn, name)
    conclude(test)


@varies
def settle_struggle(play: Playing, test: Test, turn: Turn, name: Restraint) -> None:
    character, rule = test.character, f"condition.{name}"
    partial = test.result.outcome == "partial"
    paid = partial and play.confirm("free", character, "Pay 1 fatigue to break free?", rule)
    freed = paid or test.result.full
    if name == "charmed" and not test.result.full:
        turn.forfeit = provoked_by(test)
        play.tell(f"The enemy controls {character.name} this turn, and uses these failures.", rule)
    else:
        turn.hindrances.append(Modifier(Stat.DICE, -1, f"the struggle against being {name}", rule))
        turn.move_or_act |= paid
        turn.moves = turn.moves if freed else 0
    if paid:
        tire(play, character, 1, "to break free", rule)
    if freed:
        lift(play, character, name)


_foe_struggles = always("condition.grappled/foes", Foe, needs=Need.AILMENTS)


def _held_by(turn: Reacting) -> list[Restraint]:
    conditions = turn.foe.conditions
    return [name for name in RESTRAINTS if name in conditions] if conditions else []


@_foe_struggles.on(FOE_OFFERS)
def _offer_escape(turn: Reacting) -> Iterator[Field]:
    """A foe's test is read off the main die: 1 is its full success, and 6 its failure."""
    if not (turn.foe.conditions and 1 < turn.main < 6):
        return
    if names := [name for name in _held_by(turn) if not _held_fast(turn.play, turn.foe, name)]:
        label = f"Pay 1 HP to stop being {names[0]}"
        yield flag("escape", label, turn.foe.hp > 1, rule=f"condition.{names[0]}")


@_foe_struggles.on(FOE_LIMITS)
def _limits(turn: Reacting) -> Iterator[Modifier]:
    for name in _held_by(turn):
        rule = f"condition.{name}"
        yield Modifier(Stat.DICE, -1, f"the struggle against being {name}", rule)
        if turn.main != 1 or _held_fast(turn.play, turn.foe, name):
            yield Modifier(Stat.NO_MOVE, 1, f"It is {name}: no move", rule)
        if turn.main != 1 and name == "charmed":
            yield Modifier(Stat.NO_ACTION, 1, "It does as its charmer says", rule)


@_foe_struggles.on(FOE_TURN_START)
def _escape(turn: Reacting) -> None:
    for name in _held_by(turn):
        if hold := _held_fast(turn.play, turn.foe, name):
            turn.play.why(hold.text, *hold.rules)
            continue
        if turn.choices.get("escape"):
            exert(turn.play, turn.foe, 1, "to break free", f"condition.{name}")
        if turn.main == 1 or turn.choices.get("escape"):
            lift(turn.play, turn.foe, name)
