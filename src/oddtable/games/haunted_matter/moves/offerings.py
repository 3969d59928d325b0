"""What is sacrificed for a vision or a ritual. It comes from a pack, or the party's stores."""

from collections.abc import Sequence

from oddtable.engine.explanation import listed
from oddtable.games.haunted_matter.tables import GEAR
from oddtable.games.haunted_matter.world import Character, Item, Playing, World


def at_hand(
    world: World, characters: Sequence[Character], gear: str
) -> tuple[dict[str, Item], Item] | None:
    """One such thing, with whatever holds it."""
    like = GEAR[gear].item
    holders = [each.items for each in characters] + [each.items for each in world.stores.values()]
    for held in holders:
        for item in held.values():
            if item.purpose == "treasure" if gear == "treasure" else item.kind == like.kind:
                return held, item
    return None


def require_offerings(
    play: Playing, characters: Sequence[Character], *wanted: str, rule: str
) -> None:
    if missing := [f"a {gear}" for gear in wanted if not at_hand(play.state, characters, gear)]:
        play.forbid(f"The sacrifice lacks {listed(missing)}.", rule)


def sacrifice(play: Playing, characters: Sequence[Character], *wanted: str, rule: str) -> None:
    """It takes what there is, since the GM may have allowed it with something missing."""
    given = []
    for gear in wanted:
        if found := at_hand(play.state, characters, gear):
            held, item = found
            del held[item.id]
            given.append(f"a {gear}")
    if given:
        play.tell(f"Sacrificed: {listed(given)}.", rule)
