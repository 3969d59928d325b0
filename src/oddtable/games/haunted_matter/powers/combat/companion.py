"""The Animal Companion. It keeps to its keeper's side, so it needs no place of its own."""

from collections.abc import Iterator
from typing import Annotated

from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label
from oddtable.games.haunted_matter.attack import strike
from oddtable.games.haunted_matter.choosing import choose
from oddtable.games.haunted_matter.contexts import Attempt, Standing
from oddtable.games.haunted_matter.freebies import held_for
from oddtable.games.haunted_matter.moments import ON_OFFER, PROTECTION, effect
from oddtable.games.haunted_matter.picks import AT_PEACE, Own, Target, action
from oddtable.games.haunted_matter.powers.combat.using import foes_beside, has_the_action, price
from oddtable.games.haunted_matter.powers.costs import pay_for, require
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.turns import finish_after, require_standing, take_action
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Item, Playing
from oddtable.games.haunted_matter.zones import distance

BITE = 3
companion = effect("power.animal-companion")
companion.gives(PROTECTION, Stat.ARMOR, 1, "an animal companion")


@action("power.animal-companion", rule=companion.rule)
def set_on(play: Playing, character: Own, target: Target | None = None) -> None:
    """For 1 fatigue, attack with animal handling, for 3 a success."""
    world, rule = play.state, companion.rule
    require(character, "animal-companion")
    take_action(play, character, "attack")
    near = foes_beside(world, character)
    target = target or choose(play, "target", character, "Whom does it attack?", near, rule)
    if distance(world, character, target):
        play.forbid(f"{target.name} is not in {character.name}'s zone.", rule)
    beast = Item("the companion", size="tiny")
    bite = companion.modifier(Stat.WEAPON, BITE, beast.name)
    attempt = Attempt(
        world, character, "animal-handling", "attack", target, beast, bool(world.fight), (bite,)
    )
    test = strike(play, attempt, rule)
    pay_for(play, character, "animal-companion")
    finish_after(test)


@action("power.animal-companion.command", when=AT_PEACE, rule=companion.rule)
def send(play: Playing, character: Own, order: Annotated[str, Label("What does it do?")]) -> None:
    """Outside a fight it obeys, with no roll and no fatigue."""
    require(character, "animal-companion")
    require_standing(play, character)
    play.tell(f"{character.name}'s companion obeys{saying(order)}", companion.rule)


@companion.on(ON_OFFER)
def _offer(now: Standing) -> Iterator[Offer]:
    if not now.world.fight:
        yield now.offer("Command the companion", "power.animal-companion.command", form=True)
    elif foes_beside(now.world, now.character) and (
        has_the_action(now) or held_for(now.character, "attack")
    ):
        label = f"Companion attacks ({price(now.character, 'animal-companion')})"
        yield now.offer(label, "power.animal-companion")
