"""Powers that are spent on an ally: Medic, Commander and Supportive."""

from collections.abc import Iterator
from typing import Annotated, Literal

from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label
from oddtable.games.haunted_matter.afflictions import lift
from oddtable.games.haunted_matter.amending import regrade
from oddtable.games.haunted_matter.contexts import Rolled, Standing
from oddtable.games.haunted_matter.fatigue import refresh
from oddtable.games.haunted_matter.freebies import grant, held_for
from oddtable.games.haunted_matter.harm import heal
from oddtable.games.haunted_matter.moments import AMENDING, ON_OFFER, always, effect
from oddtable.games.haunted_matter.picks import IN_FIGHT, Ally, Own, action
from oddtable.games.haunted_matter.powers.combat.using import has_the_action, price
from oddtable.games.haunted_matter.powers.costs import can_afford, cost_of, pay_for, require
from oddtable.games.haunted_matter.tables import POWERS
from oddtable.games.haunted_matter.turns import finish, require_standing, take_action
from oddtable.games.haunted_matter.words import UNSEEN
from oddtable.games.haunted_matter.world import Playing
from oddtable.games.haunted_matter.zones import distance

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
        face = play.die("heal", character, f"{character.name} heals {ally.name}")
        heal(play, ally, face, medic.rule)
    else:
        refresh(play, ally, 2, medic.rule)
    pay_for(play, character, "medic")
    lift(play, character, *UNSEEN)
    finish(play, character)


@medic.on(ON_OFFER)
def _offer_care(now: Standing) -> Iterator[Offer]:
    world, character = now.world, now.character
    allies = [e for e in world.characters.values() if e is not character and e.state != "dead"]
    near = any(not distance(world, character, each) for each in allies)
    timely = has_the_action(now) or held_for(character, "deed")
    if (near and timely) if world.fight else allies:
        yield now.offer("Medic: treat an ally", "power.medic", form=True)


commander = effect("power.commander")


@action("power.commander", when=IN_FIGHT, rule=commander.rule)
def give_order(
    play: Playing,
    character: Own,
    ally: Ally,
    order: Annotated[Literal["move", "maneuver"], Label("They get a free")] = "move",
) -> None:
    """At any time. Each further order in one turn costs 1 more."""
    require(character, "commander")
    require_standing(play, character)
    require_standing(play, ally)
    play.tell(f"{character.name} calls an order to {ally.name}.", commander.rule)
    grant(play, ally, order, commander.rule)
    pay_for(play, character, "commander")


@commander.on(ON_OFFER)
def _offer_order(now: Standing) -> Iterator[Offer]:
    if now.world.fight and len(now.world.party) > 1:
        label = f"Command an ally ({price(now.character, 'commander')})"
        yield now.offer(label, "power.commander", form=True)


supportive = effect("power.supportive")


@always("power.supportive/ally", needs="power.supportive").on(AMENDING)
def _lend_support(rolled: Rolled) -> None:
    play, roller = rolled.play, rolled.character
    if not (rolled.world.fight and rolled.result.failed):
        return
    offers = [
        (ally, f"{ally.name} makes it a partial success ({cost} fatigue)")
        for ally in rolled.world.party
        if ally is not roller and ally.has("supportive")
        if can_afford(ally, cost := cost_of(ally, POWERS["supportive"]))
    ]
    if (at := play.taker("supportive", offers)) is not None:
        ally = offers[at][0]
        regrade(rolled, "partial", f"{ally.name} backs {roller.name} up", supportive.rule)
        pay_for(play, ally, "supportive")
