"""Making room in a slotted inventory, for the two games that have one."""

from collections.abc import Sequence
from typing import Any

from oddtable.engine.board import STASH
from oddtable.engine.explanation import count, listed
from oddtable.engine.fields import Field, Option
from oddtable.engine.play import Play
from oddtable.engine.questions import Ask
from oddtable.errors import BadInput
from oddtable.games.cairn_family.records import Creature, Item


def shed(
    play: Play[Any], creature: Creature[Any], loose: Sequence[Item], excess: int, rule: str
) -> None:
    """Have `excess` slots of the loose items dropped, or all of them. They go to the stash."""
    loose = [item for item in loose if item.slots]
    if excess <= 0 or not loose:
        return
    chosen: list[Item] = []
    # The newest goes first, and what is worn goes last.
    for item in sorted(loose, key=lambda item: (item.equipped, -loose.index(item))):
        if _slots(chosen) < excess:
            chosen.append(item)
    if _slots(loose) > excess and len(loose) > 1:
        among = tuple(Option(item.id, item.name, count(int(item.slots), "slot")) for item in loose)
        field = Field("items", "Drop", "many", [item.id for item in chosen], options=among)
        title = f"{creature.name} must free {count(excess, 'slot')}"
        ids = play.ask(Ask("shed", creature, title, (field,), rule))["items"]
        chosen = [item for item in loose if item.id in ids]
        if _slots(chosen) < excess:
            raise BadInput(f"That is not enough: free {count(excess, 'slot')}.")
    for item in chosen:
        item.equipped = False
        play.state.stores[STASH].items[item.id] = creature.items.pop(item.id)
    names = listed([item.name for item in chosen])
    play.tell(
        f"{creature.name} drops {names}, now in the party's stash.", rule, to=creature.audience
    )


def _slots(items: Sequence[Item]) -> float:
    return sum(item.slots for item in items)
