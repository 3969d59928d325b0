"""Asking whom or where, in the middle of a rule. A lone choice is not asked."""

from collections.abc import Sequence
from typing import TypeVar

from oddtable.engine.fields import Option
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.world import Character, Creature, Item, Playing, Zone

T = TypeVar("T", bound=Creature | Zone | Item)


def choose(
    play: Playing, key: str, of: Character | None, title: str, among: Sequence[T], rule: str = ""
) -> T:
    if not among:
        raise NotNow(f"{title} There is nothing to choose from.")
    id = play.choose(key, of, title, [Option(each.id, each.name) for each in among], rule)
    return next(each for each in among if each.id == id)
