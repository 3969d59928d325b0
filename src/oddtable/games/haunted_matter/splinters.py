"""Splinters: how they are gained, spent and cleared. `result` says when one bites."""

from typing import Annotated

from oddtable.engine.explanation import count
from oddtable.engine.parameters import Label
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.item_effects import part_with
from oddtable.games.haunted_matter.moments import ROLLED, Rolled, always
from oddtable.games.haunted_matter.picks import AT_PEACE, Carried, Living, Own, action
from oddtable.games.haunted_matter.world import Character, Playing

MOST_SPLINTERS = 3


def splinter(play: Playing, character: Character, rule: str) -> None:
    if character.splinters >= MOST_SPLINTERS:
        play.state.gm_dice = min(play.state.gm_dice + 1, 99)
        text = f"{character.name} can hold no more splinters, so the GM gains a narrative die."
        play.tell(text, rule, "splinter.cap")
    else:
        character.splinters += 1
        play.tell(f"{character.name} gains a splinter, and has {character.splinters}.", rule)


def clearable(character: Character) -> int:
    return max(character.splinters - character.lasting_splinters, 0)


def require_splinters(character: Character) -> None:
    if not clearable(character):
        raise NotNow(f"{character.name} has no splinter that can be cleared.")


def clear(play: Playing, character: Character, most: int, how: str, rule: str) -> None:
    require_splinters(character)
    cleared = min(most, clearable(character))
    character.splinters -= cleared
    play.tell(f"{character.name} is rid of {count(cleared, 'splinter')} {how}.", rule)


@always("splinter.trigger").on(ROLLED)
def _after_roll(rolled: Rolled) -> None:
    play, character = rolled.play, rolled.character
    if rolled.result.met("splinter.trigger"):
        lasting = not clearable(character)
        character.splinters -= not lasting
        bite = "A permanent splinter bites" if lasting else "A splinter bites, and is gone"
        text = f"{bite}. {character.name}, what got in your way?"
        play.tell(text, "splinter.trigger", "splinter.persist")
    if rolled.result.outcome == "critical-failure":
        splinter(play, character, "roll.critical-failure")


@action("splinter.sacrifice", "Clear splinters by a sacrifice", rule="splinter.sacrifice")
def sacrifice(play: Playing, character: Own, item: Carried) -> None:
    """Give the gods something rare or precious. The GM judges whether it is worthy."""
    require_splinters(character)
    title = f"Is {character.name}'s {item.name} a worthy sacrifice?"
    if play.viewer.gm or play.confirm("worthy", None, title, "splinter.sacrifice"):
        part_with(play, character, item)
        clear(play, character, MOST_SPLINTERS, f"by sacrificing {item.name}", "splinter.sacrifice")
    else:
        play.tell(f"The gods want more than {item.name}. {character.name} keeps it.")


@action("splinter.donate", "Clear splinters by a donation", when=AT_PEACE, rule="splinter.donation")
def donate(
    play: Playing, character: Own, treasures: Annotated[int, Label("Treasures", 1, 3)] = 1
) -> None:
    """The church takes one treasure for each splinter."""
    owed = min(treasures, clearable(character))
    held = [item for item in character.items.values() if item.purpose == "treasure"]
    if len(held) < owed:
        play.forbid(f"{character.name} does not carry that much treasure.", "splinter.donation")
    clear(play, character, owed, "by a gift to the church", "splinter.donation")
    for item in held[:owed]:
        del character.items[item.id]


@action(
    "splinter.downtime",
    "Clear splinters in downtime",
    who="gm",
    when=AT_PEACE,
    rule="splinter.downtime",
)
def rest_it_off(play: Playing, character: Living) -> None:
    """A downtime action clears them all."""
    clear(play, character, MOST_SPLINTERS, "in downtime", "splinter.downtime")
