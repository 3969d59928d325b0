"""When each procedure's actions make sense, and the state that they then find."""

from oddtable.engine.actions import When
from oddtable.games.guard_and_control.procedures.records import (
    Delve,
    Downtime,
    Journey,
    Settlement,
    XpMethod,
)
from oddtable.games.guard_and_control.world import Creature, World


def _calm(world: World) -> bool:
    return world.fight is None and world.duel is None


CALM = When(_calm, "End the fight first.")
DELVING = When(lambda world: world.campaign.delve is not None, "No delve is under way.")
EXPLORING = When(
    lambda world: DELVING.holds(world) and _calm(world), "That needs a delve, and no fight."
)
TRAVELLING = When(
    lambda world: bool(world.campaign.journey and not world.campaign.delve and _calm(world)),
    "That needs a journey, and no delve or fight.",
)
IN_TOWN = When(
    lambda world: bool(world.campaign.downtime and _calm(world)),
    "That needs downtime, and no fight.",
)
AT_LARGE = When(
    lambda world: not (world.campaign.delve or world.campaign.downtime),
    "End the delve or the downtime first.",
)


def earning(*methods: XpMethod) -> When:
    return When(
        lambda world: world.house_rules.xp_method in methods,
        "The house rules name another way to earn XP.",
    )


def heroes(world: World) -> list[Creature]:
    return [each for each in world.party if each.is_pc]


def missing(world: World) -> list[Creature]:
    """Those who did not come back from a delve, but yet may."""
    return [e for e in world.characters.values() if e.is_pc and e.state == "fled" and e.career.fate]


def delve_of(world: World) -> Delve:
    assert world.campaign.delve
    return world.campaign.delve


def journey_of(world: World) -> Journey:
    assert world.campaign.journey
    return world.campaign.journey


def downtime_of(world: World) -> Downtime:
    assert world.campaign.downtime
    return world.campaign.downtime


def settlement_of(world: World) -> Settlement:
    downtime = world.campaign.downtime
    return world.campaign.settlements.get(downtime.settlement if downtime else "", Settlement())
