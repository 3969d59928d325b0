"""The loot that the three games share, for the journal's recaps."""

from oddtable.engine.highlights import Highlight

COUNTING_COINS = ("adjust", "creature.edit")
LOOT = (
    Highlight(
        "Loot",
        actions=("item.add", "item.make"),
        gains=("characters", "items"),
        wording=lambda who, item: f"{who} gains {item['name']}.",
    ),
    Highlight(
        "Loot",
        actions=("item.move",),
        gains=("characters", "items"),
        from_foes=True,
        wording=lambda who, item: f"{who} takes {item['name']}.",
    ),
    Highlight(
        "Loot",
        actions=("fight.end",),
        gains=("stores", "items"),
        wording=lambda _, item: f"Taken from the fallen: {item['name']}.",
    ),
)
