"""The counts that a fight's parts keep."""

from collections.abc import Iterator
from typing import NamedTuple

from oddtable.engine.explanation import signed
from oddtable.games.haunted_matter.prep.parts import (
    Counted,
    Part,
    TallySpec,
    encounter_of,
    parts_in_play,
    parts_of,
)
from oddtable.games.haunted_matter.prep.wording import worded
from oddtable.games.haunted_matter.records.prep import FightPlan, Tally
from oddtable.games.haunted_matter.result import Result
from oddtable.games.haunted_matter.world import Playing, World


class Kept(NamedTuple):
    """A tally of the fight that is on."""

    part: Part
    key: str
    spec: TallySpec
    tally: Tally
    name: str

    @property
    def id(self) -> str:
        return f"{self.part.id}/{self.key}"

    @property
    def full(self) -> bool:
        return self.tally.filled >= self.tally.size


def fresh_tallies(plan: FightPlan) -> dict[str, Tally]:
    figures = {"goal": plan.goal, "limit": plan.limit, None: 0}
    return {
        f"{part.id}/{key}": Tally(0, figures[spec.set_by] or spec.size)
        for part in parts_of(plan)
        for key, spec in part.tallies.items()
        if spec.timer in (None, plan.timer)
    }


def tallies_of(world: World, parts: list[Part] | None = None) -> Iterator[Kept]:
    for part in parts_in_play(world) if parts is None else parts:
        encounter = encounter_of(world)
        for key, spec in part.tallies.items():
            if tally := encounter.tallies.get(f"{part.id}/{key}"):
                yield Kept(part, key, spec, tally, worded(spec.name, part, encounter))


def kept(world: World, part: Part, key: str) -> Kept:
    return next(each for each in tallies_of(world, [part]) if each.key == key)


def points_for(result: Result) -> int:
    return 0 if result.failed else 2 if result.full else 1


def move(play: Playing, each: Kept, by: int, reason: str = "") -> None:
    """It may overshoot, as a main die of 1 can still raise its size before the turn is judged."""
    tally = each.tally
    if by := max(by, -tally.filled):
        tally.filled += by
        cause = f" {reason}" if reason else ""
        now = f"{min(tally.filled, tally.size)} of {tally.size}"
        play.tell(f"{each.name}: {signed(by)}{cause}, now {now}.", each.part.rule)


def advance(play: Playing, part: Part, key: str, by: int, reason: str = "") -> None:
    move(play, kept(play.state, part, key), by, reason)


def count(play: Playing, what: Counted, amount: int, reason: str = "") -> None:
    for each in tallies_of(play.state):
        if what in each.spec.counts and (each.spec.fills or not each.full):
            move(play, each, amount, reason)


def set_back(play: Playing) -> None:
    """What a main die of 1 does to them."""
    for each in tallies_of(play.state):
        move(play, each, each.spec.on_one, "for a main die of 1")
        if more := each.spec.grows_on_one:
            each.tally.size += more
            text = f"{each.name}: after a main die of 1 it takes {more} more, {each.tally.size}."
            play.tell(text, each.part.rule)
