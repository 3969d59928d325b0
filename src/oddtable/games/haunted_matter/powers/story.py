"""Powers whose effect is in the story."""

from collections.abc import Iterable
from typing import Annotated

from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.games.haunted_matter.moments import (
    effect,
)
from oddtable.games.haunted_matter.picks import Own, action
from oddtable.games.haunted_matter.powers.costs import pay_for
from oddtable.games.haunted_matter.tables import POWERS, Power
from oddtable.games.haunted_matter.turns import (
    finish,
    require_standing,
    take_action,
)
from oddtable.games.haunted_matter.world import Playing, World


def _by_hand(scope: Scope[World]) -> Iterable[Power]:
    character = scope.chosen.get("character")
    return (
        [POWERS[id] for id in character.powers if f"power.{id}" not in effect] if character else []
    )


@action("power.use", "Use a power", rule="power.use")
def use(
    play: Playing, character: Own, power: Annotated[Power, Pick(_by_hand), Label("Power")]
) -> None:
    """Pays its fatigue and its action. You and the GM play out what it does."""
    require_standing(play, character)
    if power.action:
        take_action(play, character)
    play.tell(f"{character.name} uses {power.name}. The GM plays out its effect.", "power.use")
    pay_for(play, character, power.id)
    if power.action:
        finish(play, character)
