"""Using an item: its cost in the turn, its effects, and the use that it spends."""

from typing import Annotated, Literal

from oddtable.engine.parameters import Label
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.contexts import Using
from oddtable.games.haunted_matter.inventory import eat, require_touch, use_up
from oddtable.games.haunted_matter.moments import USING, effect
from oddtable.games.haunted_matter.picks import Carried, Own, action
from oddtable.games.haunted_matter.rolling import Test
from oddtable.games.haunted_matter.things.catalogue import parts_of, rule_of
from oddtable.games.haunted_matter.turns import (
    finish,
    finish_after,
    require_standing,
    take_action,
    take_moves,
)
from oddtable.games.haunted_matter.world import Character, Item, Playing


@action("item.use", "Use an item", rule="combat.items")
def use(
    play: Playing,
    character: Own,
    item: Carried,
    cost: Annotated[
        Literal["move", "action"], Label("In a fight it takes", hint="Unless its own rule says")
    ] = "move",
) -> None:
    """One of its uses is spent, if it counts them."""
    require_touch(play, character)
    if item.purpose == "oil" and not item.kind:
        raise NotNow(f"{item.name} works only when it is applied in a long rest.")
    takes = cost if item.takes == "either" else item.takes
    ends_turn = takes == "action"
    if takes == "move":
        ends_turn = take_moves(play, character)
    else:
        (take_action if ends_turn else require_standing)(play, character)
    play.tell(f"{character.name} uses {item.name}.", "combat.items" if play.state.fight else "")
    worked = _set_to_work(play, character, item)
    if item.purpose == "food":
        eat(play, character, item)
    elif item.uses and item.id in character.items and any(each.spends for each in worked):
        use_up(play, character, item, rule_of(item.kind) or "inventory.ammunition")
    tests = [each.test for each in worked if isinstance(each.test, Test)]
    if ends_turn and tests:
        finish_after(tests[0])
    elif ends_turn:
        finish(play, character)


def _set_to_work(play: Playing, character: Character, item: Item) -> list[Using]:
    """Of two effects in one item, it is enough that either can work."""
    worked, refusals = [], []
    for part in parts_of(item):
        using = Using(play, character, part)
        try:
            effect.gather(USING, [part.kind], using)
        except NotNow as refusal:
            refusals.append(refusal)
            play.why(f"One effect is lost: {refusal}")
        else:
            worked.append(using)
    if not worked:
        raise refusals[0]
    return worked
