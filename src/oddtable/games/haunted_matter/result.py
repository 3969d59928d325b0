"""Reading a roll: from faces to an outcome. Pure, so it also gives the exact odds."""

from msgspec import Struct

from oddtable.dice.odds import Odds, odds, tally_odds
from oddtable.dice.sources import Dice, Faces, Hand
from oddtable.games.haunted_matter.words import Outcome

ONE_STEP_DOWN: dict[Outcome, Outcome] = {
    "critical-success": "full",
    "full": "partial",
    "partial": "failure",
}
Steps = tuple[tuple[str, Outcome], ...]
_FACES = (1, 2, 3, 4, 5, 6)


class Result(Struct, frozen=True):
    outcome: Outcome
    main: int
    highest: int
    successes: int
    failures: int  # the dice that an enemy may use
    # What bent the outcome, in order: a rule or a modifier's stat, with the outcome after it.
    steps: Steps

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
        return step in dict(self.steps)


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
        return self._settle((pool or dice).step(_read_pool, self), self._mad(dice))

    def glance(self, dice: Dice, *, failures: bool = True) -> Result:
        """`read` for quicker odds: `main` is 0 unless a splinter needs it.

        A caller that has no use for the `failures` lets a 3 that fails pass for a 2.
        """
        if self.splinter:
            return self.read(dice)
        if self._lowers:
            return self._settle(dice.step(_read_without_main, self), self._mad(dice))
        lowest = self.lowest_success
        bands = (1, 1, 1, 1, 1, 1) if failures or lowest == 3 else (1, 2, 0, 1, 1, 1)
        reading = dice.tally(self.dice, bands, _reading, lowest, 0, 0)
        return self._settle(reading, self._mad(dice))

    def outcomes(self) -> Odds[Outcome]:
        """The odds of the outcome alone, to which a plain die is a 1, a 6, a hit or a miss."""
        if self.splinter or self.madness or self._lowers:
            return odds(self.glance).map(lambda result: result.outcome)
        lowest = self.lowest_success
        grades = tally_odds(self.dice, (1, lowest - 2, 6 - lowest, 1), _grade)
        return grades.map(lambda grade: self._bend(grade, 0, None)[-1][1])

    def lowered(self, faces: Faces) -> list[int]:
        """Each penalty point, then each cut, takes from whichever die is highest by then."""
        natural = faces[: self.dice]
        lowered = [min(face, self.ceiling) for face in natural]
        for amount in [1] * self.penalty + [2] * (natural.count(1) if self.ones_cut else 0):
            highest = max(lowered)
            lowered[lowered.index(highest)] = max(highest - amount, 1)
        return lowered

    @property
    def _lowers(self) -> bool:
        return self.ceiling < 6 or self.penalty > 0 or self.ones_cut

    def _mad(self, dice: Dice) -> Outcome | None:
        return dice.tally(self.madness, (1, 8, 1), _override) if self.madness else None

    def _bend(
        self, grade: tuple[str, Outcome], main: int, madness: Outcome | None
    ) -> list[tuple[str, Outcome]]:
        steps = [grade]
        if self.all_or_nothing and grade[1] == "partial":
            steps.append(("all or nothing", "full"))
        if madness:
            steps.append(("madness.override", madness))
        if self.no_full_success and steps[-1][1] in ("full", "critical-success"):
            steps.append(("no full success", "partial"))
        if not madness:
            splinter = self.splinter and main == 1 and self.dice > 1
            if splinter and steps[-1][1] in ONE_STEP_DOWN:
                steps.append(("splinter.trigger", ONE_STEP_DOWN[steps[-1][1]]))
            if self.sure_success and steps[-1][1] not in ONE_STEP_DOWN:
                steps.append(("sure success", "partial"))
        return [("verdict", self.verdict)] if self.verdict else steps

    def _settle(self, reading: "_Reading", madness: Outcome | None) -> Result:
        steps = self._bend(reading.grade, reading.main, madness)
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


class _Reading(Struct, frozen=True):
    main: int
    highest: int
    grade: tuple[str, Outcome]  # with the rule that gives it
    successes: int
    failures: int
    threes_ignored: bool


def _read_pool(dice: Dice, roll: Roll) -> _Reading:
    natural = dice.roll(1, 6) + dice.roll(roll.dice - 1, 6)
    return _read_faces(roll, natural, natural[0])


def _read_without_main(dice: Dice, roll: Roll) -> _Reading:
    return _read_faces(roll, dice.roll(roll.dice, 6), 0)


def _read_faces(roll: Roll, natural: Faces, main: int) -> _Reading:
    faces = roll.lowered(natural) if roll._lowers else natural
    sunk = faces.count(1) - natural.count(1)
    return _reading(roll.lowest_success, main, sunk, *map(faces.count, _FACES))


def _reading(lowest_success: int, main: int, sunk: int, *showing: int) -> _Reading:
    """From how many dice show each face. Those `sunk` to 1 make no critical failure."""
    ones, twos, threes, fours, fives, sixes = showing
    highest = 6 if sixes else 5 if fives else 4 if fours else 3 if threes else 2 if twos else 1
    hits = fives + (fours if lowest_success <= 4 else 0) + (threes if lowest_success <= 3 else 0)
    misses = twos + threes + fours + fives - hits
    grade = _grade(ones - sunk, misses + sunk, hits, sixes)
    ignored = threes if fives >= 2 and not sixes and lowest_success > 3 else 0
    return _Reading(main, highest, grade, hits + sixes, ones + misses - ignored, ignored > 0)


def _grade(ones: int, _misses: int, hits: int, sixes: int) -> tuple[str, Outcome]:
    outcome: Outcome = "full" if sixes else "partial" if hits else "failure"
    rule = "roll.outcome"
    if sixes >= 2:
        outcome, rule = "critical-success", "roll.critical-success"
    if ones < 2:
        return rule, outcome
    if sixes and ones <= sixes + 1:
        return "roll.cancel-ones", ONE_STEP_DOWN[outcome]
    return "roll.critical-failure", "critical-failure"


def _override(ones: int, _harmless: int, tens: int) -> Outcome | None:
    return "critical-failure" if ones else "critical-success" if tens else None
