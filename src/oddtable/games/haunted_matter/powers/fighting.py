"""Combat powers."""

from collections.abc import Iterator
from typing import Annotated, Literal

from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import Line
from oddtable.engine.fields import Field, flag
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.afflictions import land_status, lift
from oddtable.games.haunted_matter.fatigue import refresh, tire
from oddtable.games.haunted_matter.harm import heal
from oddtable.games.haunted_matter.moments import (
    ARMOR,
    AVERTING,
    CRITICAL,
    DEALING,
    EMPTIED,
    GUARDED,
    GUARDING,
    OFFERS,
    ON_OFFER,
    POOL,
    ROLLED,
    SURVIVED,
    TURN_START,
    Affliction,
    Aiming,
    Attempt,
    Happening,
    Rolled,
    Standing,
    Stat,
    effect,
)
from oddtable.games.haunted_matter.picks import IN_FIGHT, Ally, Own, action, stage
from oddtable.games.haunted_matter.powers.costs import cost_of, pay_for, require
from oddtable.games.haunted_matter.tables import POWERS
from oddtable.games.haunted_matter.turns import (
    due,
    finish,
    may_act,
    require_standing,
    take_action,
    take_turn,
)
from oddtable.games.haunted_matter.words import UNSEEN
from oddtable.games.haunted_matter.world import Character, Creature, Playing, World
from oddtable.games.haunted_matter.zones import distance

brutal = effect("power.brutal").gives(
    DEALING, Stat.PER_DIE, 1, "Brutal", lambda a: a.chose("brutal")
)


@brutal.on(OFFERS)
def _offer_brutal(attempt: Attempt) -> Iterator[Field]:
    if attempt.attacks:
        cost = cost_of(attempt.character, POWERS["brutal"])
        yield flag("brutal", f"Brutal: +1 a success for {cost} fatigue", rule=brutal.rule)


@brutal.on(ROLLED)
def _pay_for_brutal(rolled: Rolled) -> None:
    if rolled.attempt.chose("brutal"):
        pay_for(rolled.play, rolled.character, "brutal")


def _raging(creature: Creature) -> bool:
    return "power.berserker" in creature.scene.stances


berserker = effect("power.berserker")
berserker.gives(POOL, Stat.DICE, 1, "in a rage", lambda a: a.attacks and _raging(a.actor))
berserker.gives(POOL, Stat.NO_FULL_SUCCESS, 1, "in a rage", lambda a: _raging(a.actor))
berserker.gives(DEALING, Stat.WEAPON, 4, "in a rage", lambda a: _raging(a.actor))
berserker.gives(DEALING, Stat.PIERCING, 1, "in a rage", lambda a: _raging(a.actor))
berserker.gives(ARMOR, Stat.NO_ARMOR, 1, "in a rage", lambda s: _raging(s.creature))
berserker.gives(CRITICAL, Stat.DICE, 1, "in a rage", lambda s: _raging(s.character))
berserker.gives(CRITICAL, Stat.KEEP_CRITICAL_DIE, 1, "in a rage", lambda s: _raging(s.character))


@action("power.berserker", when=IN_FIGHT, rule=berserker.rule)
def rage(play: Playing, character: Own) -> None:
    """For 1 fatigue a turn: advantage, 4 damage and piercing, but no armor or full success."""
    require(character, "berserker")
    if _raging(character):
        raise NotNow(f"{character.name} is raging already.")
    take_turn(play, character)
    character.scene.stances[berserker.rule] = ""
    play.tell(f"{character.name} flies into a rage.", berserker.rule)
    pay_for(play, character, "berserker")


@berserker.on(ON_OFFER)
def _offer_rage(now: Standing) -> Iterator[Offer]:
    if now.character in due(now.world) and not _raging(now.character):
        yield now.offer("Rage (1 fatigue a turn)", "power.berserker")


@berserker.on(TURN_START)
def _upkeep(start: Happening) -> None:
    if _raging(start.creature):
        start.play.then(keep_raging, start.character)


@stage("power.berserker.upkeep")
def keep_raging(play: Playing, character: Own) -> None:
    title = f"Does {character.name} rage on, for 1 fatigue?"
    if _raging(character) and play.confirm("rage", character, title, berserker.rule):
        pay_for(play, character, "berserker")
    else:
        _calm(Happening(play, character))


@berserker.on(EMPTIED)
@berserker.on(SURVIVED)
def _calm(now: Happening) -> None:
    if now.creature.scene.stances.pop(berserker.rule, None) is not None:
        now.play.tell(f"{now.creature.name}'s rage is spent.", berserker.rule)


defender = effect("power.defender")
ANYONE, SPENT, OUT_OF_TURN = "anyone", "spent", "power.defender/out-of-turn"


def _own_turn(world: World, character: Character) -> bool:
    return character.in_turn or (character in due(world) and not _reacting(world))


def _reacting(world: World) -> bool:
    return any(each.in_turn and not may_act(each) for each in world.characters.values())


@action("power.defender", when=IN_FIGHT, rule=defender.rule)
def stand_guard(play: Playing, character: Own, ally: Ally | None = None) -> None:
    """Take the next blow meant for an ally in your zone, one die weaker."""
    require(character, "defender")
    require_standing(play, character)
    in_turn = _own_turn(play.state, character)
    if in_turn:
        take_turn(play, character)
    elif character.scene.uses.get(OUT_OF_TURN):
        play.forbid("Defender works out of turn only once in a fight.", defender.rule)
    character.scene.stances[defender.rule] = ally.id if ally else ANYONE
    whom = ally.name if ally else "the allies nearby"
    play.tell(f"{character.name} stands guard over {whom}.", defender.rule)
    if in_turn:
        pay_for(play, character, "defender")
    else:
        character.scene.uses[OUT_OF_TURN] = 1
        tire(play, character, 2, "for defending out of turn", defender.rule)
        play.then(land_status, character)


@defender.on(ON_OFFER)
def _offer_guard(now: Standing) -> Iterator[Offer]:
    scene = now.character.scene
    if now.world.fight and scene.stances.get(defender.rule, SPENT) == SPENT:
        if _own_turn(now.world, now.character):
            yield now.offer("Defend allies (1 fatigue)", "power.defender")
        elif _reacting(now.world) and not scene.uses.get(OUT_OF_TURN):
            yield now.offer("Defend now (2 fatigue, a status)", "power.defender")


@defender.on(GUARDING)
def _step_in(aiming: Aiming) -> Iterator[Modifier]:
    watching = aiming.guard.scene.stances.get(defender.rule) in (ANYONE, aiming.target.id)
    if watching and not distance(aiming.world, aiming.guard, aiming.target):
        yield defender.modifier(Stat.DAMAGE_DICE, -1, "a defender was ready for it")


@defender.on(GUARDED)
def _stepped_in(now: Happening) -> None:
    if defender.rule in now.creature.scene.stances:
        now.creature.scene.stances[defender.rule] = SPENT


@defender.on(AVERTING)
def _immovable(coming: Affliction) -> Iterator[Line]:
    if coming.maneuver and defender.rule in coming.victim.scene.stances:
        yield Line(f"{coming.victim.name} is braced against any maneuver.", (defender.rule,))


@defender.on(TURN_START)
def _stand_down(start: Happening) -> None:
    start.creature.scene.stances.pop(defender.rule, None)


medic = effect("power.medic")


@action("power.medic", rule=medic.rule)
def treat(
    play: Playing,
    character: Own,
    ally: Ally,
    care: Annotated[Literal["heal", "remove-fatigue"], Label("Care")] = "heal",
) -> None:
    """For your action and 1 fatigue, heal an ally in your zone by 1d6, or remove 2 fatigue."""
    require(character, "medic")
    take_action(play, character)
    if play.state.fight and distance(play.state, character, ally):
        play.forbid(f"{ally.name} is in another zone.", medic.rule)
    play.tell(f"{character.name} treats {ally.name}.", medic.rule)
    if care == "heal":
        heal(
            play,
            ally,
            play.die("heal", character, f"{character.name} heals {ally.name}"),
            medic.rule,
        )
    else:
        refresh(play, ally, 2, medic.rule)
    pay_for(play, character, "medic")
    lift(play, character, *UNSEEN)
    finish(play, character)


@medic.on(ON_OFFER)
def _offer_care(now: Standing) -> Iterator[Offer]:
    if len(now.world.characters) > 1:
        yield now.offer("Medic: treat an ally", "power.medic", form=True)
