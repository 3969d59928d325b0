"""Who can fly or walk on walls, and for how long."""

from msgspec.structs import replace

from oddtable.games.haunted_matter.lasting import begin, under
from oddtable.games.haunted_matter.world import Character, Creature, Lasting, Playing, World

FLIGHT, LIMITS = "optional.flight", "optional.flight-limits"
WALLS, CEILING = "optional.wall-walking", "optional.ceiling-fighting"
SOAR, CLIMB = "soar", "climb"  # choices on a foe's card
USUAL_TURNS = 3
KNOCKDOWNS_THAT_GROUND = 2


def begin_flight(
    play: Playing, creature: Creature, rule: str, lasts: int | Lasting = USUAL_TURNS
) -> None:
    """For so many turns, or as long as a `Lasting` would last. Taking off still costs a move."""
    begin(creature, _timed(creature, FLIGHT, "Can fly", rule, lasts))
    if not play.state.house_rules.flight:
        play.tell(f"{creature.name} can fly, as far as the story goes.", rule, to=creature.audience)
        return
    play.tell(f"{creature.name} can fly.", rule, FLIGHT, to=creature.audience)
    if reason := why_not_fly(play.state, creature):
        play.why(reason, LIMITS, to=creature.audience)
    elif creature.sustains == "nothing":
        creature.sustains = "flight"


def begin_wall_walking(
    play: Playing, creature: Creature, rule: str, lasts: int | Lasting = USUAL_TURNS
) -> None:
    """For so many turns, or as long as a `Lasting` would last."""
    begin(creature, _timed(creature, WALLS, "Walks on walls", rule, lasts))
    text = f"{creature.name} can walk on walls and ceilings"
    if not play.state.house_rules.wall_walking:
        play.tell(f"{text}, as far as the story goes.", rule, to=creature.audience)
        return
    play.tell(f"{text}.", rule, WALLS, to=creature.audience)


def _timed(creature: Creature, id: str, name: str, rule: str, lasts: int | Lasting) -> Lasting:
    if isinstance(lasts, Lasting):
        return replace(lasts, effect=id, name=lasts.name or name, detail=rule)
    # A turn that is under way already is not one of them.
    begun = isinstance(creature, Character) and creature.in_turn
    return Lasting(id, name, "turns", lasts + begun, detail=rule)


def has_wings(world: World, creature: Creature) -> bool:
    granted = under(creature, FLIGHT) or creature.sustains == "flight"
    return bool(granted) and world.house_rules.flight


def clings(world: World, creature: Creature) -> bool:
    granted = under(creature, WALLS) or creature.sustains == "climbing"
    return bool(granted) and world.house_rules.wall_walking


def count_knockdown(creature: Creature) -> bool:
    """True if this is the one that grounds it."""
    creature.scene.uses[LIMITS] = creature.scene.uses.get(LIMITS, 0) + 1
    return creature.scene.uses[LIMITS] == KNOCKDOWNS_THAT_GROUND


def why_not_fly(world: World, creature: Creature, zone: str | None = None) -> str:
    """What keeps someone who has wings on the ground, in their zone or another."""
    ground = world.zones.get(creature.zone if zone is None else zone)
    if creature.scene.uses.get(LIMITS, 0) >= KNOCKDOWNS_THAT_GROUND:
        return f"{creature.name} has been knocked down twice, and flies no more in this fight."
    if ground and ground.low:
        return f"There is no room to fly in {ground.name}."
    return ""


def flying(world: World, creature: Creature) -> bool:
    """On the wing, high or low."""
    able = has_wings(world, creature) and "prone" not in creature.conditions
    return able and not why_not_fly(world, creature)
