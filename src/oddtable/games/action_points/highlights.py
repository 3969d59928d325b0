"""What the journal's recaps retell of Action Points."""

from typing import Any

from oddtable.engine.highlights import Highlight, Highlights
from oddtable.games.cairn_family.highlights import COUNTING_COINS, LOOT


def _mark(who: str, mark: dict[str, Any]) -> str:
    what = "is scarred" if mark["effect"].startswith("scar.") else "is marked by a mishap"
    return f"{who} {what}: {mark['name']}."


HIGHLIGHTS = Highlights(
    (
        Highlight("Deaths", rules=("death.replacement",)),
        Highlight(
            "Scars", rules=("scar.", "mishap."), gains=("characters", "marks"), wording=_mark
        ),
        *LOOT,
        Highlight("Deeds", actions=("grimoire.create",)),
        Highlight("Growth", actions=("mark.heal", "spell.copy")),
    ),
    fighting=("standing",),
    counting_coins=COUNTING_COINS,
)
