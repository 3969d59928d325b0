"""The zones and the foe that a part is about. Each bears a `Lasting` of that part's effect."""

from oddtable.games.haunted_matter.lasting import Holder, begin, end, under
from oddtable.games.haunted_matter.prep.parts import Part, ZoneSpec
from oddtable.games.haunted_matter.records.prep import FightPlan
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
    return had_one and not in_role(world, part)


def by_rank(foe: Foe) -> int:
    return TIERS[foe.tier].rank


def cast_for(part: Part, plan: FightPlan, foes: list[Foe]) -> list[Foe]:
    """Which of these have the part's role: those whom the GM named, or else the likeliest."""
    named = [foe for foe in foes if foe.id in plan.roles.get(part.id, ())]
    if named or not part.role or part.role.usually == "nobody":
        return named
    seen = [foe for foe in foes if foe.standing]
    singles = [foe for foe in seen if not foe.group] or seen
    return sorted(singles, key=by_rank, reverse=part.role.usually == "strongest")[:1]


def give_role(foe: Foe, part: Part) -> None:
    assert part.role
    mark(foe, part, "" if part.role.secret else part.role.name)


def in_role(world: World, part: Part) -> list[Foe]:
    """Those who have it and are not beaten, even if they are still hidden."""
    return [foe for foe in world.foes.values() if foe.state == "up" and is_marked(foe, part)]


def stake_out(play: Playing, part: Part) -> None:
    if part.zone:
        for zone in _ground_for(play, part, part.zone):
            mark(zone, part, part.zone.name)
            play.why(f"{zone.name}: {part.zone.name.lower()}", part.rule)


def _ground_for(play: Playing, part: Part, wanted: ZoneSpec) -> list[Zone]:
    world = play.state
    zones = list(world.zones.values())
    if wanted.where == "between":
        empty = [zone for zone in zones if not everyone_in(world, zone.id)]
        return play.whim(part.id).sample(empty, min(wanted.count, len(empty)))
    side = world.party if wanted.where == "party" else world.enemies
    held = [world.zones[each.zone] for each in side if each.zone in world.zones]
    return held[:1] or (zones[:1] if wanted.where == "party" else zones[-1:])
