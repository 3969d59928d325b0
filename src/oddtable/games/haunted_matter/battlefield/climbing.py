"""Going up and coming down, by wing or by wall."""

from collections.abc import Iterator
from typing import Annotated

from oddtable.engine.actions import When
from oddtable.engine.explanation import Line
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.battlefield.heights import (
    CEILING,
    FLIGHT,
    LIMITS,
    WALLS,
    clings,
    flying,
    has_wings,
    why_not_fly,
)
from oddtable.games.haunted_matter.contexts import Standing
from oddtable.games.haunted_matter.crossing import follow, pay_to_leave
from oddtable.games.haunted_matter.inventory import hands_for
from oddtable.games.haunted_matter.moments import ON_OFFER, always
from oddtable.games.haunted_matter.movement import pay_for, require_free
from oddtable.games.haunted_matter.picks import Anyone, Place, action
from oddtable.games.haunted_matter.records.zones import Layer
from oddtable.games.haunted_matter.roads import why_barred
from oddtable.games.haunted_matter.sustained import land
from oddtable.games.haunted_matter.turns import due, finish, lingers, take_moves, take_turn
from oddtable.games.haunted_matter.world import Character, Creature, Playing, World, Zone
from oddtable.games.haunted_matter.zones import aloft, has_kind, neighbours

BELOW = ("ground", "wall")
GOES: dict[Layer, str] = {
    "ground": "comes down",
    "wall": "takes to the wall",
    "ceiling": "climbs onto the ceiling",
    "air": "takes to the air",
}
_ALLOWED = When(
    lambda world: world.house_rules.flight or world.house_rules.wall_walking,
    "Flight and walking on walls are off at this table.",
)


def why_not(world: World, creature: Creature, layer: Layer) -> Line | None:
    """What keeps it off that layer of its zone."""
    zone, name = world.zones.get(creature.zone), creature.name
    if layer == "ground":
        return None
    rule = FLIGHT if layer == "air" else WALLS
    if not (has_wings if layer == "air" else clings)(world, creature):
        return Line(f"{name} cannot {'fly' if layer == 'air' else 'walk on walls'}.", (rule,))
    if "prone" in creature.conditions:
        return Line(f"{name} must stand up first.", (rule,))
    if layer == "air":
        return Line(reason, (LIMITS,)) if (reason := why_not_fly(world, creature)) else None
    if zone and zone.bare:
        return Line(f"There is nothing to climb in {zone.name}.", (WALLS,))
    held = creature.equipped if isinstance(creature, Character) else []
    if layer == "ceiling" and any(hands_for(item) > 1 for item in held):
        return Line(f"{name} cannot cling to a ceiling with a two-handed weapon.", (CEILING,))
    return None


@action("height", "Go up or come down", when=_ALLOWED, rule=FLIGHT)
def change_height(
    play: Playing,
    creature: Anyone,
    to: Annotated[Layer, Label("To")],
    zone: Annotated[Place | None, Label("On the way into", hint="Only in flight")] = None,
) -> None:
    """It takes a move, except between the ground and a wall."""
    world, was = play.state, creature.footing.layer
    if to == was:
        raise NotNow(f"{creature.name} is there already.")
    zone = zone if zone and zone.id != creature.zone else None
    winged = "air" in (was, to)
    ends_turn = _pay(play, creature, was, to)
    require_free(play, creature, zone.id if zone else creature.zone)
    rule = FLIGHT if winged else CEILING if was == "ceiling" else WALLS
    play.tell(f"{creature.name} {GOES[to]}.", rule, to=creature.audience)
    if zone:
        _slant(play, creature, zone, to, winged)
    elif to == "ground" and aloft(world, creature):
        _require_room(play, creature, creature.zone)
    if bar := why_not(world, creature, to):
        play.forbid(bar.text, *bar.rules)
    rise_to(play, creature, to)
    if ends_turn and isinstance(creature, Character):
        finish(play, creature)


def rise_to(play: Playing, creature: Creature, layer: Layer) -> None:
    """Going out of reach is leaving the zone, and coming back down is entering it."""
    if layer in BELOW:
        land(play, creature)
    elif creature.footing.layer in BELOW and not has_kind(play.state, creature.zone, "elevated"):
        pay_to_leave(play, creature)
    creature.footing.layer = layer
    _keep_up(creature)


def _pay(play: Playing, creature: Creature, was: Layer, to: Layer) -> bool:
    if not (isinstance(creature, Character) and play.state.fight):
        return False
    if {was, to} == {"ground", "wall"}:
        if not lingers(creature):
            take_turn(play, creature)
        return False
    if {was, to} == {"wall", "ceiling"}:
        return pay_for(play, creature, [creature.zone])
    return take_moves(play, creature)


def _require_room(play: Playing, creature: Creature, zone: str) -> None:
    was, creature.footing.layer = creature.footing.layer, "ground"
    if bar := why_barred(play, creature, creature.zone, zone):
        play.forbid(bar.text, *bar.rules[:1])
    creature.footing.layer = was


def _slant(play: Playing, creature: Creature, zone: Zone, to: Layer, winged: bool) -> None:
    """Into the next zone on the way, which must be open at ground level."""
    if not winged:
        play.forbid("Nobody changes zones while getting on or off a wall or ceiling.", WALLS)
    if creature.zone and zone.id not in neighbours(play.state, creature.zone):
        play.forbid(f"{zone.name} is not one open step away.", FLIGHT)
    if to == "ground":
        _require_room(play, creature, zone.id)
    else:
        rise_to(play, creature, "air")
    creature.footing.layer = "air"
    follow(play, creature, [zone.id])


def _keep_up(creature: Creature) -> None:
    """So that a main die has something to break."""
    layer = creature.footing.layer
    if layer == "ground" and creature.sustains == "climbing":
        creature.sustains = "nothing"
    elif layer != "ground" and creature.sustains in ("nothing", "flight", "climbing"):
        creature.sustains = "flight" if layer == "air" else "climbing"


@always(f"{FLIGHT}/offers").on(ON_OFFER)
def _offer_heights(now: Standing) -> Iterator[Offer]:
    world, character, was = now.world, now.character, now.character.footing.layer
    if not (was != "ground" or flying(world, character) or clings(world, character)):
        return
    if world.fight and not (character in due(world) or lingers(character)):
        return
    labels: dict[Layer, str] = {
        "ground": "Step off the wall" if was == "wall" else "Come down",
        "air": "Take off",
        "wall": "Onto the wall",
        "ceiling": "Onto the ceiling",
    }
    for layer, label in labels.items():
        if layer != was and not why_not(world, character, layer):
            asks_where = "air" in (was, layer) and len(world.zones) > 1
            args = {"creature": character.id, "to": layer}
            yield Offer(label, "height", args, sheet=character.id, form=asks_where)
