"""Handing over what someone has found."""

from copy import deepcopy
from dataclasses import dataclass

from oddtable.engine.effects import Moment
from oddtable.engine.explanation import count
from oddtable.games.haunted_matter.fatigue import has_room
from oddtable.games.haunted_matter.inventory import give
from oddtable.games.haunted_matter.moments import Passing, announce
from oddtable.games.haunted_matter.tables import GEAR
from oddtable.games.haunted_matter.world import Character, Dropped, Playing

LOOT, TREASURE = "loot", "treasure"


@dataclass
class Find(Passing):
    character: Character
    kind: str  # LOOT, which is yet to be rolled for; or the id of gear that has been handed over
    amount: int


FOUND: Moment[Find, None] = Moment("a character finds something of worth; it is announced")


def find(play: Playing, character: Character, kind: str, amount: int, rule: str) -> None:
    if not amount:
        return
    if kind == LOOT:
        play.tell(f"{character.name} finds {count(amount, 'piece')} of loot.", rule)
    else:
        times = f" × {amount}" if amount > 1 else ""
        play.tell(f"{character.name} finds: {GEAR[kind].name}{times}.", rule)
        for _ in range(amount):
            _pack(play, character, kind)
    announce(FOUND, Find(play, character, kind, amount))


def _pack(play: Playing, character: Character, gear: str) -> None:
    item = deepcopy(GEAR[gear].item)
    item.id = play.new_id("item")
    if has_room(play.state, character, item):
        give(play, character, item)
    else:
        play.state.dropped[item.id] = Dropped(item, character.zone)
        play.tell(f"There is no room for {item.name}, which is left lying.", "inventory.sizes")
