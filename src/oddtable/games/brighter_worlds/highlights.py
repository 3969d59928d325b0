"""What the journal's recaps retell of Brighter Worlds."""

from oddtable.engine.highlights import Highlight, Highlights
from oddtable.games.cairn_family.highlights import COUNTING_COINS, LOOT

HIGHLIGHTS = Highlights(
    (
        Highlight("Deaths", rules=("death.taken", "death.mark", "death.replacement")),
        *LOOT,
        Highlight(
            "Deeds",
            rules=("xp.eulogy",),
            gains=("characters", "eulogy"),
            wording=lambda who, deed: f"{who}: {deed}",
        ),
        Highlight("Growth", rules=("growth.",)),
    ),
    fighting=("standing",),
    down=("incapacitated",),
    counting_coins=COUNTING_COINS,
)
