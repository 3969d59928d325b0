"""Time going by, and the rest and healing that take it."""

from typing import Annotated, Literal

from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.errors import NotNow
from oddtable.games.cairn_family.records import DAY
from oddtable.games.cairn_family.time import days_deprived, out_of_time, span, time_of_day
from oddtable.games.guard_and_control.moments import (
    RESTED,
    SLEPT,
    TIME_PASSED,
    Befallen,
    Elapsed,
    gather,
)
from oddtable.games.guard_and_control.picks import AT_PEACE, Living, Seen, Several, action
from oddtable.games.guard_and_control.scars import WALLOPED, close_scar, open_scars
from oddtable.games.guard_and_control.vitals import add_fatigue, kill, settle
from oddtable.games.guard_and_control.world import (
    ABILITIES,
    CYCLE,
    MOST_SCORE,
    ROUND,
    TURN,
    WATCH,
    Burden,
    Creature,
    Playing,
    World,
)

UNITS = {"round": ROUND, "turn": TURN, "watch": WATCH, "day": DAY, "cycle": CYCLE}


def pass_time(play: Playing, seconds: int) -> None:
    """Move the clock. The untreated die, the Deprived tire, and then TIME_PASSED is heard."""
    world = play.state
    start, world.time = world.time, world.time + seconds
    if seconds > ROUND:
        play.why(f"After {span(seconds)}: {time_of_day(world.time)}", "time.units")
    for creature in world.creatures:
        if out_of_time(world, creature):
            kill(play, creature, "critical.effect", "untreated")
        days = days_deprived(creature, start, world.time)
        add_fatigue(play, creature, "from deprivation", "deprived.daily-fatigue", days)
    gather(TIME_PASSED, Elapsed(play, start, world.time))


def catch_breath(play: Playing, creature: Creature) -> None:
    """What a turn's rest gives. The caller passes the time."""
    if creature.state not in ("up", "stable"):
        return
    if creature.state == "stable":
        creature.state = "up"
        play.tell(f"{creature.name} can act again.", "rest.stabilize")
    if creature.panicked:
        creature.panicked = False
        play.tell(f"{creature.name} calms down.", "panic.effect")
    gather(RESTED, Befallen(play, creature))
    if creature.guard == creature.max_guard or _deprived(play, creature, "Guard"):
        return
    if play.state.is_full(creature):
        play.tell(f"{creature.name} regains no Guard with no slot free.", "guard.full-burden")
    else:
        creature.guard = creature.max_guard
        play.tell(f"{creature.name} is back to {creature.guard} Guard.", "rest.short")


def sleep(play: Playing, creature: Creature) -> None:
    """What a good night's rest gives, a turn's rest included. The caller passes the time."""
    if creature.state not in ("up", "stable"):
        return
    for scar in open_scars(creature, WALLOPED):
        close_scar(play, creature, scar)
    gather(SLEPT, Befallen(play, creature))
    if creature.fatigue and not _deprived(play, creature, "relief from Fatigue"):
        play.tell(f"{creature.name} sleeps off {creature.fatigue} Fatigue.", "rest.night")
        creature.fatigue = 0
        settle(play, creature)
    catch_breath(play, creature)


def restore(play: Playing, creature: Creature, points: int, rule: str) -> None:
    """Give each reduced ability this many points, unless the creature is Deprived."""
    reduced = [each for each in ABILITIES if creature.score(each) < creature.most(each)]
    if not (reduced and points and creature.alive) or _deprived(play, creature, "ability points"):
        return
    for ability in reduced:
        setattr(creature, ability, min(creature.score(ability) + points, creature.most(ability)))
    scores = ", ".join(f"{ABILITIES[each]} {creature.score(each)}" for each in reduced)
    play.tell(f"{creature.name} recovers to {scores}.", rule)
    settle(play, creature)


def _deprived(play: Playing, creature: Creature, what: str) -> bool:
    if creature.deprived:
        play.tell(f"{creature.name} is deprived, and gets no {what}.", "deprived.no-recovery")
    return bool(creature.deprived)


@action("time.pass", "Let time pass", who="gm", rule="time.units")
def wait(
    play: Playing,
    unit: Literal["turn", "round", "watch", "day", "cycle"] = "turn",
    count: Annotated[int, Label("How many", 1, 30)] = 1,
) -> None:
    """With no rest and no hazard die."""
    play.tell(f"Time passes: {span(UNITS[unit] * count)}.", "time.units")
    pass_time(play, UNITS[unit] * count)


@action("rest", "Rest", who="gm", when=AT_PEACE, rule="rest.short")
def rest(
    play: Playing,
    length: Annotated[Literal["turn", "night", "day"], Label("For a")] = "turn",
    characters: Several | None = None,
) -> None:
    """A turn restores Guard, a night clears Fatigue, and a day heals each ability by 1."""
    play.tell(f"A {length} of rest.")
    pass_time(play, {"turn": TURN, "night": 2 * WATCH, "day": DAY}[length])
    for each in characters or play.state.party:
        (catch_breath if length == "turn" else sleep)(play, each)
        if length == "day":
            restore(play, each, 1, "rest.attributes")


@action("stabilize", "Give first aid", rule="rest.stabilize")
def stabilize(play: Playing, patient: Seen) -> None:
    """Someone with Critical Damage stops dying, and can act after a turn's rest."""
    if patient.state != "critical":
        raise NotNow(f"{patient.name} has no Critical Damage.")
    able = [each for each in play.state.party if each.standing and play.viewer.holds(each)]
    if not (able or play.viewer.gm):
        play.forbid("First aid takes someone who is on their feet.", "rest.stabilize")
    patient.state = "stable"
    play.tell(f"{patient.name} is given first aid, and is stable.", "rest.stabilize")
    if patient.is_pc:
        patient.omens = min(patient.omens + 1, 99)
        play.tell(f"{patient.name} has glimpsed the end, and gains an Omen.", "critical.omen")
    settle(play, patient)


def _burdens(scope: Scope[World]) -> list[Burden]:
    character = scope.chosen.get("character")
    return list(character.burdens.values()) if character else []


@action("heal", "Heal with medicine or magic", who="gm", rule="rest.expert-healing")
def heal(
    play: Playing,
    character: Living,
    points: Annotated[int, Label("Points to each ability", 0, MOST_SCORE)] = 0,
    burdens: Annotated[list[Burden] | None, Pick(_burdens), Label("Wounds and burdens")] = None,
) -> None:
    """Restore abilities faster than rest does, and lift Wounds."""
    play.tell(f"{character.name} is tended.")
    restore(play, character, points, "rest.expert-healing")
    for burden in burdens or ():
        if burden.permanent:
            play.forbid(f"{burden.name} is permanent.", "wound.gain")
        character.burdens.pop(burden.id, None)
        play.tell(f"{character.name} is rid of {burden.name}.", "rest.expert-healing")
    settle(play, character)
