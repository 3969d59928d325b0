"""What every conjured body has in common: how it comes, goes, and is spent as armor."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Annotated

from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.games.haunted_matter import lasting
from oddtable.games.haunted_matter.afflictions import tick
from oddtable.games.haunted_matter.contexts import (
    Expiry,
    Happening,
    Harm,
    Looking,
    Passing,
    Subject,
)
from oddtable.games.haunted_matter.damage import STOPPED_BY_A_POINT
from oddtable.games.haunted_matter.moments import (
    ARMOR,
    EXPIRED,
    HURT,
    LANDING,
    SCENE_ENDING,
    TIDYING,
    TURN_END,
    always,
    effect,
    gather,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import action
from oddtable.games.haunted_matter.repertoire import reconsider
from oddtable.games.haunted_matter.world import Body, Character, Creature, Playing, Scene, World
from oddtable.games.haunted_matter.zones import steps_between

# The rule that says how long each kind of body stays, and how far it may go.
LIMITS = {"summon": "summon.limits", "copy": "copy.create", "assistant": "body.assistant"}


def _commanded(scope: Scope[World]) -> Iterable[Body]:
    world = scope.state
    return (each for each in world.bodies.values() if scope.viewer.holds(owner_of(world, each)))


Commanded = Annotated[Body, Pick(_commanded), Label("Which")]


def owner_of(world: World, body: Body) -> Character:
    return world.characters[body.owner]


def bodies_of(world: World, owner: Creature, *kinds: str) -> list[Body]:
    owned = (each for each in world.bodies.values() if each.owner == owner.id)
    return [each for each in owned if not kinds or each.kind in kinds]


def zones_within(world: World, zone: str, steps: int) -> list[str]:
    """The nearest first. Someone who is in no zone has none around them."""
    gaps = {id: steps_between(world, zone, id) for id in world.zones} if zone else {}
    return sorted((id for id in gaps if gaps[id] <= steps), key=gaps.__getitem__)


def whereabouts(world: World, body: Body) -> str:
    return f" in {world.zones[body.zone].name}" if body.zone in world.zones else ""


def most_bodies(kind: str, level: int) -> int:
    """How many a trait at this level can keep."""
    return max(level // 2 if kind == "summon" else level, 1)


def kept(world: World, owner: Character, kind: str, source: str) -> int:
    return sum(each.source == source for each in bodies_of(world, owner, kind))


def check_room(play: Playing, owner: Character, kind: str, source: str, most: int) -> None:
    if kept(play.state, owner, kind, source) >= most:
        play.forbid(f"{owner.name} can keep no more than {most}: revoke one first.", LIMITS[kind])


def appear(play: Playing, body: Body, *, for_the_scene: bool = False) -> Body:
    """Put it on the field under a name of its own, for an hour of real time or for the scene."""
    taken = {each.name for each in play.state.creatures if not getattr(each, "hidden", False)}
    names = (f"{body.name} {number}" if number > 1 else body.name for number in count(1))
    body.id, body.name = play.new_id("body"), next(each for each in names if each not in taken)
    stay = lasting.for_minutes(play, f"{LIMITS[body.kind]}/stay", "Its hour")
    if for_the_scene:
        stay.name, stay.until, stay.left = "", "scene", 0
    lasting.begin(body, stay)
    play.state.bodies[body.id] = body
    reconsider(play.state)
    return body


def vanish(play: Playing, body: Body, text: str, *rules: str) -> None:
    if play.state.bodies.pop(body.id, None):
        play.tell(text, *rules)


def _time_is_up(expiry: Expiry) -> None:
    if isinstance(body := expiry.holder, Body):
        vanish(expiry.play, body, f"{body.name} is gone.", LIMITS[body.kind])


for _rule in LIMITS.values():
    effect(f"{_rule}/stay").on(EXPIRED)(_time_is_up)


@action("body.revoke", "Revoke a summon or a copy", rule="summon.limits")
def revoke(play: Playing, body: Commanded) -> None:
    """At any time, and for nothing."""
    rule = "copy.use" if body.kind == "copy" else LIMITS[body.kind]
    vanish(play, body, f"{owner_of(play.state, body).name} revokes {body.name}.", rule)


_upkeep = always("copy.create/any-body", Body, needs=Need.BODIES)


@_upkeep.on(HURT)
def _destroyed(hurt: Happening) -> None:
    if isinstance(body := hurt.creature, Body) and not body.hp:
        vanish(hurt.play, body, f"{body.name} is destroyed.", LIMITS[body.kind])


@always("copy.create/turns", needs=Need.BODIES).on(TURN_END)
def _share_the_turn(end: Happening) -> None:
    """A body has no turn of its own, so what is on it runs out by its owner's."""
    for body in bodies_of(end.world, end.creature):
        tick(end.play, body)


@_upkeep.on(SCENE_ENDING)
def _wind_down(ending: Passing) -> None:
    for body in ending.world.bodies.values():
        body.scene, body.conditions = Scene(), {}
        body.steps, body.set_out = int(body.kind != "copy"), ""
        body.fresh = body.shoved = False


@_upkeep.on(TIDYING)
def _tidy(looking: Looking) -> None:
    world = looking.world
    for body in list(world.bodies.values()):
        owner = world.characters.get(body.owner)
        if owner and body.shares_life:
            body.hp, body.max_hp = owner.hp, owner.max_hp
        body.hp = min(body.hp, body.max_hp)
        body.set_out = body.set_out if body.set_out in world.zones else ""
        if not (owner and owner.state != "dead" and body.hp):
            del world.bodies[body.id]
    for owner in world.characters.values():
        vantage = owner.scene.vantage
        if vantage and all(each.zone != vantage for each in bodies_of(world, owner, "copy")):
            owner.scene.vantage = ""


def _shields(harm: Harm) -> Iterator[Body]:
    """A summon is magical armor wherever it is. A copy is plain armor, and must be at hand."""
    victim = harm.victim
    for body in bodies_of(harm.world, victim, "summon", "copy"):
        at_hand = not steps_between(harm.world, victim.zone, body.zone)
        if body.might.ward and (body.kind == "summon" or (at_hand and harm.deals != "mental")):
            yield body


@always("summon.armor", needs=Need.BODIES).on(LANDING)
def _spend_as_armor(harm: Harm) -> None:
    play, owner = harm.play, harm.victim
    assert isinstance(owner, Character)
    shields = list(_shields(harm)) if owner.standing else []
    if not shields or gather(ARMOR, owner, Subject(harm.world, owner)):
        return
    declined: set[str] = set()  # one chip stands for all that are alike
    for body in shields:
        dice = harm.unblocked[: body.might.ward]
        stopped = min(sum(min(die, STOPPED_BY_A_POINT) for die in dice), harm.amount)
        if not stopped or body.source in declined:
            continue
        label = f"Spend {body.name} to stop {stopped}"
        if not play.hindsight(f"armor/{body.id}", owner, label):
            declined.add(body.source)
            continue
        harm.amount, harm.unblocked = harm.amount - stopped, harm.unblocked[len(dice) :]
        harm.dice_through -= sum(die <= STOPPED_BY_A_POINT for die in dice)
        rule = "summon.armor" if body.kind == "summon" else "copy.use"
        vanish(play, body, f"{body.name} stops {stopped} for {owner.name}, and is gone.", rule)
