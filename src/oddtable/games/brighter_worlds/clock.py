"""Time passing, and what runs out with it."""

from typing import Annotated

from oddtable.engine.parameters import Label
from oddtable.games.brighter_worlds.death import die
from oddtable.games.brighter_worlds.picks import action
from oddtable.games.brighter_worlds.world import Playing
from oddtable.games.cairn_family.records import DAY, MINUTE
from oddtable.games.cairn_family.time import out_of_time, relieve, span

UNFED = "nothing found to eat"


def pass_time(play: Playing, seconds: int) -> None:
    world = play.state
    world.time += seconds
    for creature in world.creatures:
        if out_of_time(world, creature):
            die(play, creature, "critical.incapacitated")
        if world.time >= creature.deprived.get(UNFED, world.time) + DAY:
            relieve(play, creature, UNFED, "survival.lose")


@action("time.pass", "Let time pass", who="gm")
def wait(play: Playing, minutes: Annotated[int, Label("Minutes", 1, 1440)] = 10) -> None:
    """The incapacitated have an hour. For whole days, end the day instead."""
    play.tell(f"Time passes: {span(minutes * MINUTE)}.")
    pass_time(play, minutes * MINUTE)
