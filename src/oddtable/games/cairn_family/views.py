"""Parts of a seat's view that the three games share."""

from typing import Any

from msgspec import Struct

from oddtable.engine.explanation import count
from oddtable.games.cairn_family.records import MINUTE, Creature, Item, World


class Tag(Struct):
    """A state, scar or ability, with the rule that explains it."""

    name: str
    rule: str
    note: str = ""
    grave: bool = False


class ItemView(Struct):
    id: str
    name: str
    slots: float
    damage: str
    note: str
    notes: str
    equipped: bool
    wearable: bool
    usable: bool


def item_view(item: Item, *more: str) -> ItemView:
    """`more` is whatever else the game has to say about it."""
    facts = [
        item.damage,
        "blast" * item.blast,
        f"{item.armor} armor" * bool(item.armor),
        count(item.uses, "use") * bool(item.uses),
        item.size * (item.size != "ordinary"),
        *more,
    ]
    return ItemView(
        id=item.id,
        name=item.name,
        slots=item.slots,
        damage=item.damage,
        note=", ".join(filter(None, facts)),
        notes=item.notes,
        equipped=item.equipped,
        wearable=bool(item.armor),
        usable=bool(item.uses),
    )


def peril_tags(world: World[Any, Any], creature: Creature[Any], dying_rule: str) -> list[Tag]:
    tags = [Tag("Deprived", "deprived.no-recovery", cause) for cause in creature.deprived]
    if creature.dies_at is not None:
        minutes = max(creature.dies_at - world.time, 0) // MINUTE
        tags.append(Tag("Dying", dying_rule, f"{minutes} min", grave=True))
    return tags
