"""Starting and steering pressure, and its panel."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import asdict

from oddtable.engine.actions import When
from oddtable.engine.explanation import count
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.contexts import Looking
from oddtable.games.haunted_matter.moments import SCENES, effect
from oddtable.games.haunted_matter.panels import Gauge, Panel, Row
from oddtable.games.haunted_matter.picks import Own, action
from oddtable.games.haunted_matter.records.scenes import (
    Decision,
    Hidden,
    Name,
    Notes,
    OpenEnded,
    Peril,
    Pressure,
    PressurePlan,
    Rolls,
)
from oddtable.games.haunted_matter.scenes.alarm import dial, shift
from oddtable.games.haunted_matter.scenes.finds import TREASURE, find
from oddtable.games.haunted_matter.scenes.pressure import (
    PRESSURE,
    SIDE_ROLLS,
    audience,
    begin_pressure,
    check,
    decisions_left,
    rolls_done,
)
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Playing

DECISIONS, STOP = "pressure.decisions", "pressure.stop-or-adjust"
NONE_ON = "They are under no pressure."
PRESSED = When(lambda world: world.scenes.pressure is not None, NONE_ON)


@action("pressure.start", "Put them under pressure", who="gm", rule=PRESSURE)
def start(
    play: Playing,
    name: Name = "",
    rolls: Rolls = 4,
    peril: Peril = "",
    hidden: Hidden = False,
    open_ended: OpenEnded = False,
    notes: Notes = "",
) -> None:
    """An alarm that poor rolls and detours fill."""
    plan = PressurePlan(name or "Under pressure", rolls, peril, hidden, open_ended, notes)
    begin_pressure(play, plan)


def _pressure(play: Playing) -> Pressure:
    """A hidden one is refused to players in the same words as none at all."""
    pressure = play.state.scenes.pressure
    if not (pressure and play.viewer.hears(audience(pressure))):
        raise NotNow(NONE_ON)
    return pressure


@action("pressure.tempt", "Offer a decision", who="gm", when=PRESSED, rule=DECISIONS)
def tempt(
    play: Playing,
    lure: Annotated[str, Label("What tempts them?")] = "",
    find: Annotated[str, Label("What they would find", hint="They are not told")] = "",
    treasures: Annotated[int, Label("Treasures in it", 0, 20)] = 0,
) -> None:
    """A detour that is worth something, and costs 1 on the alarm."""
    pressure = _pressure(play)
    if not (decisions_left(pressure) or pressure.plan.open_ended):
        play.forbid("There is one decision for every two planned rolls.", DECISIONS)
    pressure.decided += 1
    pressure.decision = Decision(lure, find, treasures)
    play.tell(f"A detour, which would take time{saying(lure)}", DECISIONS, to=audience(pressure))


@action("pressure.decide", rule=DECISIONS)
def decide(play: Playing, character: Own, taken: Annotated[bool, Label("Take it")] = True) -> None:
    """Take the detour, or move on."""
    pressure = _pressure(play)
    decision, pressure.decision = pressure.decision, None
    if not decision:
        raise NotNow("There is no decision to make.")
    if taken:
        play.tell(f"{character.name} takes a closer look{saying(decision.find)}")
        find(play, character, TREASURE, decision.treasures, "")
        shift(play, pressure, 1, "the detour", DECISIONS, to=audience(pressure))
    else:
        play.tell("They move on.", DECISIONS, to=audience(pressure))
    check(play, pressure)


@action("pressure.waste", "They waste time", who="gm", when=PRESSED, rule="pressure.wasted-time")
def waste(play: Playing) -> None:
    """First make sure that they know what is at stake."""
    pressure = _pressure(play)
    title = "Do they know that it costs time, and do it anyway?"
    if play.confirm("sure", None, title, "pressure.wasted-time"):
        shift(play, pressure, 1, "wasted time", "pressure.wasted-time", to=audience(pressure))
        check(play, pressure)


@action("pressure.aside", who="gm", when=PRESSED, rule=SIDE_ROLLS)
def aside(play: Playing, on: Annotated[bool, Label("A side roll")] = True) -> None:
    """The next roll is quick, or only thought, and leaves the alarm alone."""
    pressure = _pressure(play)
    pressure.aside = on
    text = "The next roll is a side roll." if on else "The next roll moves the alarm."
    play.tell(text, SIDE_ROLLS, to=audience(pressure))


@action("pressure.shorten", who="gm", when=PRESSED, rule=STOP)
def shorten(play: Playing) -> None:
    """Drop one planned roll. The alarm keeps its size."""
    pressure = _pressure(play)
    if pressure.plan.rolls <= max(pressure.rolled, 1):
        raise NotNow("No planned roll is left to drop.")
    pressure.plan.rolls -= 1
    text = f"It is cut to {count(pressure.plan.rolls, 'roll')}."
    play.tell(text, STOP, to=audience(pressure))
    check(play, pressure)


@action("pressure.stop", rule=STOP)
def stop(play: Playing) -> None:
    """End it before the alarm fills."""
    pressure = _pressure(play)
    if not (play.viewer.gm or pressure.plan.open_ended):
        play.forbid("This is not something that they can walk away from.", STOP)
    play.tell(f"{pressure.plan.name} ends before the alarm fills.", STOP, to=audience(pressure))
    play.state.scenes.pressure = None


@action("pressure.ring", who="gm", when=PRESSED, rule=STOP)
def ring(play: Playing) -> None:
    """Go straight to the consequence."""
    pressure = _pressure(play)
    pressure.alarm = pressure.alarm_size
    check(play, pressure)


@effect(PRESSURE).on(SCENES)
def _show(looking: Looking) -> Iterator[Panel]:
    viewer, pressure = looking.viewer, looking.world.scenes.pressure
    if not (pressure and viewer.hears(audience(pressure))):
        return
    plan = pressure.plan
    panel = Panel("pressure", plan.name, plan.rule, "hidden" * plan.hidden, gauges=[dial(pressure)])
    panel.lines = [f"If it fills{saying(plan.peril)}"] if plan.peril else []
    if pressure.decision:
        panel.rows.append(_detour(looking, pressure.decision))
    if viewer.gm:
        _for_the_gm(panel, pressure)
    elif plan.open_ended and any(viewer.holds(each) for each in looking.world.party):
        panel.more.append(Offer("Stop here", "pressure.stop"))
    yield panel


def _detour(looking: Looking, decision: Decision) -> Row:
    held = [each for each in looking.world.party if looking.viewer.holds(each)]
    row = Row(decision.lure or "A detour", "+1 on the alarm", DECISIONS, due=True)
    if held:
        args = {"character": held[0].id}
        row.offers = [
            Offer("Take it", "pressure.decide", args, form=len(held) > 1),
            Offer("Move on", "pressure.decide", {**args, "taken": False}),
        ]
    return row


def _for_the_gm(panel: Panel, pressure: Pressure) -> None:
    plan = pressure.plan
    panel.lines += [plan.notes] if plan.notes else []
    if not plan.open_ended:
        panel.gauges.append(Gauge("Rolls", min(pressure.rolled, plan.rolls), plan.rolls))
    done = Offer("They are through", "pressure.stop")
    if rolls_done(pressure):
        panel.offers.append(done)
    else:
        panel.offers.append(Offer("Call for a roll", "roll.call", form=True))
        label = "Next roll moves the alarm" if pressure.aside else "Next is a side roll"
        panel.offers.append(Offer(label, "pressure.aside", {"on": not pressure.aside}))
        panel.more.append(done)
    if not pressure.decision and (decisions_left(pressure) or plan.open_ended):
        prepared = plan.decisions[pressure.decided : pressure.decided + 1]
        args = asdict(prepared[0]) if prepared else {}
        panel.offers.append(Offer("Offer a decision", "pressure.tempt", args, form=not prepared))
    panel.more += [
        Offer("Offer a risky roll", "move.risk", form=True),
        Offer("They waste time", "pressure.waste"),
        *([] if plan.open_ended else [Offer("Drop a planned roll", "pressure.shorten")]),
        Offer("Fill the alarm", "pressure.ring"),
    ]
