"""The hazards that lie in zones."""

from collections.abc import Iterator

from oddtable.engine.explanation import Line
from oddtable.games.haunted_matter.afflictions import inflict, land_status
from oddtable.games.haunted_matter.contexts import Attempt, Crossing, Passing, Rolled
from oddtable.games.haunted_matter.harm import exert
from oddtable.games.haunted_matter.moments import (
    ATTACKED,
    BARRING_WAY,
    CROSSED,
    POOL_AGAINST,
    TAKING,
    bearing,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.prep.marks import (
    everyone_in,
    inside,
    is_marked,
    mark,
    unmark,
    zones_of,
)
from oddtable.games.haunted_matter.prep.parts import (
    NEW_ROUND,
    PARTS,
    Part,
    in_play,
)
from oddtable.games.haunted_matter.prep.perils import SAVED, Saved, guard_zones, save
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import (
    Character,
    Creature,
    Foe,
    Item,
    Playing,
    World,
)
from oddtable.games.haunted_matter.zones import aloft, together

fog, fumes, pit = PARTS["fog"], PARTS["fumes"], PARTS["pit"]
cover, barriers, fire = PARTS["cover"], PARTS["barriers"], PARTS["fire"]
RULE = fog.rule


@bearing(Need.PREPARED, "condition.blinded")
def _in_the_fog(world: World, creature: Creature, _: Item | None) -> Iterator[str]:
    if in_play(world, fog) and inside(world, creature, fog):
        yield "condition.blinded"


def _from_outside(attempt: Attempt, part: Part) -> bool:
    target = attempt.target
    return bool(
        target and inside(attempt.world, target, part) and not together(attempt.actor, target)
    )


fog.gives(
    POOL_AGAINST,
    Stat.DICE,
    -1,
    "the target is in fog",
    lambda a: _from_outside(a, fog) and (a.trait == "aim" or a.magical or a.kind == "spell"),
)


@fumes.on(NEW_ROUND)
def _choke(now: Passing) -> None:
    for zone in zones_of(now.world, fumes):
        for each in everyone_in(now.world, zone.id):
            exert(now.play, each, 1, "from the fumes", RULE)


def dig(part: Part) -> None:
    """Make a pit of each zone that it marks."""

    def fall_in(play: Playing, creature: Creature) -> None:
        play.tell(f"{creature.name} falls into the pit.", RULE)
        play.then(land_status, creature, status="wounded")

    @part.on(CROSSED)
    def _jump(crossing: Crossing) -> None:
        world, creature = crossing.world, crossing.creature
        if not inside(world, creature, part) or aloft(world, creature):
            return
        if crossing.how == "push":
            fall_in(crossing.play, creature)
        elif crossing.how == "walk":
            crossing.play.then(save, creature, part.id, "athletics", "the pit")

    @part.on(SAVED)
    def _land(saved: Saved) -> None:
        if saved.result.failed:
            fall_in(saved.play, saved.creature)


dig(pit)


def _at_the_barricade(attempt: Attempt) -> bool:
    return isinstance(attempt.actor, Character) and (
        isinstance(attempt.target, Foe) and _from_outside(attempt, cover)
    )


cover.gives(TAKING, Stat.IMMUNE, 1, "the barricade takes it", _at_the_barricade)


@cover.on(ATTACKED)
def _wreck(rolled: Rolled) -> None:
    attempt = rolled.attempt
    if attempt.attacks and attempt.target and rolled.result.full and _at_the_barricade(attempt):
        unmark(rolled.play, rolled.world.zones[attempt.target.zone], cover)
        rolled.play.tell(f"{rolled.character.name} wrecks the barricade.", RULE)


@barriers.on(BARRING_WAY)
def _sealed(crossing: Crossing) -> Iterator[Line]:
    if (zone := crossing.world.zones.get(crossing.entered)) and is_marked(zone, barriers):
        yield Line(f"{zone.name} is sealed off.", (RULE,))


@barriers.on(NEW_ROUND)
def _slide(now: Passing) -> None:
    world, sealed = now.world, zones_of(now.world, barriers)
    empty = [z for z in world.zones.values() if z not in sealed and not everyone_in(world, z.id)]
    if world.fight and world.fight.round % 2 and sealed and empty and barriers.zone:
        unmark(now.play, sealed[0], barriers)
        mark(zone := now.play.whim("barriers").choice(empty), barriers, barriers.zone.name)
        now.play.tell(f"The barriers shift from {sealed[0].name} to {zone.name}.", RULE)


guard_zones(fire, "dexterity", "the fire")


@fire.on(SAVED)
def _catch_fire(saved: Saved) -> None:
    if saved.result.failed:
        inflict(saved.play, saved.creature, "burning")
