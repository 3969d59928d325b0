"""Zones: where everyone is, and how far apart. Without zones, everyone can reach everyone."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, get_args

from msgspec import msgpack

from oddtable.engine.effects import Modifier, Moment
from oddtable.engine.explanation import Line
from oddtable.engine.fields import Option
from oddtable.games.haunted_matter.battlefield.grid import (
    Grid,
    Plot,
    heading,
    shifted,
    span,
)
from oddtable.games.haunted_matter.contexts import Attempt, Subject
from oddtable.games.haunted_matter.editions import varies
from oddtable.games.haunted_matter.moments import (
    DEALING,
    always,
    ask_around,
    bearing,
    effect,
    traits_and_lasting,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.records.house_rules import HouseRules
from oddtable.games.haunted_matter.records.zones import ZoneKind
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import (
    Character,
    Creature,
    Foe,
    Item,
    World,
    Zone,
)

UNREACHABLE = 99
KINDS: tuple[ZoneKind, ...] = get_args(ZoneKind)
_EFFECT_OF = {kind: f"zone.{kind}" for kind in KINDS}
Way = Literal["foot", "air", "sight"]


@dataclass
class Ground:
    """A zone as things stand."""

    world: World
    zone: Zone


NO_DIAGONALS: Moment[Ground, Line] = Moment("why a zone's corners are shut, by its effects")
# These two come while a creature's effects are being listed, so no handler may list them too.
SPARING: Moment[Subject, ZoneKind] = Moment(
    "the zones that spare it, by traits and lasting effects"
)
LIGHTING: Moment[Subject, bool] = Moment("announced: a light lets a creature see in obscured zones")


def kinds_of(zone: Zone) -> list[ZoneKind]:
    """Its own, and those that a `Lasting` with the effect `zone.<kind>` lends it."""
    if not zone.lasting:
        return sorted(zone.kinds, key=KINDS.index) if len(zone.kinds) > 1 else zone.kinds[:]
    lent = {effect(each.effect).rule for each in zone.lasting}
    return [kind for kind in KINDS if kind in zone.kinds or f"zone.{kind}" in lent]


def has_kind(world: World, zone: str, kind: ZoneKind) -> bool:
    return zone in world.zones and kind in kinds_of(world.zones[zone])


def walls_of(zone: Zone) -> list[str]:
    """A passing wall is a `zone.separating` whose detail is a side, or a neighbour's id."""
    raised = [each for each in zone.lasting if effect(each.effect).rule == "zone.separating"]
    return [*zone.walls, *(each.detail for each in raised if each.detail)]


@varies
def barriers_of(world: World, zone: Zone) -> list[str]:
    """Those of its walls that stop steps as well as sight."""
    return walls_of(zone)


def aloft(world: World, creature: Creature, zone: str | None = None) -> bool:
    """Above the ground of its zone, or of another. An elevated zone reaches up to that layer."""
    up = creature.footing.layer in ("air", "ceiling")
    return up and not has_kind(world, creature.zone if zone is None else zone, "elevated")


def kinds_felt(world: World, creature: Creature, zone: str | None = None) -> list[ZoneKind]:
    """What its zone does to it, or what another would."""
    ground = world.zones.get(creature.zone if zone is None else zone)
    if not (ground and (kinds := kinds_of(ground))) or aloft(world, creature, ground.id):
        return []
    subject = Subject(world, creature)
    if own := traits_and_lasting(creature):
        spared = effect.gather(SPARING, own, subject)
        kinds = [kind for kind in kinds if kind not in spared]
    if "obscured" in kinds and ask_around(LIGHTING, subject):
        return [kind for kind in kinds if kind != "obscured"]
    return kinds


def effects_in(world: World, creature: Creature, zone: str | None = None) -> list[str]:
    return [_EFFECT_OF[kind] for kind in kinds_felt(world, creature, zone)]


@bearing(Need.MAP, "zone.")
def _underfoot(world: World, creature: Creature, _: Item | None) -> list[str]:
    return effects_in(world, creature)


def _plot(world: World, zone: Zone, way: Way) -> Plot:
    if way != "foot":
        walls = walls_of(zone) if way == "sight" else []
        return Plot(zone.id, zone.cell, zone.borders, walls, no_diagonals=False)
    rules = [f"zone.{kind}" for kind in kinds_of(zone)]
    shut = bool(effect.first(NO_DIAGONALS, rules, Ground(world, zone)))
    return Plot(zone.id, zone.cell, zone.borders, barriers_of(world, zone), shut)


def grid(world: World, *, above: bool = False) -> Grid:
    """The map at ground level, or the upper layer, which has no walls."""
    return _grid(_land(world), "air" if above else "foot")


def _land(world: World) -> bytes:
    return msgpack.encode((world.zones, world.house_rules))


@lru_cache(maxsize=64)
def _grid(land: bytes, way: Way) -> Grid:
    """A map seldom changes, and one view or one attack's odds ask about it many times."""
    zones, house_rules = msgpack.decode(land, type=tuple[dict[str, Zone], HouseRules])
    world = World(zones=zones, house_rules=house_rules)
    return Grid([_plot(world, zone, way) for zone in zones.values()])


def neighbours(world: World, zone: str) -> list[str]:
    """The zones one step away on foot."""
    return list(grid(world).links.get(zone, ()))


def steps_from(world: World, zone: str) -> dict[str, int]:
    """The zones that can be reached on foot, nearest first."""
    return grid(world).steps_from(zone)


def steps_between(world: World, one: str, other: str) -> int:
    """On foot. Someone who is in no zone is within everybody's reach."""
    if one == other or not (one and other):
        return 0
    return steps_from(world, one).get(other, UNREACHABLE)


def in_sight(world: World, one: str, other: str) -> bool:
    """No wall lies on the straight line between two zones."""
    if one == other or one not in world.zones or other not in world.zones:
        return True
    ground = _grid(_land(world), "sight")
    return ground.in_sight(ground.plots[one], ground.plots[other])


def range_between(world: World, one: str, other: str, *, above: bool = False) -> int:
    """As a shot or a spell goes: straight, and through no wall unless it passes above them."""
    if one == other or one not in world.zones or other not in world.zones:
        return 0
    return _range(_land(world), one, other, above)


@lru_cache(maxsize=1024)
def _range(land: bytes, one: str, other: str, above: bool) -> int:
    view = _grid(land, "sight")
    here, there = view.plots[one], view.plots[other]
    if not (above or view.in_sight(here, there)):
        return UNREACHABLE
    steps = _grid(land, "air" if above else "foot").steps_from(one).get(other, UNREACHABLE)
    return min(steps, span(here.cell, there.cell)) if here.cell and there.cell else steps


def beyond(world: World, start: str, through: str) -> str:
    """The next zone in a straight line, unless a wall or the map's edge comes first.

    Off the grid, a line goes on wherever there is just one way to go farther.
    """
    if start == through or start not in world.zones or through not in world.zones:
        return ""
    here, there = world.zones[start].cell, world.zones[through].cell
    if here and there:
        after = grid(world).at.get(shifted(there, *heading(here, there)))
        return after.id if after and in_sight(world, through, after.id) else ""
    steps = steps_from(world, start)
    onward = [id for id in neighbours(world, through) if steps.get(id, 0) > steps.get(through, 0)]
    return onward[0] if len(onward) == 1 else ""


def overhead(world: World, one: Creature, other: Creature, zone: str | None = None) -> bool:
    """Whether the other is on the upper layer, and this one, in its zone or another, is below."""
    zone = one.zone if zone is None else zone
    climbs_to = one.footing.layer == "wall" and (zone == other.zone or not (zone and other.zone))
    level = aloft(world, one, zone) or has_kind(world, zone, "elevated") or climbs_to
    return aloft(world, other) and not level


def distance(world: World, one: Creature, other: Creature, zone: str | None = None) -> int:
    """The range that one needs to reach the other, from its zone or from another.

    Reaching up to the upper layer takes one more, and nothing reaches through a wall.
    """
    zone = one.acts_from if zone is None else zone
    if zone == other.zone and other.footing.layer == "ground":
        return 0
    above = aloft(world, one, zone) or aloft(world, other)
    gap = range_between(world, zone, other.zone, above=above)
    return min(gap + overhead(world, one, other, zone), UNREACHABLE)


def together(one: Creature, other: Creature) -> bool:
    """Known to share a zone. Rules that punish closeness ask this, rather than `distance`."""
    return bool(one.zone) and one.acts_from == other.zone


def face_to_face(world: World, one: Creature, other: Creature) -> bool:
    return together(one, other) and aloft(world, one) == aloft(world, other)


def engaged(world: World, creature: Creature) -> bool:
    if not creature.zone:
        return False
    return any(face_to_face(world, creature, other) for other in world.opponents_of(creature))


def lead(world: World, creature: Creature) -> int:
    """By how many its side outnumbers the other in its zone. Nobody aloft counts."""

    def heads(side: list[Creature]) -> int:
        here = [each for each in side if together(creature, each) and not aloft(world, each)]
        return sum(each.members if isinstance(each, Foe) else 1 for each in here)

    if aloft(world, creature):
        return 0
    return heads(world.side_of(creature)) - heads(world.opponents_of(creature))


def zone_options(world: World, ids: list[str]) -> list[Option]:
    return [Option(id, world.zones[id].name) for id in ids if id in world.zones]


def place(creature: Creature, zone: str) -> None:
    if zone != creature.zone:
        creature.conditions.pop("pushed", None)
    creature.zone = zone


@always("combat.numbers", Character, Foe, needs=Need.MAP).on(DEALING)
def _outnumbering(attempt: Attempt) -> list[Modifier]:
    inside = attempt.target and together(attempt.actor, attempt.target)
    if inside and lead(attempt.world, attempt.actor) > 0:
        return [Modifier(Stat.PER_DIE, 1, "greater numbers in the zone", "combat.numbers")]
    return []
