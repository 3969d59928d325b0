"""Zones: named places that border each other. Without them, everyone can reach everyone."""

from typing import Annotated

from oddtable.engine.effects import Modifier
from oddtable.engine.fields import Option
from oddtable.engine.parameters import Label, Pick
from oddtable.games.haunted_matter.moments import DEALING, Attempt, Stat, always
from oddtable.games.haunted_matter.picks import Place, action
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Playing, World, Zone

UNREACHABLE = 99
Borders = Annotated[list[Zone], Pick(lambda scope: scope.state.zones.values()), Label("Borders")]


def neighbours(world: World, zone: str) -> list[str]:
    own = world.zones[zone].borders if zone in world.zones else []
    return [each.id for each in world.zones.values() if each.id in own or zone in each.borders]


def steps_from(world: World, zone: str) -> dict[str, int]:
    """The zones that can be reached, nearest first."""
    steps, queue = {zone: 0}, [zone]
    for here in queue:
        for there in neighbours(world, here):
            if there not in steps:
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps


def steps_between(world: World, one: str, other: str) -> int:
    """Someone who is in no zone is within everybody's reach."""
    return steps_from(world, one).get(other, UNREACHABLE) if one and other else 0


def distance(world: World, one: Creature, other: Creature) -> int:
    return steps_between(world, one.zone, other.zone)


def together(one: Creature, other: Creature) -> bool:
    """Known to share a zone. Rules that punish closeness ask this, rather than `distance`."""
    return bool(one.zone) and one.zone == other.zone


def engaged(world: World, creature: Creature) -> bool:
    return any(together(creature, other) for other in world.opponents_of(creature))


def lead(world: World, creature: Creature) -> int:
    """By how many its side outnumbers the other in its zone."""
    own, other = world.side_of(creature), world.opponents_of(creature)
    return sum(together(creature, each) for each in own) - sum(
        together(creature, each) for each in other
    )


def zone_options(world: World, ids: list[str]) -> list[Option]:
    return [Option(id, world.zones[id].name) for id in ids if id in world.zones]


def place(creature: Creature, zone: str) -> None:
    if zone != creature.zone:
        creature.conditions.pop("pushed", None)
    creature.zone = zone


@always("combat.numbers", Character, Foe).on(DEALING)
def _outnumbering(attempt: Attempt) -> list[Modifier]:
    inside = attempt.target and together(attempt.actor, attempt.target)
    if inside and lead(attempt.world, attempt.actor) > 0:
        return [Modifier(Stat.PER_DIE, 1, "greater numbers in the zone", "combat.numbers")]
    return []


@action("zone.add", "Add a zone", who="gm", rule="combat.zones")
def add_zone(
    play: Playing, name: Annotated[str, Label("Name")], borders: Borders | None = None
) -> None:
    """A named place. Unless you say otherwise, it borders the zone added before it."""
    world = play.state
    ids = [zone.id for zone in borders] if borders else list(world.zones)[-1:]
    zone = Zone(play.new_id("zone"), name, ids)
    world.zones[zone.id] = zone
    play.tell(f"A new zone: {name}.", "combat.zones")


@action("zone.edit", "Change a zone", who="gm", rule="combat.zones")
def edit_zone(
    play: Playing,
    zone: Place,
    name: Annotated[str, Label("New name")] = "",
    borders: Borders | None = None,
) -> None:
    """Rename it, or list anew all the zones that it borders."""
    zone.name = name or zone.name
    if borders:
        for other in play.state.zones.values():
            other.borders = [id for id in other.borders if id != zone.id]
        zone.borders = [other.id for other in borders if other is not zone]
    play.tell(f"The zone {zone.name} is changed.")


@action("zone.remove", "Remove a zone", who="gm")
def remove_zone(play: Playing, zone: Place) -> None:
    """Whoever stood there is then in no zone."""
    del play.state.zones[zone.id]
    play.tell(f"The zone {zone.name} is gone.")
