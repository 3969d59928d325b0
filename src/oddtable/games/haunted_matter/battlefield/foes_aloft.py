"""How a foe goes up and comes down, by the choices on its reaction's card."""

from collections.abc import Iterator

from oddtable.engine.fields import Field, Option, flag, one_of
from oddtable.games.haunted_matter.battlefield.climbing import GOES, rise_to, why_not
from oddtable.games.haunted_matter.battlefield.flight import climbing, on_the_wing
from oddtable.games.haunted_matter.battlefield.heights import CLIMB, FLIGHT, SOAR, WALLS
from oddtable.games.haunted_matter.contexts import Harm, Reacting
from oddtable.games.haunted_matter.moments import (
    DEALT,
    FOE_LIMITS,
    FOE_OFFERS,
    FOE_TURN_END,
    FOE_TURN_START,
)
from oddtable.games.haunted_matter.records.zones import Layer
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Foe, Playing
from oddtable.games.haunted_matter.zones import aloft

SURFACES: dict[Layer, str] = {"ground": "The ground", "wall": "A wall", "ceiling": "The ceiling"}


def _go(play: Playing, foe: Foe, layer: Layer, rule: str) -> None:
    if layer != foe.footing.layer and not why_not(play.state, foe, layer):
        play.tell(f"{foe.name} {GOES[layer]}.", rule, to=foe.audience)
        rise_to(play, foe, layer)


def _fly(play: Playing, foe: Foe, *, up: bool) -> None:
    held = any(name in foe.conditions for name in ("stunned", "grappled", "entangled"))
    if not held and up != (foe.footing.layer == "air"):
        _go(play, foe, "air" if up else "ground", FLIGHT)


@on_the_wing.on(FOE_OFFERS)
def _offer_to_soar(turn: Reacting) -> Iterator[Field]:
    high = bool(turn.foe.range) or turn.foe.footing.layer == "air"
    yield flag(SOAR, "In the air: striking the ground brings it down", high, rule=FLIGHT)


@on_the_wing.on(FOE_TURN_START)
def _take_off(turn: Reacting) -> None:
    if turn.choices.get(SOAR):
        _fly(turn.play, turn.foe, up=True)


@on_the_wing.on(DEALT)
def _swoop(harm: Harm) -> None:
    foe = harm.attempt.actor if harm.attempt else None
    if isinstance(foe, Foe) and not foe.range:
        _fly(harm.play, foe, up=aloft(harm.world, harm.victim))


@on_the_wing.on(FOE_TURN_END)
def _settle(turn: Reacting) -> None:
    """After a swoop, only the extra move of being fast takes it up again."""
    if SOAR in turn.choices and (turn.choices.get("dash") or not turn.choices[SOAR]):
        _fly(turn.play, turn.foe, up=bool(turn.choices[SOAR]))


@climbing.on(FOE_OFFERS)
def _offer_to_climb(turn: Reacting) -> Iterator[Field]:
    foe = turn.foe
    among = [Option(at, name) for at, name in SURFACES.items() if not why_not(turn.world, foe, at)]
    if foe.footing.layer != "air" and len(among) > 1:
        yield one_of(CLIMB, "Keeps to", among, foe.footing.layer, rule=WALLS)


def _to_or_from_the_ceiling(turn: Reacting) -> bool:
    was = turn.foe.footing.layer
    to: Layer = turn.choices.get(CLIMB, was)
    return to != was and "ceiling" in (was, to)


climbing.gives(
    FOE_LIMITS,
    Stat.MOVES,
    -1,
    "Getting on or off the ceiling takes a move",
    _to_or_from_the_ceiling,
)


@climbing.on(FOE_TURN_START)
def _climb(turn: Reacting) -> None:
    if CLIMB in turn.choices:
        _go(turn.play, turn.foe, turn.choices[CLIMB], WALLS)
