"""Handing over what someone has found."""

from oddtable.engine.effects import Moment
from oddtable.engine.explanation import count
from oddtable.games.haunted_matter.contexts import Passing
from oddtable.games.haunted_matter.homebrew_shelves import GEAR_SHELF
from oddtable.games.haunted_matter.moments import announce
from oddtable.games.haunted_matter.society.purse import hand_to
from oddtable.games.haunted_matter.things.catalogue import fresh
from oddtable.games.haunted_matter.world import Character, Playing

LOOT, TREASURE = "loot", "treasure"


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
        gear = GEAR_SHELF.all(play.state)[kind]
        play.tell(f"{character.name} finds: {gear.name}{times}.", rule)
        for _ in range(amount):
            hand_to(play, character, fresh(gear))
    announce(FOUND, Find(play, character, kind, amount))
