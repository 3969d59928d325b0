"""Arcana that hold their ground: Stone Armor, Mudwater and the Piece of Wall."""

from collections.abc import Iterator
from typing import get_args

from oddtable.engine.explanation import Line, listed
from oddtable.engine.fields import Field, Option
from oddtable.engine.game import Offer
from oddtable.errors import BadInput
from oddtable.games.haunted_matter import freebies, lasting
from oddtable.games.haunted_matter.arcana.abilities import (
    Ability,
    Borne,
    Use,
    in_use,
    wielded,
    worn,
)
from oddtable.games.haunted_matter.arcana.hitting import say_why, struck
from oddtable.games.haunted_matter.contexts import (
    Affliction,
    Aiming,
    Crossing,
    Harm,
    Looking,
    Rolled,
    Standing,
)
from oddtable.games.haunted_matter.moments import (
    ATTACKED,
    AVERTING,
    BARRING_WAY,
    CROSSED,
    LANDING,
    ON_OFFER,
    TARGETING,
    TIDYING,
    effect,
    needing,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.powers.combat.using import reaction_awaited
from oddtable.games.haunted_matter.records.zones import Side
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Character, Creature, Foe, Lasting, World, Zone
from oddtable.games.haunted_matter.zones import distance, neighbours, zone_options

MOST_WALLS = 3
SHOVES, FALLS = ("push", "pushed"), ("knock-down", "prone")
OVERWHELMED = "arcana.mudwater/overwhelmed"  # the action in which a huge foe shoved its wielder
WALL = "zone.separating/piece-of-wall"

stone, mudwater = worn("stone-armor"), worn("mudwater")


@stone.on(AVERTING)
def _like_a_rock(coming: Affliction) -> Iterator[Line]:
    if coming.what in SHOVES + FALLS:
        yield Line(f"{coming.victim.name} stands like a rock.", (stone.rule,))


@mudwater.on(AVERTING)
def _stuck_fast(coming: Affliction) -> Iterator[Line]:
    if coming.what not in SHOVES:
        return
    if isinstance(coming.by, Foe) and coming.by.size == "huge":
        coming.victim.scene.uses[OVERWHELMED] = coming.play.action
        coming.play.why(f"{coming.by.name} is an overwhelming force", mudwater.rule)
    else:
        yield Line(f"{coming.victim.name} does not budge.", (mudwater.rule,))


def _anchor(creature: Creature | None, action: int) -> str:
    """The rule that keeps it where it is."""
    if not isinstance(creature, Character):
        return ""
    if in_use(creature, "stone-armor"):
        return stone.rule
    stuck = in_use(creature, "mudwater") and creature.scene.uses.get(OVERWHELMED) != action
    return mudwater.rule if stuck else ""


@needing(Need.ARCANA, "arcana.table/anchors").on(BARRING_WAY)
def _neither_pulled_nor_dragged(crossing: Crossing) -> Iterator[Line]:
    hold = crossing.creature.conditions.get("grappling")
    dragged = crossing.world.creature(hold.source) if hold and crossing.how == "walk" else None
    moved = crossing.creature if crossing.how == "push" else dragged
    if moved and (rule := _anchor(moved, crossing.play.action)):
        yield Line(f"{moved.name} cannot be moved.", (rule,))


@wielded("mudwater").on(ATTACKED)
def _follow_up(rolled: Rolled) -> None:
    if rolled.world.fight and struck(rolled) and rolled.result.main in (4, 5):
        say_why(rolled, mudwater)
        freebies.grant(rolled.play, rolled.character, "maneuver", mudwater.rule)


lure = Ability("mudwater", "Draw the next attack", fatigue=2, any_time=True)
luring = needing(Need.ARCANA, "arcana.mudwater/luring")


def _may_lure(now: Borne) -> bool:
    return bool(now.world.fight and not lasting.under(now.character, luring.id))


@lure.button(when=_may_lure)
def _draw_the_attack(use: Use) -> None:
    if use.pay():
        lasting.begin(use.character, Lasting(luring.id, "Draws the next attack"))
        use.tell("draws the next attack of any enemy within a zone")


@mudwater.on(ON_OFFER)
def _offer_in_time(now: Standing) -> Iterator[Offer]:
    """While the GM weighs a reaction, the button must not be folded away."""
    borne = lure.of(now.world, now.character)
    if borne and _may_lure(borne) and now.character.standing and reaction_awaited(now.world):
        yield now.offer(f"{lure.name} ({borne.price})", "arcana.use", ability=borne.id)


def _near(aiming: Aiming) -> bool:
    return distance(aiming.world, aiming.foe, aiming.target) <= 1


luring.gives(TARGETING, Stat.THE_TARGET, 1, "Mudwater draws the attack", _near)


@luring.on(LANDING)
def _drawn(harm: Harm) -> None:
    if harm.attempt and distance(harm.world, harm.attempt.actor, harm.victim) <= 1:
        lasting.end(harm.play, harm.victim, lasting.under(harm.victim, luring.id))


wall = Ability("piece-of-wall", "Raise walls", fatigue=1, per="scene")


def _sides(world: World, zone: Zone) -> list[Option]:
    if zone.cell:
        return [Option(side, side.capitalize()) for side in get_args(Side)]
    return zone_options(world, neighbours(world, zone.id))


@wall.button()
def _raise_walls(use: Use) -> None:
    zone = use.world.zones.get(use.character.zone)
    sides = _sides(use.world, zone) if zone else []
    if len(sides) > 1:
        label = f"Walls on up to {MOST_WALLS} sides"
        field = Field("sides", label, "many", [sides[0].id], True, tuple(sides))
        chosen = use.ask(field)["sides"]
        sides = [each for each in sides if each.id in chosen]
    if len(sides) > MOST_WALLS:
        raise BadInput(f"It raises {MOST_WALLS} walls at most.")
    if not use.pay():
        return
    use.tell("raises walls", listed([each.label for each in sides]) if sides else "")
    for side in sides:
        assert zone
        name = "Raised walls" if side is sides[0] else ""  # one tag is enough
        lasting.begin(zone, Lasting(WALL, name, by=use.character.id, detail=side.id))


def _forsaken(world: World, holder: Creature | Zone, each: Lasting) -> bool:
    raiser = world.creature(each.by)
    return each.effect == WALL and not (raiser and raiser.zone == holder.id)


@effect(WALL).on(CROSSED)
def _walls_sink(crossing: Crossing) -> None:
    lasting.end_all(crossing.play, lambda holder, each: _forsaken(crossing.world, holder, each))


@effect(WALL).on(TIDYING)
def _walls_are_gone(now: Looking) -> None:
    """The GM may have put their raiser elsewhere."""
    for zone in now.world.zones.values():
        if zone.lasting:
            zone.lasting = [each for each in zone.lasting if not _forsaken(now.world, zone, each)]
