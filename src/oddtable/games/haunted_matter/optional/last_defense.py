"""Last Defense: a whole action spent on enduring whatever comes."""

from collections.abc import Iterator

from oddtable.engine.actions import When
from oddtable.engine.explanation import count
from oddtable.engine.game import Offer
from oddtable.games.haunted_matter import lasting
from oddtable.games.haunted_matter.afflictions import land_status
from oddtable.games.haunted_matter.contexts import Harm, Standing
from oddtable.games.haunted_matter.moments import LANDING, ON_OFFER, always, effect
from oddtable.games.haunted_matter.picks import Own, action
from oddtable.games.haunted_matter.rolling import conclude, resist
from oddtable.games.haunted_matter.splinters import splinter
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.turns import due, finish, take_action
from oddtable.games.haunted_matter.world import Character, Lasting, Playing

RULE = "optional.last-defense"
PARTIAL_AVOIDS = 6
_ALLOWED = When(
    lambda world: world.house_rules.last_defense and world.fight is not None,
    "Last Defense needs a fight, and its house rule switched on.",
)
_braced = effect(RULE)


@action("last-defense", "Last Defense", when=_ALLOWED, rule=RULE)
def brace(play: Playing, character: Own) -> None:
    """Give up your action. Until your next turn, roll endurance against each physical hit."""
    take_action(play, character)
    lasting.begin(character, Lasting(RULE, "Last Defense", "turn-start"))
    play.tell(f"{character.name} gives up the action for a last defense.", RULE)
    finish(play, character)


@always(f"{RULE}/offer").on(ON_OFFER)
def _offer_when_hard_pressed(now: Standing) -> Iterator[Offer]:
    world, character = now.world, now.character
    pressed = world.enemies and 2 * character.hp <= character.slots
    if _ALLOWED.holds(world) and pressed and character in due(world):
        yield now.offer("Last Defense", "last-defense")


@_braced.on(LANDING)
def _endure(harm: Harm) -> None:
    play, character = harm.play, harm.victim
    assert isinstance(character, Character)
    physical = harm.amount and harm.deals == "physical"
    if not (physical and character.standing and play.state.house_rules.last_defense):
        return
    held = character.splinters
    given = [_braced.modifier(Stat.DICE, -held, f"for {count(held, 'splinter')}")] if held else []
    title = f"{character.name}'s last defense against {harm.amount} damage"
    test = resist(play, character, "endurance", title, RULE, *given)
    if not test.result.failed:
        avoided = harm.amount if test.result.full else min(harm.amount, PARTIAL_AVOIDS)
        harm.amount -= avoided
        play.tell(f"{character.name} avoids {avoided} damage.", RULE)
        if test.result.full:
            splinter(play, character, RULE)
        else:
            play.then(land_status, character)
    conclude(test)
