"""What it means to be in the air, on a wall or on the ceiling."""

from collections.abc import Iterator

from oddtable.engine.audience import ALL
from oddtable.engine.explanation import Line, why
from oddtable.games.haunted_matter.battlefield.heights import (
    CEILING,
    FLIGHT,
    LIMITS,
    WALLS,
    clings,
    count_knockdown,
    flying,
    why_not_fly,
)
from oddtable.games.haunted_matter.contexts import (
    Attempt,
    Crossing,
    Expiry,
    Harm,
    Looking,
    Rolled,
    Subject,
)
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.harm import exert
from oddtable.games.haunted_matter.inventory import READYING, hands_for
from oddtable.games.haunted_matter.lasting import under
from oddtable.games.haunted_matter.moments import (
    BARRING_WAY,
    DEALT,
    EXPIRED,
    FOE_TURN_START,
    FORBIDDING,
    ROLLED,
    TAGS,
    TIDYING,
    TURN_START,
    bearing,
    effect,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.panels import Tag
from oddtable.games.haunted_matter.roads import STRIDING
from oddtable.games.haunted_matter.sustained import knock_down
from oddtable.games.haunted_matter.world import Creature, Foe, Item, World
from oddtable.games.haunted_matter.zones import aloft

flight, climbing = effect(FLIGHT), effect(WALLS)
on_the_wing, on_the_ceiling = effect(f"{FLIGHT}/on-the-wing"), effect(CEILING)
on_a_surface = effect(f"{WALLS}/up")


@bearing(Need.MARVELS, on_the_wing.id, "condition.fast", on_a_surface.id, on_the_ceiling.id)
def _by_height(world: World, creature: Creature, _: Item | None) -> Iterator[str]:
    if flying(world, creature):
        yield from (on_the_wing.id, "condition.fast")
    if creature.footing.layer in ("wall", "ceiling"):
        yield on_a_surface.id
    if creature.footing.layer == "ceiling":
        yield on_the_ceiling.id


@on_the_wing.on(TAGS)
def _in_the_air(now: Subject) -> Iterator[Tag]:
    if now.creature.footing.layer == "air":
        yield Tag("", "In the air", "optional.flight-reach")


@on_a_surface.on(TAGS)
def _up_there(now: Subject) -> Iterator[Tag]:
    on_wall = now.creature.footing.layer == "wall"
    yield Tag("", "On a wall", WALLS) if on_wall else Tag("", "On the ceiling", CEILING)


def _spread_wings(creature: Creature) -> None:
    if creature.sustains == "nothing":
        creature.sustains = "flight"


on_the_wing.on(TURN_START)(lambda start: _spread_wings(start.creature))
on_the_wing.on(FOE_TURN_START)(lambda turn: _spread_wings(turn.foe))


def _strikes_down(attempt: Attempt) -> bool:
    world, target = attempt.world, attempt.target
    close = attempt.kind == "maneuver" or (attempt.attacks and attempt.trait == "melee")
    below = target and target.footing.layer != "wall" and not aloft(world, target)
    return bool(close and below) and aloft(world, attempt.actor)


@on_the_wing.on(FORBIDDING)
def _come_down_first(attempt: Attempt) -> Iterator[Line]:
    if attempt.actor.footing.layer == "air" and _strikes_down(attempt):
        yield Line(f"{attempt.actor.name} must come down to strike, which takes a move.", (FLIGHT,))


@on_the_ceiling.on(FORBIDDING)
def _hands_are_busy(attempt: Attempt) -> Iterator[Line]:
    if attempt.weapon and hands_for(attempt.weapon) > 1:
        yield Line(f"{attempt.actor.name} cannot use both hands on the ceiling.", (CEILING,))


@on_the_ceiling.on(READYING)
def _always_armed(now: Subject) -> Iterator[Line]:
    yield why("On the ceiling, a weapon needs no drawing", CEILING)


@on_the_ceiling.on(ROLLED)
def _reach_down(rolled: Rolled) -> None:
    if _strikes_down(rolled.attempt):
        tire(rolled.play, rolled.character, 1, "to strike from the ceiling", CEILING)


@on_the_ceiling.on(DEALT)
def _foe_reaches_down(harm: Harm) -> None:
    if harm.attempt and isinstance(harm.attempt.actor, Foe) and _strikes_down(harm.attempt):
        exert(harm.play, harm.attempt.actor, 1, "to strike from the ceiling", CEILING)


@on_a_surface.on(STRIDING)
def _scuttle(crossing: Crossing) -> Iterator[Line]:
    zone = crossing.world.zones.get(crossing.entered)
    if not (zone and zone.bare):
        yield Line("One move a turn along walls and ceilings is free", (WALLS,))


@flight.on(BARRING_WAY)
def _nothing_to_go_on_by(crossing: Crossing) -> Iterator[Line]:
    zone, layer = crossing.world.zones.get(crossing.entered), crossing.creature.footing.layer
    if zone and zone.low and layer == "air":
        yield Line(why_not_fly(crossing.world, crossing.creature, zone.id), (LIMITS,))
    if zone and zone.bare and layer == "ceiling":
        yield Line(f"There is no ceiling to cling to in {zone.name}.", (WALLS,))


def _run_out(expiry: Expiry) -> None:
    play, creature, lasting = expiry.play, expiry.holder, expiry.lasting
    if not isinstance(creature, Creature) or under(creature, lasting.effect):
        return
    winged = lasting.effect == FLIGHT
    if creature.sustains == ("flight" if winged else "climbing"):
        creature.sustains = "nothing"
    if creature.footing.layer not in (("air",) if winged else ("wall", "ceiling")):
        return
    # What ends with the scene leaves time to come down.
    sudden = lasting.until != "scene" and not (lasting.until == "turns" and lasting.left)
    if sudden and play.state.fight and aloft(play.state, creature):
        play.tell(f"{creature.name} falls.", LIMITS, to=creature.audience)
        knock_down(play, creature)
    creature.footing.layer = "ground"


flight.on(EXPIRED)(_run_out)
climbing.on(EXPIRED)(_run_out)


@flight.on(TIDYING)
def _what_goes_up(now: Looking) -> None:
    for creature in now.world.creatures:
        layer = creature.footing.layer
        if layer == "ground":
            continue
        felled = "prone" in creature.conditions or (
            not creature.standing and creature.audience == ALL
        )
        able = flying(now.world, creature) if layer == "air" else clings(now.world, creature)
        bare = creature.zone and now.world.zones[creature.zone].bare and layer != "air"
        if felled and layer == "air":
            count_knockdown(creature)
        if felled or bare or not able:
            creature.footing.layer = "ground"
            if creature.sustains == "climbing":
                creature.sustains = "nothing"
