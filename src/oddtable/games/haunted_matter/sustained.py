"""Sustained effects, such as riding or concentration, and how a main die breaks them."""

from typing import Annotated

from oddtable.engine.parameters import Label
from oddtable.games.haunted_matter.afflictions import impose
from oddtable.games.haunted_matter.battlefield.heights import (
    FLIGHT,
    LIMITS,
    WALLS,
    count_knockdown,
    has_wings,
    why_not_fly,
)
from oddtable.games.haunted_matter.contexts import Crossing, Rolled
from oddtable.games.haunted_matter.crossing import ENTERING, set_off
from oddtable.games.haunted_matter.harm import exert
from oddtable.games.haunted_matter.lasting import begin, under
from oddtable.games.haunted_matter.moments import ATTACKED, always
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import Anyone, action
from oddtable.games.haunted_matter.words import Sustained
from oddtable.games.haunted_matter.world import Creature, Lasting, Playing
from oddtable.games.haunted_matter.zones import aloft

RULE = "combat.sustained"
DOING: dict[Sustained, str] = {
    "nothing": "is no longer riding, flying or concentrating",
    "concentration": "is concentrating",
    "riding": "is riding",
    "flight": "is flying",
    "climbing": "is walking on walls and ceilings",
}


@action("sustain", "Ride, fly or concentrate", rule=RULE)
def sustain(play: Playing, creature: Anyone, what: Annotated[Sustained, Label("Keeps up")]) -> None:
    """Start or stop something that an opponent's main die can break."""
    creature.sustains = what
    creature.lasting = [each for each in creature.lasting if each.detail != RULE]
    _keep_the_knack(creature)
    play.tell(f"{creature.name} {DOING[what]}.", RULE, to=creature.audience)


def _keep_the_knack(creature: Creature) -> None:
    """Whoever flies or climbs by nature can do so again after a fall."""
    knack = {"flight": FLIGHT, "climbing": WALLS}.get(creature.sustains)
    if knack and not under(creature, knack):
        begin(creature, Lasting(knack, "", "ended", detail=RULE))


def break_sustained(play: Playing, creature: Creature) -> None:
    _keep_the_knack(creature)
    what, creature.sustains = creature.sustains, "nothing"
    play.tell(f"{creature.name}'s {what} is broken.", RULE, to=creature.audience)
    if what == "flight" or creature.footing.layer != "ground":
        knock_down(play, creature)
    elif what == "riding":
        unseat(play, creature)


def knock_down(play: Playing, creature: Creature) -> None:
    """Out of the air, or off a wall or ceiling."""
    layer, world = creature.footing.layer, play.state
    flew = layer == "air" or (layer == "ground" and has_wings(world, creature))
    if flew and count_knockdown(creature):
        play.tell(why_not_fly(world, creature), LIMITS, to=creature.audience)
    if creature.sustains in ("flight", "climbing"):
        creature.sustains = "nothing"
    unseat(play, creature)
    land(play, creature)


def land(play: Playing, creature: Creature) -> None:
    """Whoever comes down meets the zone below at once."""
    was_aloft, creature.footing.layer = aloft(play.state, creature), "ground"
    if was_aloft:
        set_off(Crossing(play, creature, creature.zone, creature.zone, "teleport"), ENTERING)


def unseat(play: Playing, creature: Creature) -> None:
    exert(play, creature, 1, "from the fall", "damage.fall-mount")
    impose(play, creature, "prone")


@always(RULE, needs=Need.MARVELS).on(ATTACKED)
def _interrupt(rolled: Rolled) -> None:
    play, character, target = rolled.play, rolled.character, rolled.attempt.target
    if not (target and target.hp) or target.sustains == "nothing":
        return
    if rolled.result.failed or rolled.result.main < 5:
        return
    if rolled.result.main == 5:
        title = f"Pay 1 fatigue to break {target.name}'s {target.sustains}?"
        if not play.confirm("interrupt", character, title, RULE):
            return
        exert(play, character, 1, "to interrupt", RULE)
    break_sustained(play, target)
