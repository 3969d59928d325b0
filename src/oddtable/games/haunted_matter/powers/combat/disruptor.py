"""The Disruptor's disturbances."""

from collections.abc import Iterator
from typing import Annotated

from oddtable.engine.effects import Modifier
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.games.haunted_matter.contexts import Aiming, Passing, Rolled, Standing
from oddtable.games.haunted_matter.freebies import grant
from oddtable.games.haunted_matter.lasting import begin, end, under
from oddtable.games.haunted_matter.moments import (
    FIGHT_STARTED,
    ON_OFFER,
    ROLLED,
    TARGETING,
    effect,
    needing,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import AT_PEACE, IN_FIGHT, Own, action
from oddtable.games.haunted_matter.powers.combat.using import has_the_action, price, until_next_turn
from oddtable.games.haunted_matter.powers.costs import pay_flat, pay_for, require
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.turns import finish, require_standing, take_action
from oddtable.games.haunted_matter.world import Creature, Lasting, Playing, World
from oddtable.games.haunted_matter.zones import distance

disruptor = effect("power.disruptor")
overlooked = needing(Need.POWERS, "power.disruptor/overlooked")
head_start = effect("power.disruptor/head-start")
DISTURBANCE_CARRIES, DISTURBANCE_AT_PEACE = 2, 2


def _in_danger(scope: Scope[World]) -> list[Creature]:
    living = (each for each in scope.state.characters.values() if each.state != "dead")
    return [*living, *scope.state.bodies.values()]


@action("power.disruptor", when=IN_FIGHT, rule=disruptor.rule)
def distract(
    play: Playing,
    character: Own,
    creature: Annotated[Creature, Pick(_in_danger), Label("Draw their eyes from")],
    thing: Annotated[str, Label("Or from an object", hint="Name it")] = "",
) -> None:
    """For your action, no enemy can target them until your next turn."""
    require(character, "disruptor")
    take_action(play, character)
    if thing:
        begin(character, until_next_turn(character, disruptor.id + "/object", f"Eyes off {thing}"))
    else:
        if distance(play.state, character, creature) > DISTURBANCE_CARRIES:
            play.forbid(f"{creature.name} is more than 2 zones away.", disruptor.rule)
        begin(creature, until_next_turn(character, overlooked.id, "Overlooked"))
    text = f"{character.name} makes a disturbance: no enemy can target {thing or creature.name}."
    play.tell(text, disruptor.rule)
    pay_for(play, character, "disruptor")
    finish(play, character)


@overlooked.on(TARGETING)
def _look_elsewhere(aiming: Aiming) -> Iterator[Modifier]:
    label = f"A disturbance draws its eyes from {aiming.target.name}"
    yield overlooked.modifier(Stat.NOT_A_TARGET, 1, label)


@action("power.disruptor.first", when=AT_PEACE, rule=disruptor.rule)
def steal_a_moment(play: Playing, character: Own) -> None:
    """For 2 fatigue, do one thing before the enemy can. If a fight follows, it is a free action."""
    require(character, "disruptor")
    require_standing(play, character)
    begin(character, Lasting(head_start.id, "A moment ahead"))
    text = f"{character.name} makes a disturbance, and may do one thing before any enemy can."
    play.tell(text, disruptor.rule)
    pay_flat(play, character, DISTURBANCE_AT_PEACE, "for Disruptor", "power.use")


@head_start.on(ROLLED)
def _moment_used(rolled: Rolled) -> None:
    if rolled.attempt.kind != "resist":
        rolled.play.why(f"{rolled.character.name} acts before the enemy can", disruptor.rule)
        end(rolled.play, rolled.character, under(rolled.character, head_start.id), quietly=True)


@head_start.on(FIGHT_STARTED)
def _strike_first(now: Passing) -> None:
    for character in now.world.party:
        if ahead := under(character, head_start.id):
            end(now.play, character, ahead, quietly=True)
            grant(now.play, character, "action", disruptor.rule)


@disruptor.on(ON_OFFER)
def _offer_disturbance(now: Standing) -> Iterator[Offer]:
    if has_the_action(now):
        label = f"Make a disturbance ({price(now.character, 'disruptor')})"
        yield now.offer(label, "power.disruptor", form=True)
    elif not (now.world.fight or under(now.character, head_start.id)):
        label = f"Make a disturbance ({DISTURBANCE_AT_PEACE} fatigue)"
        yield now.offer(label, "power.disruptor.first")
