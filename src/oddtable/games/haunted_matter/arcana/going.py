"""Arcana that get their bearer somewhere."""

from collections.abc import Iterator

from oddtable.engine.explanation import Line
from oddtable.engine.fields import Option
from oddtable.games.haunted_matter.arcana.abilities import Ability, Use, worn
from oddtable.games.haunted_matter.battlefield.heights import (
    FLIGHT,
    begin_flight,
    begin_wall_walking,
    clings,
    has_wings,
)
from oddtable.games.haunted_matter.contexts import Standing
from oddtable.games.haunted_matter.crossing import cross
from oddtable.games.haunted_matter.growth.points import gm_agrees
from oddtable.games.haunted_matter.lasting import begin
from oddtable.games.haunted_matter.moments import needing
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.powers.combat.footwork import EFFORTLESS, HARD_GOING
from oddtable.games.haunted_matter.powers.combat.using import until_next_turn
from oddtable.games.haunted_matter.roads import why_barred
from oddtable.games.haunted_matter.world import Lasting
from oddtable.games.haunted_matter.zones import SPARING, aloft, in_sight, range_between

TURNS_ON_WALLS, TURNS_ON_THE_WING = 3, 4
FARTHEST_SHIFT = 4

soles = Ability("sticky-soles", "Walk on walls", fatigue=1)


@soles.button(when=lambda now: not clings(now.world, now.character))
def _stick(use: Use) -> None:
    if use.pay():
        begin_wall_walking(use.play, use.character, use.rule, TURNS_ON_WALLS)


boots = Ability("boots-of-mobility", "Ignore your surroundings", per="scene")
untroubled = needing(Need.ARCANA, f"{boots.rule}/untroubled")


@worn(boots.slug).on(EFFORTLESS)
def _in_one_stride(_: Standing) -> Iterator[Line]:
    yield Line("In these boots it takes no action", (boots.rule,))


@boots.button()
def _pay_no_heed(use: Use) -> None:
    if use.pay():
        begin(use.character, until_next_turn(use.character, untroubled.id, "Untroubled"))
        use.tell("is untroubled by the surroundings")


untroubled.on(SPARING)(lambda _: (*HARD_GOING, "obscured", "affective"))


cloak = Ability("cloak-of-shifting", "Shift", fatigue=2, splinter=True)


@cloak.button()
def _shift(use: Use) -> None:
    play, world, character = use.play, use.world, use.character
    here = character.zone
    near = {
        id: zone
        for id, zone in world.zones.items()
        if here and 0 < range_between(world, here, id, above=True) <= FARTHEST_SHIFT
    }
    if not near:
        where = use.words("Where to?", "A spot in sight.")
        if use.pay():
            use.tell("vanishes, and is somewhere else", where)
        return
    walled = [id for id in near if not (aloft(world, character) or in_sight(world, here, id))]
    among = [Option(id, zone.name) for id, zone in near.items() if id not in walled]
    among += [Option(id, f"{near[id].name} (needs a gap in a wall)") for id in walled]
    zone = near[play.choose("shift", character, "Where to?", among, use.rule)]
    if bar := why_barred(play, character, here, zone.id, "teleport"):
        play.forbid(bar.text, *bar.rules[:1])
    gap = f"Is there a gap for {character.name} to see {zone.name} by, and to fit through?"
    if (zone.id not in walled or gm_agrees(play, gap, use.rule)) and use.pay():
        use.tell(f"vanishes, and appears in {zone.name}")
        cross(play, character, zone.id, "teleport")


wings = Ability("winged-armor", "Spread wings", fatigue=2)


@wings.button(when=lambda now: not has_wings(now.world, now.character))
def _spread_wings(use: Use) -> None:
    if use.pay():
        # The present turn is one of them, even if nothing is left of it but a move.
        over = bool(use.world.fight) and not use.character.in_turn
        flight = Lasting(FLIGHT, "", "turns", TURNS_ON_THE_WING - over)
        begin_flight(use.play, use.character, use.rule, flight)
