"""Moving a clock, and telling each seat as much of it as they may know."""

from typing import Any

from oddtable.engine.audience import GM, PLAYERS
from oddtable.engine.board import Clock
from oddtable.engine.explanation import count, listed
from oddtable.engine.play import Play, Wait
from oddtable.engine.questions import Ask, Plain

FILLS_UP_TO = {"dice": 3, "slow-dice": 2}


def size_audience(clock: Clock) -> str:
    return GM if clock.semi_public else clock.audience


def report(play: Play[Any], clock: Clock, whole: str, sizeless: str, rule: str = "") -> None:
    """The players of a semi-public clock hear the second wording."""
    book = play.state.clock_rules
    veiled = book.visibility if clock.secret or clock.semi_public else ""
    rules = rule or clock.rule or book.basic, veiled
    play.tell(whole, *rules, to=size_audience(clock))
    if clock.semi_public and not clock.secret:
        play.tell(sizeless, *rules, to=PLAYERS)


def start(play: Play[Any], clock: Clock) -> None:
    play.state.clocks[clock.id] = clock
    report(play, clock, f"A clock of {clock.segments}: {clock.name}.", f"A clock: {clock.name}.")


def show(play: Play[Any], clock: Clock, ending: str = "", rule: str = "") -> None:
    stands = f"{clock.name}: {clock.filled}"
    report(play, clock, f"{stands} of {clock.segments}.{ending}", f"{stands} so far.{ending}", rule)


def move(play: Play[Any], clock: Clock, by: int, rule: str = "") -> None:
    """Fill segments, or clear them, as far as the clock goes."""
    filled = min(max(clock.filled + by, 0), clock.segments)
    if filled != clock.filled:
        clock.filled = filled
        show(play, clock, "" if clock.empty else f" It is full. {clock.outcome}".rstrip(), rule)


def advance(play: Play[Any], clock: Clock, rule: str = "", wait: Wait = "never") -> None:
    """Once, at the clock's own pace."""
    if clock.pace == "steps" or not clock.empty:
        move(play, clock, 1, rule)
        return
    to, dice, highest = size_audience(clock), Plain(clock.empty, 6), FILLS_UP_TO[clock.pace]
    ask = Ask(f"clock/{clock.id}/{len(play.lines)}", None, f"{clock.name} advances")
    faces = play.throw(ask, lambda _: dice, to, wait).result
    by = sum(face <= highest for face in faces)
    shown = f"{clock.name} rolls {listed([*map(str, faces)])}"
    text = f"{shown}: {count(by, 'segment')}, one for each die of {highest} or less."
    play.tell(text, play.state.clock_rules.dice, to=to)
    move(play, clock, by, rule)
