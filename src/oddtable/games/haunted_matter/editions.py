"""How the rules leave room for another edition."""

from functools import cache
from typing import Any

from msgspec.structs import asdict

from oddtable.engine import content
from oddtable.engine.editions import Editions
from oddtable.engine.parameters import apply_edits
from oddtable.engine.play import Play
from oddtable.games.haunted_matter.tables import RULES
from oddtable.games.haunted_matter.world import HouseRules, Playing, World


def edition_of(carrier: World | Playing) -> str:
    world = carrier.state if isinstance(carrier, Play) else carrier
    return world.house_rules.edition


def _edition_around(carrier: Any) -> str:
    """A moment's context carries the state as its `world`."""
    if type(carrier) is World:
        return carrier.house_rules.edition
    world: World = getattr(carrier, "state", None) or carrier.world
    return world.house_rules.edition


EDITIONS = Editions(_edition_around)
varies = EDITIONS.varies


@varies
def printed_numbers(world: World) -> HouseRules:
    """The house rules of a table that has changed none."""
    return HouseRules()


def follow_edition(play: Playing, before: HouseRules) -> None:
    """A number that the table has left as one edition prints it becomes the next edition's."""
    now, was = play.state.house_rules, printed_numbers(World(before))
    edits = {
        name: value
        for name, value in asdict(printed_numbers(play.state)).items()
        if getattr(now, name) == getattr(before, name) == getattr(was, name)
    }
    if changed := apply_edits(now, edits):
        play.tell(f"With the edition: {', '.join(changed)}.", printed_numbers.cites(play.state))


@cache
def summary(edition: str, rule: str) -> str:
    """As an edition plays it. For a rule that an edition rewrites whole, such as a zone's."""
    changes = content.changes_to(RULES, rule, edition)
    return " ".join(each.summary for each in changes or [RULES[rule]])
