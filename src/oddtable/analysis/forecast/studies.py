"""The questions that a GM asks of a fight. Each yields its answer so far, the last one whole."""

import secrets
from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from msgspec import Struct

from oddtable.analysis.forecast import USUAL_FIGHTS as USUAL_FIGHTS
from oddtable.analysis.forecast.crew import Crew
from oddtable.analysis.forecast.matchup import MOST_FIGHTERS, Matchup
from oddtable.analysis.forecast.report import Figure, Forecast, report
from oddtable.engine.audience import THE_GM
from oddtable.engine.autoplay import Memory
from oddtable.engine.explanation import Line
from oddtable.engine.fighting import Verdict
from oddtable.errors import BadInput, unknown

MOST_FIGHTS = 1_000_000
MOST_OF_A_KIND = 30
MOST_LINES = 10_000  # of a transcript
Danger = Literal["losing", "down", "dead"]
DANGERS: dict[Danger, str] = {
    "losing": "not winning",
    "down": "someone going down",
    "dead": "someone dying",
}


class Trial(Struct, frozen=True):
    """The fight with this many of one kind of foe."""

    count: int
    forecast: Forecast


class Risk(Struct, frozen=True):
    """The highest chance of a danger that the GM calls fair."""

    of: Danger
    at_most: float

    def run_in(self, forecast: Forecast) -> Figure:
        if self.of == "losing":
            return Figure(1 - forecast.party_wins, forecast.margin)
        return forecast.anyone_down if self.of == "down" else forecast.anyone_dead


class Progress(NamedTuple):
    done: float  # from 0 to 1
    trials: list[Trial]  # by count


def new_seed() -> int:
    return secrets.randbelow(1_000_000)


def risk_of(danger: str, percent: float) -> Risk:
    for each in get_args(Danger):
        if each == danger:
            if not 0 < percent < 100:
                raise BadInput("A risk is a percentage above 0 and below 100.")
            return Risk(each, percent / 100)
    raise unknown("risk called", danger, DANGERS)


def kind_named(matchup: Matchup, name: str) -> str:
    kinds = matchup.kinds()
    for kind in kinds:
        if kind.casefold() == name.strip().casefold():
            return kind
    raise unknown("foe called", name, kinds)


def forecast(matchup: Matchup, seed: int, fights: int, crew: Crew) -> Iterator[Forecast]:
    if not 1 <= fights <= MOST_FIGHTS:
        raise BadInput(f"A forecast plays from 1 to {MOST_FIGHTS:,} fights.")
    return (report(matchup, seed, tally) for tally in crew.tallies(matchup, seed, fights))


def what_if(matchup: Matchup, kind: str, seed: int, fights: int, crew: Crew) -> Iterator[Progress]:
    """One foe fewer, the fight as it is, and one more. All three play the same seeds."""
    kinds = matchup.kinds()
    now, others = kinds[kind], sum(kinds.values()) - kinds[kind]
    counts = [now, *([now - 1] if now - 1 + others else []), now + 1]
    trials: dict[int, Trial] = {}
    for place, count in enumerate(counts):
        for so_far in forecast(matchup.having(kind, count), seed, fights, crew):
            trials[count] = Trial(count, so_far)
            yield Progress((place + so_far.fights / fights) / len(counts), _in_order(trials))


def fair_fight(
    matchup: Matchup, kind: str, risk: Risk, seed: int, fights: int, crew: Crew
) -> Iterator[Progress]:
    """Looks for the most of a kind that keep within the risk. More are taken to be no safer."""
    kinds = matchup.kinds()
    most = max(min(MOST_OF_A_KIND, MOST_FIGHTERS - sum(kinds.values()) + kinds[kind]), 1)
    fair, unfair, count = 0, most + 1, min(kinds[kind], most)
    trials: dict[int, Trial] = {}
    while unfair - fair > 1:
        tried, to_try = len(trials), (min(unfair, 2 * count) - fair).bit_length() + 1
        for so_far in forecast(matchup.having(kind, count), seed, fights, crew):
            trials[count] = Trial(count, so_far)
            yield Progress((tried + so_far.fights / fights) / (tried + to_try), _in_order(trials))
            chance = risk.run_in(so_far)
        fair, unfair = (count, unfair) if chance.value <= risk.at_most else (fair, count)
        count = min(2 * fair, (fair + unfair) // 2) or unfair // 2
    yield Progress(1, _in_order(trials))


def most_that_is_fair(trials: list[Trial], risk: Risk) -> int:
    return max(
        (t.count for t in trials if risk.run_in(t.forecast).value <= risk.at_most), default=0
    )


def _in_order(trials: dict[int, Trial]) -> list[Trial]:
    return [trials[count] for count in sorted(trials)]


def transcript(matchup: Matchup, seed: int, number: int) -> tuple[Verdict, list[Line]]:
    """One of a forecast's fights, played again with the same dice, as the GM would hear it."""
    if not 1 <= number <= MOST_FIGHTS:
        raise BadInput(f"Fights are numbered from 1 to {MOST_FIGHTS:,}.")
    skirmish = matchup.fight(seed, number, Memory(), heard=True)
    lines = [each for each in skirmish.play.lines if THE_GM.hears(each.audience)]
    if len(lines) > MOST_LINES:
        lines[MOST_LINES:] = [Line(f"And {len(lines) - MOST_LINES:,} more lines.")]
    return skirmish.verdict, lines
