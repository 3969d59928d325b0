"""What moves a ready-made clock."""

from collections.abc import Iterator

from oddtable.engine import clocks
from oddtable.engine.board import Clock
from oddtable.engine.effects import Moment
from oddtable.engine.explanation import count
from oddtable.engine.questions import Ask, Plain
from oddtable.games.haunted_matter.clocks.patterns import PATTERNS, time_by
from oddtable.games.haunted_matter.contexts import Happening, Harm, Looking, Passing, Rolled
from oddtable.games.haunted_matter.moments import (
    LANDING,
    OVERDUE,
    ROLLED,
    ROUND_STARTED,
    SCENE_ENDING,
    TIDYING,
    TURN_START,
    always,
    effect,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import stage
from oddtable.games.haunted_matter.records.clocks import Clockwork, Trigger
from oddtable.games.haunted_matter.rest import CAMPED, Camp
from oddtable.games.haunted_matter.world import Character, Foe, Playing, World

FEWEST_SEGMENTS = 2
TIMES = ("hour", "day", "real-minute")
_running = always("clock.basic", Character, Foe, needs=Need.CLOCKS)


class Ticking(Passing):
    clock: Clock
    work: Clockwork
    character: Character | None = None  # whose turn or roll it was


# Only the pattern's own effect hears these.
MOVED: Moment[Ticking, None] = Moment("a ready-made clock has been moved by its trigger")
STRUCK_FULL: Moment[Ticking, None] = Moment("a ready-made clock has filled, by whatever means")


def effect_of(pattern: str) -> str:
    return f"{PATTERNS[pattern].rule}/{pattern}"


def wound(world: World) -> Iterator[tuple[Clock, Clockwork]]:
    for id, work in list(world.clockwork.items()):
        if id in world.clocks:
            yield world.clocks[id], work


def _runs(world: World, clock: Clock, work: Clockwork) -> bool:
    """A race is over once either clock is full."""
    rival = world.clocks.get(work.rival)
    going = clock.empty or PATTERNS[work.pattern].endless
    return bool(going and not work.unsized and not (rival and not rival.empty))


def _happens(play: Playing, *triggers: Trigger, who: str = "") -> None:
    for clock, work in wound(play.state):
        if work.trigger in triggers:
            play.then(stir, clock.id, who)


@stage("clock.stir")
def stir(play: Playing, id: str, who: str = "") -> None:
    """The table rolls any dice itself, since waiting for them would give a secret clock away."""
    world = play.state
    clock, work = world.clocks.get(id), world.clockwork.get(id)
    if not (clock and work and _runs(world, clock, work)):
        return
    pattern = PATTERNS[work.pattern]
    if pattern.faces:
        ask = Ask(f"chance/{id}/{len(play.lines)}", None, clock.name)
        (face,) = play.throw(ask, lambda _: Plain(1, 6), clock.audience, "never").result
        play.tell(f"{clock.name}: the d6 shows {face}.", clock.rule, to=clock.audience)
        if face not in pattern.faces:
            return
    if pattern.at_once:
        clocks.move(play, clock, clock.empty)
    else:
        clocks.advance(play, clock)
    ticking = Ticking(play, clock, work, world.characters.get(who))
    effect.gather(MOVED, [effect_of(work.pattern)], ticking)
    _strike(play, clock, work)


def _strike(play: Playing, clock: Clock, work: Clockwork) -> None:
    if _due_to_strike(clock, work):
        effect.gather(STRUCK_FULL, [effect_of(work.pattern)], Ticking(play, clock, work))
        clocks.move(play, clock, -clock.filled)


def _due_to_strike(clock: Clock, work: Clockwork) -> bool:
    return PATTERNS[work.pattern].repeats and not clock.empty


@_running.on(TURN_START)
def _turn(start: Happening) -> None:
    _happens(start.play, "turn", who=start.creature.id)


@_running.on(ROLLED)
def _roll(rolled: Rolled) -> None:
    """Outside a fight, each test that a character makes is a turn."""
    attempt, result, play = rolled.attempt, rolled.result, rolled.play
    triggers: list[Trigger] = ["roll", "failure" if result.failed else "success"]
    if result.full:
        triggers.append("full-success")
    if not rolled.world.fight and attempt.kind != "resist":
        triggers.append("turn")
    for clock, work in wound(rolled.world):
        pattern = PATTERNS[work.pattern]
        only = pattern.traits if work.trigger == pattern.trigger else ()
        if work.unsized:
            _size(play, clock, work, result.successes)
        elif work.trigger in triggers and (not only or {attempt.trait, attempt.group} & {*only}):
            play.then(stir, clock.id, rolled.character.id)


def _size(play: Playing, clock: Clock, work: Clockwork, successes: int) -> None:
    clock.segments, work.unsized = max(successes, FEWEST_SEGMENTS), False
    clock.filled = clock.segments - successes
    text = f"{clock.name}: that roll buys {count(successes, 'action')}."
    play.tell(text, clock.rule, to=clocks.size_audience(clock))


@_running.on(LANDING)
def _hit(harm: Harm) -> None:
    for clock, work in wound(harm.world):
        if work.trigger == "hit" and work.foe == harm.victim.id and harm.attempt and harm.amount:
            harm.play.then(stir, clock.id)


@_running.on(ROUND_STARTED)
def _round(passing: Passing) -> None:
    _happens(passing.play, "round")


@_running.on(SCENE_ENDING)
def _scene(passing: Passing) -> None:
    _happens(passing.play, "scene")


@_running.on(CAMPED)
def _rest(camp: Camp) -> None:
    _happens(camp.play, "rest")
    if camp.long:
        _happens(camp.play, "long-rest")


def _unit(work: Clockwork) -> int:
    return 60 if work.trigger == "real-minute" else 1


def _elapsed(world: World, now: int, work: Clockwork) -> int:
    if work.read_at is None:
        return 0
    return max(time_by(world, now, work.trigger) - work.read_at, 0) // _unit(work)


@_running.on(OVERDUE)
def _behind(looking: Looking) -> Iterator[str]:
    world, now = looking.world, looking.viewer.now
    for clock, work in wound(world):
        restarted = work.read_at is None and clock.empty
        if restarted or _due_to_strike(clock, work) or _elapsed(world, now, work):
            yield "clock.catch-up"


@stage("clock.catch-up")
def catch_up(play: Playing) -> None:
    """Time has passed, or a hand has filled or cleared a clock."""
    for clock, work in wound(play.state):
        _strike(play, clock, work)
        elapsed = _elapsed(play.state, play.now, work)
        if work.read_at is not None:
            work.read_at += elapsed * _unit(work)
        elif clock.empty:
            work.read_at = time_by(play.state, play.now, work.trigger)
        for _ in range(min(elapsed, clock.segments)):
            play.then(stir, clock.id)


@_running.on(TIDYING)
def _tidy(looking: Looking) -> None:
    world = looking.world
    world.clockwork = {clock.id: work for clock, work in wound(world)}
    for clock, work in wound(world):
        pattern = PATTERNS[work.pattern]
        if work.trigger in TIMES and not (clock.empty or pattern.endless or pattern.repeats):
            work.read_at = None
