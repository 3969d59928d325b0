"""Splinters: how they are gained, spent and cleared. `result` says when one bites."""

from oddtable.engine.explanation import count
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.contexts import Rolled
from oddtable.games.haunted_matter.item_effects import part_with
from oddtable.games.haunted_matter.moments import ROLLED, always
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
