"""Time pressure: targets to stop, whether things or foes, before one of three timers runs out."""

from collections.abc import Iterator

from oddtable.engine.fields import Option
from oddtable.games.haunted_matter.contexts import Passing, Rolled, Standing
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.picks import stage
from oddtable.games.haunted_matter.prep.feats import ACHIEVED, WITHHOLDING, Try
from oddtable.games.haunted_matter.prep.marks import in_role, is_marked, unmark
from oddtable.games.haunted_matter.prep.parts import BEGUN, NEW_ROUND, PARTS, encounter_of, in_play
from oddtable.games.haunted_matter.prep.referee import JUDGING, Verdict, decide
from oddtable.games.haunted_matter.prep.tallies import advance, kept
from oddtable.games.haunted_matter.prep.wording import worded
from oddtable.games.haunted_matter.world import Playing, World

time_pressure = PARTS["time-pressure"]


@time_pressure.on(BEGUN)
def _count_the_named(now: Passing) -> None:
    plan = encounter_of(now.world).plan
    named = len(plan.targets) + len(in_role(now.world, time_pressure))
    if named and not plan.goal:
        kept(now.world, time_pressure, "targets").tally.size = named


@time_pressure.on(WITHHOLDING)
def _only_foes_are_left(now: Standing) -> Iterator[str]:
    if not (_things(now.world) or _unaccounted_for(now.world)):
        yield "stop"


def _things(world: World) -> list[str]:
    encounter = encounter_of(world)
    return [name for name in encounter.plan.targets if name not in encounter.stopped]


def _unaccounted_for(world: World) -> bool:
    tally = kept(world, time_pressure, "targets").tally
    return tally.size - tally.filled > len(in_role(world, time_pressure))


@time_pressure.on(ACHIEVED)
def _stop_a_thing(now: Try) -> None:
    play, reason = now.play, ""
    if things := _things(now.world):
        among = [Option(str(at), name) for at, name in enumerate(things)]
        title = f"Which target does {now.character.name} stop?"
        name = things[int(play.choose("target", now.character, title, among, time_pressure.rule))]
        encounter_of(now.world).stopped.append(name)
        reason = f"for {name}"
    advance(play, time_pressure, "targets", 1, reason)


@time_pressure.on(JUDGING)
def _count_the_fallen(now: Passing) -> None:
    for foe in now.world.foes.values():
        if foe.state != "up" and is_marked(foe, time_pressure):
            unmark(now.play, foe, time_pressure)
            advance(now.play, time_pressure, "targets", 1, "" if foe.hidden else f"for {foe.name}")


@time_pressure.on(NEW_ROUND)
def _run_on(now: Passing) -> None:
    time_runs(now.play)


@time_pressure.on_main(1)
def _hurry(rolled: Rolled) -> None:
    rolled.play.then(time_runs)


@stage("fight.time")
def time_runs(play: Playing) -> None:
    """The two timers that are no tally."""
    if not in_play(play.state, time_pressure):
        return
    encounter, rule = encounter_of(play.state), time_pressure.rule
    if encounter.plan.timer == "fatigue-each-round":
        for character in play.state.party:
            tire(play, character, 1, "as time presses", rule)
    elif encounter.plan.timer == "a-die-each-round":
        face = play.die("time", None, "Has time run out?")
        play.tell(f"The die for time shows {face}.", rule)
        if face == 1:
            text = worded(time_pressure.tallies["clock"].text, time_pressure, encounter)
            decide(play, Verdict(False, text, time_pressure))
