"""What the journal's recaps retell of Haunted Matter."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from oddtable.engine.highlights import Highlight, Highlights
from oddtable.games.haunted_matter.scars import SCARS
from oddtable.games.haunted_matter.society.wealth import LEVELS


def _finds(actions: tuple[str, ...] = (), rules: tuple[str, ...] = ()) -> Iterator[Highlight]:
    """What does not fit the finder's pack goes to the stash."""
    for holders, words in (("characters", "{} finds: {}."), ("stores", "Found and stashed: {1}.")):
        wording = partial(_found, words)
        yield Highlight("Loot", actions, rules, gains=(holders, "items"), wording=wording)


def _found(words: str, who: str, item: dict[str, Any]) -> str:
    return words.format(who, item["name"])


HIGHLIGHTS = Highlights(
    (
        Highlight(
            "Deaths", actions=("critical.death", "critical.last-breath"), rules=("fate.spend",)
        ),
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
        *_finds(rules=("search.object-tests",)),
        *_finds(actions=("pressure.decide",)),
        Highlight(
            "Loot",
            actions=("market.buy", "market.purchase", "market.sell", "market.trade"),
            rules=("goods.price-list", *(level.rule for level in LEVELS.values())),
            unless=("wealth.market-visit",),
        ),
        Highlight("Loot", actions=("journey.provision",)),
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
    ),
    down=("dying",),
)
