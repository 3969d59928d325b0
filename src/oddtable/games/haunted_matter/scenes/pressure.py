"""Pressure: while it lasts, every test moves an alarm, unless the GM calls it a side roll."""

from collections.abc import Iterator
from copy import deepcopy

from oddtable.engine.audience import ALL, GM
from oddtable.engine.explanation import count
from oddtable.engine.fields import Field, flag
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.contexts import Attempt, Rolled
from oddtable.games.haunted_matter.moments import OFFERS, ROLLED, always
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.records.scenes import Pressure, PressurePlan
from oddtable.games.haunted_matter.scenes.alarm import ADVANCE, rings, shift_for
from oddtable.games.haunted_matter.scenes.group import is_group_roll
from oddtable.games.haunted_matter.scenes.traps import INVESTIGATE
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Playing

PRESSURE, SIDE_ROLLS = "pressure.alarm-clock", "pressure.side-rolls"


def audience(pressure: Pressure) -> str:
    return GM if pressure.plan.hidden else ALL


def decisions_left(pressure: Pressure) -> int:
    return max(pressure.plan.rolls // 2 - pressure.decided, 0)


def rolls_done(pressure: Pressure) -> bool:
    return not pressure.plan.open_ended and pressure.rolled >= pressure.plan.rolls


def begin_pressure(play: Playing, plan: PressurePlan) -> None:
    """For a bare alarm of X segments, plan X − 1 rolls and make it open-ended."""
    scenes = play.state.scenes
    if scenes.pressure:
        raise NotNow("They are under pressure already.")
    pressure = scenes.pressure = Pressure(deepcopy(plan), plan.rolls + 1)
    text = f"{plan.name}: an alarm of {count(pressure.alarm_size, 'segment')}."
    peril = f" If it fills{saying(plan.peril)}" if plan.peril else ""
    play.tell(text + peril, plan.rule, to=audience(pressure))
    if plan.hidden:
        play.tell("The players see nothing of it unless it fills.", "pressure.visibility", to=GM)


def check(play: Playing, pressure: Pressure) -> None:
    """Call it after every change, once any find has been handed over."""
    plan = pressure.plan
    if rings(pressure):
        play.tell(f"Time has run out{saying(plan.peril)}", plan.rule)
        play.state.scenes.pressure = None
    elif rolls_done(pressure) and not (decisions_left(pressure) or pressure.decision):
        play.tell(f"{plan.name}: they are through in time.", plan.rule, to=audience(pressure))
        play.state.scenes.pressure = None


def _may_count(attempt: Attempt) -> bool:
    plain = attempt.kind in ("test", "spell") and not is_group_roll(attempt)
    return plain and attempt.purpose != INVESTIGATE


_pressed = always(ADVANCE, needs=Need.SCENE)


@_pressed.on(OFFERS)
def _offer(attempt: Attempt) -> Iterator[Field]:
    world = attempt.world
    if (pressure := world.scenes.pressure) and _may_count(attempt):
        usual = not (pressure.aside or rolls_done(pressure) or world.fight or world.scenes.search)
        yield flag("alarm", "It moves the alarm", usual, owner=GM, rule=SIDE_ROLLS)


@_pressed.on(ROLLED)
def _rolled(rolled: Rolled) -> None:
    play, pressure = rolled.play, rolled.world.scenes.pressure
    if not (pressure and "alarm" in rolled.attempt.choices):
        return
    pressure.aside = False
    if rolled.attempt.chose("alarm"):
        pressure.rolled += 1
        shift_for(play, pressure, rolled.result.outcome, to=audience(pressure))
        check(play, pressure)
    else:
        play.why("A side roll, which leaves the alarm alone", SIDE_ROLLS, to=audience(pressure))
