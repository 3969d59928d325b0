"""Keeping the score of a prepared fight, and saying when it is won or lost."""

from typing import NamedTuple

from oddtable.engine.effects import Moment
from oddtable.games.haunted_matter.contexts import Looking, Passing, Rolled
from oddtable.games.haunted_matter.moments import (
    AFTERMATH,
    FELLED,
    ROLLED,
    ROUND_STARTED,
    TIDYING,
    TURN_END,
    always,
    effect,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import stage
from oddtable.games.haunted_matter.prep import tallies
from oddtable.games.haunted_matter.prep.marks import in_role, unmark
from oddtable.games.haunted_matter.prep.parts import (
    NEW_ROUND,
    PARTS,
    Part,
    encounter_of,
    parts_in_play,
    tell_parts,
)
from oddtable.games.haunted_matter.prep.troops import send_wave
from oddtable.games.haunted_matter.prep.wording import worded
from oddtable.games.haunted_matter.records.prep import Outcome
from oddtable.games.haunted_matter.turns import awaits_reaction
from oddtable.games.haunted_matter.world import Playing, World

ROUNDS_BETWEEN_WAVES = 2


class Verdict(NamedTuple):
    won: bool
    text: str
    part: Part | None = None


class Filled(Passing):
    key: str


JUDGING: Moment[Passing, Verdict] = Moment("whether a part decides the fight, besides by a tally")
FILLED: Moment[Filled, None] = Moment("a part's tally is full, and has started again")
DECIDED: Moment[Passing, None] = Moment("the fight is about to be won or lost")
_referee = always("combat.order/referee", needs=Need.PREPARED)


def _is_on(world: World) -> bool:
    return bool(world.fight and world.prep.encounter)


def decide(play: Playing, verdict: Verdict) -> None:
    world, encounter, part = play.state, encounter_of(play.state), verdict.part
    if encounter.outcome:
        return
    kind = PARTS.get(encounter.plan.parts.get("type", ""))
    cited = part or kind
    outcome: Outcome = "won" if verdict.won else "lost"
    play.tell(f"The fight is {outcome}: {verdict.text}.", cited.rule if cited else "")
    tell_parts(play, DECIDED)
    encounter.outcome = outcome
    if kind:
        for foe in in_role(world, kind):
            unmark(play, foe, kind)
    if verdict.won and world.enemies and (not part or part.routs):
        for foe in world.enemies:
            foe.state = "fled"
        play.why("The enemies that are left are out of the fight")


def _verdict(play: Playing) -> Verdict | None:
    world, encounter = play.state, encounter_of(play.state)
    parts = parts_in_play(world)
    found = effect.gather(JUDGING, [part.effect for part in parts], Passing(play))
    for each in tallies.tallies_of(world):
        if each.full and each.spec.fills in ("won", "lost"):
            text = worded(each.spec.text, each.part, encounter)
            found.append(Verdict(each.spec.fills == "won", text, each.part))
    beaten = any(foe.state != "up" and not foe.hidden for foe in world.foes.values())
    awaited = any(in_role(world, part) for part in parts)
    if beaten and not (world.enemies or awaited) and all(part.by_arms for part in parts):
        found.append(Verdict(True, "no enemy is left"))
    if world.characters and not world.party:
        found.append(Verdict(False, "the whole party is down"))
    return max(found, key=lambda each: each.won, default=None)  # a tie goes to the party


@stage("fight.review")
def review(play: Playing) -> None:
    world = play.state
    if not _is_on(world):
        return
    if verdict := _verdict(play):
        decide(play, verdict)
    for each in tallies.tallies_of(world):
        if each.full and each.spec.fills == "again":
            each.tally.filled %= each.tally.size
            effect.gather(FILLED, [each.part.effect], Filled(play, each.key))
    if not world.enemies:
        send_wave(play)


def review_soon(now: Passing) -> None:
    """A turn is judged whole, at its end."""
    if _is_on(now.world) and not any(map(awaits_reaction, now.world.party)):
        now.play.then(review)


_referee.on(FELLED)(review_soon)


@_referee.on(TURN_END)
def _judge_the_turn(end: Passing) -> None:
    if _is_on(end.world):
        end.play.then(review)


@_referee.on(ROLLED)
def _score(rolled: Rolled) -> None:
    play, result = rolled.play, rolled.result
    if _is_on(rolled.world) and rolled.attempt.is_action:
        tallies.count(play, "points", tallies.points_for(result))
        tallies.count(play, "failures", int(result.failed), "for a failure")
        tallies.count(play, "full successes", int(result.full))


@_referee.on(AFTERMATH)
def _set_back(rolled: Rolled) -> None:
    if _is_on(rolled.world) and rolled.attempt.is_action and rolled.result.main == 1:
        tallies.set_back(rolled.play)
    review_soon(rolled)


@_referee.on(ROUND_STARTED)
def _note_the_round(start: Passing) -> None:
    if _is_on(start.world):
        start.play.then(new_round)


@stage("fight.round")
def new_round(play: Playing) -> None:
    if not (_is_on(play.state) and play.state.fight):
        return
    tallies.count(play, "rounds", 1)
    if verdict := _verdict(play):
        decide(play, verdict)
    tell_parts(play, NEW_ROUND)
    had_enemies = bool(play.state.enemies)
    review(play)
    if had_enemies and play.state.fight.round % ROUNDS_BETWEEN_WAVES == 1:
        send_wave(play)


@_referee.on(TIDYING)
def _forget(now: Looking) -> None:
    if not now.world.fight:
        now.world.prep.encounter = None
