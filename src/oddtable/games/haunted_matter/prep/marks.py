"""The zones and the foe that a part is about. Each bears a `Lasting` of that part's effect."""

from oddtable.games.haunted_matter.lasting import Holder, begin, end, under
from oddtable.games.haunted_matter.prep.parts import Part, ZoneSpec
from oddtable.games.haunted_matter.tables import TIERS
from oddtable.games.haunted_matter.world import Creature, Foe, Lasting, Playing, World, Zone


def mark(holder: Holder, part: Part, name: str) -> Lasting:
    return begin(holder, Lasting(part.effect, name))


def unmark(play: Playing, holder: Holder, part: Part) -> None:
    end(play, holder, under(holder, part.effect), quietly=True)


def is_marked(holder: Holder | None, part: Part) -> bool:
    return under(holder, part.effect) is not None


def zones_of(world: World, part: Part) -> list[Zone]:
    return [zone for zone in world.zones.values() if is_marked(zone, part)]


def inside(world: World, creature: Creature | None, part: Part) -> bool:
    return bool(creature and is_marked(world.zones.get(creature.zone), part))


def everyone_in(world: World, zone: str) -> list[Creature]:
    return [each for each in world.creatures if each.standing and each.zone == zone]


def foe_of(world: World, part: Part) -> Foe | None:
    """Its foe, while that one is in the fight."""
    return next((foe for foe in world.enemies if is_marked(foe, part)), None)


def is_beaten(world: World, part: Part) -> bool:
    had_one = any(is_marked(foe, part) and foe.state != "up" for foe in world.foes.values())
    return had_one and not foe_of(world, part)


def by_rank(foe: Foe) -> int:
    return TIERS[foe.tier].rank


def stake_out(play: Playing, part: Part) -> None:
    world = play.state
    if part.zone:
        for zone in _ground_for(play, part, part.zone):
            mark(zone, part, part.zone.name)
            play.why(f"{zone.name}: {part.zone.name.lower()}", part.rule)
    singles = [foe for foe in world.enemies if not foe.group] or world.enemies
    if part.foe is not None and singles:
        mark((min if part.marks_weakest else max)(singles, key=by_rank), part, part.foe)


def _ground_for(play: Playing, part: Part, wanted: ZoneSpec) -> list[Zone]:
    world = play.state
    zones = list(world.zones.values())
    if wanted.where == "between":
        empty = [zone for zone in zones if not everyone_in(world, zone.id)]
        return play.whim(part.id).sample(empty, min(wanted.count, len(empty)))
    side = world.party if wanted.where == "party" else world.enemies
    held = [world.zones[each.zone] for each in side if each.zone in world.zones]
    return held[:1] or (zones[:1] if wanted.where == "party" else zones[-1:])
