"""How the rules leave room for another edition."""

from oddtable.engine import content
from oddtable.engine.editions import Editions
from oddtable.engine.play import Play
from oddtable.games.haunted_matter.tables import RULES
from oddtable.games.haunted_matter.world import Playing, World


def edition_of(carrier: World | Playing) -> str:
    world = carrier.state if isinstance(carrier, Play) else carrier
    return world.house_rules.edition


# A moment's context carries the state as its `world`.
EDITIONS = Editions(lambda carrier: edition_of(getattr(carrier, "world", carrier)))
varies = EDITIONS.varies


def summary(world: World, rule: str) -> str:
    """As this table plays it. For a rule that an edition rewrites whole, such as a zone's."""
    changes = content.changes_to(RULES, rule, edition_of(world))
    return " ".join(each.summary for each in changes or [RULES[rule]])
