"""The Berserker's rage."""

from collections.abc import Iterator

from oddtable.engine.game import Offer
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.contexts import Happening, Standing
from oddtable.games.haunted_matter.moments import (
    ARMOR,
    CRITICAL,
    DEALING,
    EMPTIED,
    ON_OFFER,
    POOL,
    SURVIVED,
    TURN_START,
    effect,
)
from oddtable.games.haunted_matter.picks import IN_FIGHT, Own, action, stage
from oddtable.games.haunted_matter.powers.costs import pay_for, require
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.turns import due, take_turn
from oddtable.games.haunted_matter.world import Creature, Playing


def raging(creature: Creature) -> bool:
    return "power.berserker" in creature.scene.stances


berserker = effect("power.berserker")
berserker.gives(POOL, Stat.DICE, 1, "in a rage", lambda a: a.attacks and raging(a.actor))
berserker.gives(POOL, Stat.NO_FULL_SUCCESS, 1, "in a rage", lambda a: raging(a.actor))
berserker.gives(DEALING, Stat.WEAPON, 4, "in a rage", lambda a: raging(a.actor))
berserker.gives(DEALING, Stat.PIERCING, 1, "in a rage", lambda a: raging(a.actor))
berserker.gives(ARMOR, Stat.NO_ARMOR, 1, "in a rage", lambda s: raging(s.creature))
berserker.gives(CRITICAL, Stat.DICE, 1, "in a rage", lambda s: raging(s.character))
berserker.gives(CRITICAL, Stat.KEEP_CRITICAL_DIE, 1, "in a rage", lambda s: raging(s.character))


@action("power.berserker", when=IN_FIGHT, rule=berserker.rule)
def rage(play: Playing, character: Own) -> None:
    """For 1 fatigue a turn: advantage, 4 damage and piercing, but no armor or full success."""
    require(character, "berserker")
    if raging(character):
        raise NotNow(f"{character.name} is raging already.")
    take_turn(play, character)
    character.scene.stances[berserker.rule] = ""
    play.tell(f"{character.name} flies into a rage.", berserker.rule)
    pay_for(play, character, "berserker")


@berserker.on(ON_OFFER)
def _offer_rage(now: Standing) -> Iterator[Offer]:
    if now.character in due(now.world) and not raging(now.character):
        yield now.offer("Rage (1 fatigue a turn)", "power.berserker")


@berserker.on(TURN_START)
def _upkeep(start: Happening) -> None:
    if raging(start.creature):
        start.play.then(keep_raging, start.character)


@stage("power.berserker.upkeep")
def keep_raging(play: Playing, character: Own) -> None:
    title = f"Does {character.name} rage on, for 1 fatigue?"
    if raging(character) and play.confirm("rage", character, title, berserker.rule):
        pay_for(play, character, "berserker")
    else:
        _calm(Happening(play, character))


@berserker.on(EMPTIED)
@berserker.on(SURVIVED)
def _calm(now: Happening) -> None:
    if now.creature.scene.stances.pop(berserker.rule, None) is not None:
        now.play.tell(f"{now.creature.name}'s rage is spent.", berserker.rule)
