"""Effects that last a while: for some turns, a scene, real minutes, or hours of the story.

While one is on a creature, its effect has its say at that creature's moments.
"""

from collections.abc import Callable
from typing import Annotated

from oddtable.engine.audience import ALL, GM, Viewer
from oddtable.engine.explanation import count
from oddtable.engine.fields import Option
from oddtable.engine.parameters import Label
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.contexts import Expiry, Looking
from oddtable.games.haunted_matter.moments import EXPIRED, OVERDUE, announce, effect
from oddtable.games.haunted_matter.picks import action, stage
from oddtable.games.haunted_matter.records.base import Until
from oddtable.games.haunted_matter.world import Creature, Lasting, Playing, World, Zone

Holder = Creature | Zone
HOURS_IN_A_DAY = 24


def story_hour(world: World) -> int:
    return world.day * HOURS_IN_A_DAY + world.hour


def for_minutes(play: Playing, id: str, name: str, minutes: int = 60) -> Lasting:
    return Lasting(id, name, "real-time", play.now + 60 * minutes)


def for_hours(play: Playing, id: str, name: str, hours: int = HOURS_IN_A_DAY) -> Lasting:
    return Lasting(id, name, "story-time", story_hour(play.state) + hours)


def under(holder: Holder | None, id: str) -> Lasting | None:
    for each in holder.lasting if holder else ():
        if each.effect == id:
            return each
    return None


def begin(holder: Holder, lasting: Lasting) -> Lasting:
    """The same thing from the same hand starts afresh, rather than stacking."""
    same = (lasting.effect, lasting.by, lasting.detail)
    holder.lasting = [e for e in holder.lasting if (e.effect, e.by, e.detail) != same] + [lasting]
    return lasting


def end(play: Playing, holder: Holder, lasting: Lasting | None, *, quietly: bool = False) -> None:
    """Its effect hears `EXPIRED`, however it came to end."""
    if not (lasting and any(each is lasting for each in holder.lasting)):
        return
    holder.lasting = [each for each in holder.lasting if each is not lasting]
    if lasting.name and not quietly:
        say = play.why if lasting.until in ("turn-start", "scene") else play.tell
        to = holder.audience if isinstance(holder, Creature) else ALL
        say(f"{holder.name}: {lasting.name} ends.", effect(lasting.effect).rule, to=to)
    effect.gather(EXPIRED, [lasting.effect], Expiry(play, holder, lasting))


def everywhere(world: World) -> list[tuple[Holder, Lasting]]:
    found: list[tuple[Holder, Lasting]] = []
    for holders in (world.characters, world.foes, world.bodies, world.zones):
        for holder in holders.values():
            if holder.lasting:
                found += [(holder, each) for each in holder.lasting]
    return found


def end_all(play: Playing, over: Callable[[Holder, Lasting], object]) -> None:
    for holder, lasting in everywhere(play.state):
        if over(holder, lasting):
            end(play, holder, lasting)


def end_those_until(play: Playing, *untils: Until, of: Holder | None = None) -> None:
    end_all(play, lambda holder, each: each.until in untils and (of is None or holder is of))


def _counts(creature: Creature | None, holder: Holder, lasting: Lasting) -> bool:
    if lasting.counted_by:
        return creature is not None and creature.id == lasting.counted_by
    return holder is creature if creature else isinstance(holder, Zone)


def turn_starts(play: Playing, creature: Creature) -> None:
    for holder, lasting in everywhere(play.state):
        if lasting.until == "turn-start" and _counts(creature, holder, lasting):
            end(play, holder, lasting)


def turn_ends(play: Playing, creature: Creature | None) -> None:
    """With nobody named, a round has ended."""
    for holder, lasting in everywhere(play.state):
        if lasting.until == "turns" and _counts(creature, holder, lasting):
            lasting.left -= 1
            if lasting.left < 1:
                end(play, holder, lasting)


def pass_hours(play: Playing, hours: int) -> None:
    """Also call it with none, once the day has changed."""
    world = play.state
    world.hour = min(world.hour + hours, HOURS_IN_A_DAY - 1)
    end_all(play, lambda _, each: each.until == "story-time" and each.left <= story_hour(world))


def remaining(world: World, lasting: Lasting, now: int) -> str:
    match lasting.until:
        case "turns":
            return count(lasting.left, "turn")
        case "real-time":
            return f"{max(-((now - lasting.left) // 60), 0)} min"
        case "story-time":
            return f"{max(lasting.left - story_hour(world), 0)} h"
    return ""


def overdue(world: World, now: int) -> str:
    ringing = any(e.until == "real-time" and e.left <= now for _, e in everywhere(world))
    if ringing:
        return "timers.ring"
    return next(iter(announce(OVERDUE, Looking(world, Viewer(GM, now)))), "")


@stage("timers.ring")
def ring(play: Playing) -> None:
    end_all(play, lambda _, each: each.until == "real-time" and each.left <= play.now)


@action("timers.shift", "Wind the real-time timers on or back", who="gm")
def shift(play: Playing, minutes: Annotated[int, Label("Minutes", -240, 240)] = 30) -> None:
    """They run while people play, and stand still in any silence of more than half an hour."""
    timers = [each for _, each in everywhere(play.state) if each.until == "real-time"]
    if not (timers and minutes):
        raise NotNow("No timer would change.")
    for each in timers:
        each.left -= 60 * minutes
    way = "on" if minutes > 0 else "back"
    play.tell(f"The timers are wound {way} by {count(abs(minutes), 'minute')}.")
    ring(play)


@action("lasting.end", "End a lasting effect", who="gm", rule="table.gm-final-word")
def end_early(play: Playing) -> None:
    """A spell, an elixir or the like, on anyone or any zone. Whatever follows its end, follows."""
    # Not by position: another may end while the GM is choosing.
    shown = {
        f"{holder.id}/{each.effect}/{each.by}/{each.detail}": (holder, each)
        for holder, each in everywhere(play.state)
        if each.name
    }
    if not shown:
        raise NotNow("Nothing lasting is in effect.")
    among = [Option(id, f"{holder.name}: {each.name}") for id, (holder, each) in shown.items()]
    end(play, *shown[play.choose("which", None, "What ends?", among)])
