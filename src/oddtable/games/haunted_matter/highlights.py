"""What the journal's recaps retell of Haunted Matter."""

from oddtable.engine.highlights import Highlight, Highlights
from oddtable.games.haunted_matter.scars import SCARS

HIGHLIGHTS = Highlights(
    (
        Highlight("Deaths", actions=("critical.death",), rules=("fate.spend",)),
        Highlight(
            "Scars",
            rules=("scar.table",),
            gains=("characters", "scars"),
            wording=lambda who, number: f"{who} is scarred: {SCARS[number]}.",
        ),
        Highlight("Loot", actions=("loot.identify", "arcana.grant")),
        Highlight(
            "Loot",
            actions=("item.add", "item.make"),
            unless=("item.basic-equipment",),
            gains=("characters", "items"),
            wording=lambda who, item: f"{who} gains {item['name']}.",
        ),
        Highlight("Deeds", actions=("reputation.deed", "advance.milestone")),
        Highlight("Deeds", actions=("narrative.point", "geopolitics.point")),
        Highlight(
            "Growth",
            actions=(
                "advance.adept",
                "advance.buy",
                "advance.language",
                "advance.personal-arcana",
                "advance.power",
                "advance.status-immunity",
                "advance.trait",
                "advance.weapon-specialization",
                "power.invent",
            ),
        ),
    )
)
