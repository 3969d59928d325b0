"""Counts what happened in fights. Whole numbers only, so that batches add up alike in any order."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from oddtable.analysis.forecast.matchup import Matchup
from oddtable.engine.autoplay import Memory

ENDINGS = ("won", "lost", "undecided")


@dataclass
class Tally:
    fights: int = 0
    # An ending; "down", "dead" or "reprieved" for anyone; or a place in the party and its lot.
    events: Counter[str | tuple[int, str]] = field(default_factory=Counter)
    # How often each amount came up: of "rounds", of "fallen", or of what a character spent.
    amounts: defaultdict[str | tuple[int, str], Counter[int]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    examples: dict[str, int] = field(default_factory=dict)  # the first fight with each event

    def add(self, other: "Tally") -> None:
        self.fights += other.fights
        self.events.update(other.events)
        for name, amounts in other.amounts.items():
            self.amounts[name].update(amounts)
        for event, number in other.examples.items():
            self.examples[event] = min(number, self.examples.get(event, number))

    def note(self, event: str, number: int) -> None:
        self.events[event] += 1
        self.examples.setdefault(event, number)


def play(matchup: Matchup, seed: int, numbers: range, memory: Memory) -> Tally:
    tally = Tally(len(numbers))
    events, amounts = tally.events, tally.amounts
    party = list(enumerate(matchup.rules.party(matchup.world())))
    reprieve = matchup.rules.reprieve
    for number in numbers:
        skirmish = matchup.fight(seed, number, memory)
        fallen = dead = reprieved = 0
        for place, character in party:
            fate = skirmish.fate(character)
            fallen, dead = fallen + fate.down, dead + fate.dead
            for name, befell in zip(("down", "dead", "marked", "fled"), fate, strict=False):
                if befell:
                    events[place, name] += 1
            for name, amount in fate.spent.items():
                if amount:
                    amounts[place, name][amount] += 1
                    reprieved += name == reprieve
        tally.note(skirmish.verdict, number)
        if fallen:
            tally.note("down", number)
        if dead:
            tally.note("dead", number)
        if reprieved:
            tally.note("reprieved", number)
        amounts["rounds"][skirmish.rounds] += 1
        amounts["fallen"][fallen] += 1
        memory.trim()
    return tally
