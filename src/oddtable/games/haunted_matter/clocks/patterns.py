"""The ready-made clocks, and starting one."""

from copy import deepcopy
from typing import Annotated, Literal

from msgspec import Struct

from oddtable.engine import clocks
from oddtable.engine.board import Clock, Pace
from oddtable.engine.content import Entry, load_entries
from oddtable.engine.explanation import listed
from oddtable.engine.parameters import Label, Pick
from oddtable.errors import BadInput
from oddtable.games.haunted_matter.lasting import story_hour
from oddtable.games.haunted_matter.picks import AnyFoe, action
from oddtable.games.haunted_matter.records.clocks import Clockwork, Trigger
from oddtable.games.haunted_matter.records.creatures import Scene
from oddtable.games.haunted_matter.repertoire import reconsider
from oddtable.games.haunted_matter.tables import RULES
from oddtable.games.haunted_matter.words import spoken
from oddtable.games.haunted_matter.world import Foe, Playing, World


class Rival(Struct, frozen=True):
    name: str
    segments: int
    trigger: Trigger
    outcome: str


class Pattern(Entry, frozen=True):
    rule: str
    name: str
    does: str = ""  # where its trigger does not say it all
    segments: int = 6
    trigger: Trigger | None = None
    traits: tuple[str, ...] = ()  # or groups of them, whose rolls alone count
    cue: str = ""  # what only the GM can judge
    faces: tuple[int, ...] = ()  # a d6 must show one of these for it to move
    at_once: bool = False  # one move fills it
    sized_by_roll: bool = False
    endless: bool = False  # it goes on working when it is full
    repeats: bool = False  # it empties when it is full
    foe: bool = False  # it is about one
    rival: Rival | None = None
    outcome: str = ""

    @property
    def hint(self) -> str:
        return self.does or self.moved_by(self.trigger) or f"You tap: {self.cue.lower()}"

    def moved_by(self, trigger: Trigger | None) -> str:
        traits = f" ({listed([*self.traits])})" if self.traits and trigger == self.trigger else ""
        return f"Moves with each {spoken(trigger)}{traits}" if trigger else ""


PATTERNS = load_entries("oddtable.games.haunted_matter", "clocks.toml", Pattern)


class Listing(Struct):
    id: str
    name: str
    group: str


_LISTINGS = [Listing(e.id, f"{e.name} ({e.hint})", RULES[e.rule].title) for e in PATTERNS.values()]


def time_by(world: World, now: int, trigger: Trigger | None) -> int:
    """The story's hour or day, or the second of play, for a trigger that counts one of them."""
    return {"hour": story_hour(world), "day": world.day, "real-minute": now}.get(trigger or "", 0)


@action("clock.start", "Start a ready-made clock", who="gm", rule="clock.basic")
def start(
    play: Playing,
    kind: Annotated[str, Pick(lambda _: _LISTINGS), Label("Clock")],
    name: Annotated[str, Label("Name", hint="Its own, if you give none")] = "",
    segments: Annotated[int, Label("Segments", 0, 24, "0 is its usual size")] = 0,
    seen: Annotated[Literal["public", "semi-public", "secret"], Label("Seen as")] = "public",
    foe: Annotated[AnyFoe | None, Label("Foe", hint="For a clock that is about one")] = None,
    pace: Pace = "steps",
    trigger: Annotated[Trigger | None, Label("Moves instead with each", rare=True)] = None,
) -> None:
    """It moves by itself with turns, rolls, rests or time, or else gives you a button."""
    if segments == 1:
        raise BadInput("A clock has 2 segments at least.")
    pattern, enemies = PATTERNS[kind], play.state.enemies
    foe = foe or (enemies[0] if len(enemies) == 1 else None)
    trigger = trigger or pattern.trigger
    if not (pattern.foe or trigger == "hit"):
        foe = None
    elif not foe:
        raise BadInput(f"Choose the foe that {pattern.name} is about.")

    def wind(name: str, size: int, trigger: Trigger | None, outcome: str, note: str) -> str:
        clock = Clock(play.new_id("clock"), name, size, 0, seen == "secret", seen == "semi-public")
        clock.rule, clock.outcome, clock.note = pattern.rule, outcome, note
        clocks.start(play, clock)
        read_at = time_by(play.state, play.now, trigger)
        play.state.clockwork[clock.id] = Clockwork(pattern.id, trigger, read_at=read_at)
        reconsider(play.state)
        return clock.id

    note = pattern.hint if trigger and trigger == pattern.trigger else pattern.moved_by(trigger)
    size = segments or pattern.segments
    id = wind(name or pattern.name, size, trigger, pattern.outcome, note or pattern.does)
    clock, work = play.state.clocks[id], play.state.clockwork[id]
    clock.cue, clock.pace, work.unsized = pattern.cue, pace, pattern.sized_by_roll
    if foe:
        work.foe, work.reserve = foe.id, _another(foe)
    if rival := pattern.rival:
        note = pattern.moved_by(rival.trigger)
        work.rival = wind(rival.name, rival.segments, rival.trigger, rival.outcome, note)
        play.state.clockwork[work.rival].rival = id


def _another(foe: Foe) -> Foe:
    """Of its kind, and unhurt."""
    other = deepcopy(foe)
    other.name = foe.name.rstrip("0123456789").rstrip() or foe.name
    other.hp, other.state, other.hidden = other.max_hp, "up", False
    other.scene, other.conditions, other.lasting = Scene(), {}, []
    return other
