"""Reading a roll: from faces to an outcome. Pure, so it also gives the exact odds."""

from typing import NamedTuple

from msgspec import Struct

from oddtable.dice.sources import Dice, Faces, Hand
from oddtable.games.haunted_matter.words import Outcome

ONE_STEP_DOWN: dict[Outcome, Outcome] = {
    "critical-success": "full",
    "full": "partial",
    "partial": "failure",
}


class Result(Struct, frozen=True):
    outcome: Outcome
    main: int
    highest: int
    successes: int
    failures: int  # the dice that an enemy may use
    # What bent the outcome, in order: a rule or a modifier's stat, with the outcome after it.
    steps: tuple[tuple[str, Outcome], ...]

    @property
    def failed(self) -> bool:
        return self.outcome in ("failure", "critical-failure")

    @property
    def full(self) -> bool:
        return self.outcome in ("full", "critical-success")

    @property
    def critical(self) -> bool:
        return self.outcome in ("critical-success", "critical-failure")

    def met(self, step: str) -> bool:
        return any(name == step for name, _ in self.steps)


class Roll(Struct, frozen=True):
    """A pool reduced to the numbers that decide how it is read."""

    dice: int
    ceiling: int = 6
    penalty: int = 0
    ones_cut: bool = False
    fours_fail: bool = False
    no_full_success: bool = False
    sure_success: bool = False
    splinter: bool = False
    madness: int = 0
    threes_pass: bool = False
    all_or_nothing: bool = False  # any success is a full one
    every_die_succeeds: bool = False
    verdict: Outcome | None = None  # whatever the dice say

    @property
    def hands(self) -> tuple[Hand, ...]:
        return Hand(1, 6, "main"), Hand(self.dice - 1, 6), Hand(self.madness, 10, "madness")

    @property
    def lowest_success(self) -> int:
        """A 3 that acts as a 4 fails wherever a 4 does."""
        return 5 if self.fours_fail else 3 if self.threes_pass else 4

    def read(self, dice: Dice, pool: Dice | None = None) -> Result:
        """`pool` holds the six-sided dice, where they have fallen already."""
        reading = (pool or dice).step(
            _read_pool, self.dice, self.ceiling, self.penalty, self.ones_cut, self.lowest_success
        )
        return self._settle(reading, dice.step(_read_madness, self.madness))

    def lowered(self, faces: Faces) -> list[int]:
        return _lowered(faces[: self.dice], self.ceiling, self.penalty, self.ones_cut)

    def _settle(self, reading: "_Reading", madness: Outcome | None) -> Result:
        steps = [(reading.rule, reading.outcome)]
        if self.all_or_nothing and reading.outcome == "partial":
            steps.append(("all or nothing", "full"))
        if madness:
            steps.append(("madness.override", madness))
        if self.no_full_success and steps[-1][1] in ("full", "critical-success"):
            steps.append(("no full success", "partial"))
        if not madness:
            splinter = self.splinter and reading.main == 1 and self.dice > 1
            if splinter and steps[-1][1] in ONE_STEP_DOWN:
                steps.append(("splinter.trigger", ONE_STEP_DOWN[steps[-1][1]]))
            if self.sure_success and steps[-1][1] not in ONE_STEP_DOWN:
                steps.append(("sure success", "partial"))
        if self.verdict:
            steps = [("verdict", self.verdict)]
        outcome = steps[-1][1]
        successes, failures = max(reading.successes + self.sure_success, 1), reading.failures
        if self.every_die_succeeds:
            successes, failures = self.dice, 0
        if outcome not in ONE_STEP_DOWN:
            successes, failures = 0, max(failures, 1)
        elif outcome != "partial":
            failures = 0
        if reading.threes_ignored and outcome not in ("full", "critical-success"):
            steps.append(("combat.double-five", outcome))
        return Result(outcome, reading.main, reading.highest, successes, failures, tuple(steps))


class _Reading(NamedTuple):
    main: int
    highest: int
    outcome: Outcome
    rule: str
    successes: int
    failures: int
    threes_ignored: bool


def _lowered(faces: Faces, ceiling: int, penalty: int, ones_cut: bool) -> list[int]:
    """Each penalty point, then each cut, takes from whichever die is highest by then."""
    lowered = [min(face, ceiling) for face in faces]
    for amount in [1] * penalty + [2] * (faces.count(1) if ones_cut else 0):
        highest = max(lowered)
        lowered[lowered.index(highest)] = max(highest - amount, 1)
    return lowered


def _read_pool(
    dice: Dice, count: int, ceiling: int, penalty: int, ones_cut: bool, lowest_success: int
) -> _Reading:
    natural = dice.roll(1, 6) + dice.roll(count - 1, 6)
    faces = _lowered(natural, ceiling, penalty, ones_cut)
    # A die that was lowered to 1 makes no critical failure, so ones are counted as they fell.
    ones, sixes, fives = natural.count(1), faces.count(6), faces.count(5)
    successes = sum(face >= lowest_success for face in faces)
    outcome: Outcome = "full" if sixes else "partial" if successes else "failure"
    rule = "roll.outcome"
    if sixes >= 2:
        outcome, rule = "critical-success", "roll.critical-success"
    if ones >= 2 and sixes and ones <= sixes + 1:
        outcome, rule = ONE_STEP_DOWN[outcome], "roll.cancel-ones"
    elif ones >= 2:
        outcome, rule = "critical-failure", "roll.critical-failure"
    ignored = faces.count(3) if fives >= 2 and not sixes and lowest_success > 3 else 0
    failures = count - successes - ignored
    return _Reading(natural[0], max(faces), outcome, rule, successes, failures, ignored > 0)


def _read_madness(dice: Dice, count: int) -> Outcome | None:
    faces = dice.roll(count, 10)
    return "critical-failure" if 1 in faces else "critical-success" if 10 in faces else None
