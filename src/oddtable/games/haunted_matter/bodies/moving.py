"""How bodies move: at their owner's word, in their owner's wake, and at the end of a leash."""

from oddtable.engine.explanation import count
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.bodies.presence import (
    LIMITS,
    Commanded,
    bodies_of,
    owner_of,
    whereabouts,
    zones_within,
)
from oddtable.games.haunted_matter.contexts import Crossing, Happening, Passing
from oddtable.games.haunted_matter.crossing import cross, way_to
from oddtable.games.haunted_matter.moments import CROSSED, FIGHT_STARTED, TURN_START, always
from oddtable.games.haunted_matter.movement import require_free
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import Place, action
from oddtable.games.haunted_matter.turns import require_standing, take_turn
from oddtable.games.haunted_matter.world import Body, Playing, World
from oddtable.games.haunted_matter.zones import steps_between

_leashes = always("summon.limits/leash", needs=Need.BODIES)


def _strays(world: World, body: Body, zone: str) -> bool:
    leash = body.might.leash
    return leash is not None and steps_between(world, owner_of(world, body).zone, zone) > leash


def _held(body: Body) -> bool:
    return "grappled" in body.conditions or "entangled" in body.conditions


def _too_far(world: World, body: Body, zone: str) -> bool:
    return bool(world.fight) and steps_between(world, body.set_out or body.zone, zone) > body.steps


def destinations(world: World, body: Body) -> list[str]:
    """The zones that are worth a button."""
    if _held(body) or (world.fight and not body.steps):
        return []
    near = zones_within(world, body.set_out or body.zone, body.steps if world.fight else 1)
    return [id for id in near or world.zones if id != body.zone and not _strays(world, body, id)]


def _why_not_so_far(body: Body, owner: str) -> str:
    if body.steps:
        return f"{body.name} can cross only {count(body.steps, 'zone')} now."
    if body.kind == "copy":
        return f"{body.name} moves only when {owner} does."
    if body.fresh:
        return f"{body.name} cannot move on its first turn."
    return f"{body.name} has had this turn's move."


@action("body.move", "Move a summon or a copy", rule="summon.limits")
def move(play: Playing, body: Commanded, zone: Place) -> None:
    """In a fight, a summon crosses one zone in your turn, and a copy as many as you just did."""
    world, rule = play.state, LIMITS[body.kind]
    owner = owner_of(world, body)
    if zone.id == body.zone:
        raise NotNow(f"{body.name} is there already.")
    (require_standing if body.kind == "copy" else take_turn)(play, owner)
    if _strays(world, body, zone.id):
        leash = count(body.might.leash or 0, "zone")
        play.forbid(f"{body.name} must stay within {leash} of {owner.name}.", rule)
    way, bar = way_to(play, body, zone.id)
    if bar:
        play.forbid(bar.text, *bar.rules[:1])
    require_free(play, body, zone.id)
    if _too_far(world, body, zone.id):
        play.forbid(_why_not_so_far(body, owner.name), rule)
    if world.fight:
        body.steps, body.set_out = 0, ""
    play.tell(f"{body.name} moves to {zone.name}.", rule)
    for step in way:
        if body.id in world.bodies:  # a zone on the way may be the end of it
            cross(play, body, step, "walk")


@action("body.shove", "Force a summon or a copy to move", who="gm", rule="summon.damage")
def shove(play: Playing, body: Commanded, zone: Place) -> None:
    """A summon that is moved against its will deals no damage that turn."""
    if zone.id == body.zone:
        raise NotNow(f"{body.name} is there already.")
    play.tell(f"{body.name} is forced into {zone.name}.")
    cross(play, body, zone.id, "push")


@_leashes.on(CROSSED)
def _crossed(crossing: Crossing) -> None:
    play, mover = crossing.play, crossing.creature
    if isinstance(mover, Body) and crossing.how == "push":
        mover.shoved = bool(crossing.world.fight)
        _rein_in(play, mover)
    mover.scene.vantage = ""
    for body in bodies_of(crossing.world, mover):
        if body.kind == "copy" and crossing.how == "walk":
            _keep_pace(crossing, body)
        _rein_in(play, body)


def _keep_pace(crossing: Crossing, copy: Body) -> None:
    """One at its owner's side comes along. Any copy may then be sent another way instead."""
    if crossing.world.fight:
        copy.steps, copy.set_out = copy.steps + 1, copy.set_out or copy.zone
    if copy.zone == crossing.left and not _held(copy):
        crossing.play.tell(f"{copy.name} moves with {crossing.creature.name}.", "copy.create")
        cross(crossing.play, copy, crossing.entered, "walk")


def _rein_in(play: Playing, body: Body) -> None:
    """It spends its own move on keeping up, if it has one. Otherwise it is dragged."""
    world = play.state
    if body.id not in world.bodies or not _strays(world, body, body.zone):
        return
    owner = owner_of(world, body)
    allowed = zones_within(world, owner.zone, body.might.leash or 0)
    zone = min(allowed, key=lambda id: steps_between(world, body.zone, id))
    willing = not _too_far(world, body, zone)
    if world.fight and body.kind != "copy":
        body.steps = 0
    cross(play, body, zone, "walk" if willing else "push")
    text = f"{body.name} {'keeps up with' if willing else 'is dragged after'} {owner.name}"
    play.tell(f"{text}, and is now{whereabouts(world, body)}.", LIMITS[body.kind])


@_leashes.on(TURN_START)
def _copies_halt(start: Happening) -> None:
    for copy in bodies_of(start.world, start.creature, "copy"):
        copy.steps, copy.set_out = 0, ""


@_leashes.on(FIGHT_STARTED)
def _ready(started: Passing) -> None:
    """A summon that was called before the fight has had its first turn."""
    for body in started.world.bodies.values():
        body.steps, body.fresh = int(body.kind != "copy"), False
