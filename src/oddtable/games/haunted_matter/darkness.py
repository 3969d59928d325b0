"""Zones that are obscured by nothing but the dark, and those who can see in it."""

from collections.abc import Iterator

from oddtable.engine.effects import Effect, Modifier
from oddtable.games.haunted_matter.contexts import Attempt
from oddtable.games.haunted_matter.moments import POOL, POOL_AGAINST, effect, effects_on
from oddtable.games.haunted_matter.world import Creature, World
from oddtable.games.haunted_matter.zones import distance, kinds_felt

OBSCURED = "zone.obscured"
DARKNESS = f"{OBSCURED}/darkness"  # the effect of a `Lasting` that darkens a zone
_SIGHT: dict[str, int] = {}  # by effect: how many zones it sees into the dark


def in_the_dark(world: World, creature: Creature) -> bool:
    """With no fog or smoke besides."""
    if "obscured" not in kinds_felt(world, creature):
        return False
    zone = world.zones[creature.zone]
    lent = {each.effect for each in zone.lasting if effect(each.effect).rule == OBSCURED}
    return lent <= {DARKNESS} and (zone.dark or "obscured" not in zone.kinds)


def darkvision(source: Effect, zones: int = 2) -> None:
    """Whoever has this effect gets back the dice that darkness takes, up to so many zones away."""
    _SIGHT[source.id] = zones

    @source.on(POOL)
    def _see(attempt: Attempt) -> Iterator[Modifier]:
        world, actor, target = attempt.world, attempt.actor, attempt.target
        keenest = max(
            (id for id in effects_on(world, actor) if id in _SIGHT), key=_SIGHT.__getitem__
        )
        if keenest != source.id or (target and distance(world, actor, target) > zones):
            return
        for moment, creature in ((POOL, actor), (POOL_AGAINST, target)):
            if creature and in_the_dark(world, creature):
                for lost in effect.gather(moment, [OBSCURED], attempt):
                    yield source.modifier(lost.stat, -lost.amount, "darkvision")
