"""What the journal's recaps retell of Guard and Control."""

from oddtable.engine.highlights import Highlight, Highlights
from oddtable.games.cairn_family.highlights import COUNTING_COINS, LOOT

HIGHLIGHTS = Highlights(
    (
        Highlight(
            "Scars",
            rules=("scar.",),
            gains=("characters", "scars"),
            wording=lambda who, scar: f"{who} is scarred: {scar['name']}.",
        ),
        Highlight(
            "Scars",
            rules=("wound.gain",),
            gains=("characters", "burdens"),
            wording=lambda who, burden: f"{who} is wounded: {burden['name']}.",
        ),
        *LOOT,
        Highlight("Deeds", actions=("xp.deed", "bingo.mark"), rules=("xp.",)),
        Highlight("Growth", actions=("save.grow", "growth.guard", "growth.change", "retire")),
        Highlight(
            "Growth",
            rules=("xp.",),
            raises=("career", "level"),
            wording="{} reaches level {}.".format,
        ),
        Highlight(
            "Growth",
            rules=("xp.dice-guard",),
            raises=("max_guard",),
            wording="{}'s max Guard rises to {}.".format,
        ),
    ),
    counting_coins=COUNTING_COINS,
)
