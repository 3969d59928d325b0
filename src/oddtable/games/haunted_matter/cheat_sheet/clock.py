"""The reaction clock."""

from oddtable.engine.audience import GM
from oddtable.games.haunted_matter import reaction_clock
from oddtable.games.haunted_matter.cheat_sheet.edition import sheet
from oddtable.games.haunted_matter.world import Clock, Foe, Playing, Provocation, World

FIRST_LAP = "sheet.clock-first-lap"


@sheet.replaces(reaction_clock.steps_after, "sheet.clock-double-step")
def _whole_step_doubled(world: World, provocation: Provocation) -> int:
    return reaction_clock.steps_for(provocation.main) * (2 if provocation.critical else 1)


@sheet.replaces(reaction_clock.landing)
def _once_the_marker_is_down(world: World, clock: Clock, steps: int) -> tuple[Foe, int] | None:
    return reaction_clock.landing.usual(world, clock, steps) if clock.foe else None


@sheet.replaces(reaction_clock.restart)
def _start_at_random(play: Playing, clock: Clock, steps: int) -> Foe:
    if clock.foe:
        return reaction_clock.restart.usual(play, clock, steps)
    foe = reaction_clock.draw(play, reaction_clock.track(play.state))
    clock.foe, clock.step = foe.id, 1
    play.why(f"The clock starts at random, with {foe.name}", FIRST_LAP, to=GM)
    return foe


@sheet.replaces(reaction_clock.owed_a_turn, FIRST_LAP)
def _owed_in_every_lap(world: World, clock: Clock) -> list[Foe]:
    """One powerful foe's reaction does for them all."""
    powerful = [foe for foe in reaction_clock.track(world) if foe.tier == "powerful"]
    return powerful if clock.foe and not any(foe.id in clock.reacted for foe in powerful) else []
