"""Reading a roll: from faces to an outcome. Pure, so it also gives the exact odds."""

from bisect import bisect_left

from msgspec import Struct

from oddtable.dice.odds import Odds, every_roll, odds
from oddtable.dice.sources import Dice, Faces, Hand
from oddtable.games.haunted_matter.words import Outcome

ONE_STEP_DOWN: dict[Outcome, Outcome] = {
    "critical-success": "full",
    "full": "partial",
    "partial": "failure",
}
Steps = tuple[tuple[str, Outcome], ...]
_MIDDLE = (2, 3, 4, 5)
_HARMLESS = ((2, 3, 4, 5, 6, 7, 8, 9),)  # on a madness die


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
        return self._settle((pool or dice).step(_read_pool, self), self._mad(dice))

    def glance(self, dice: Dice, alike: tuple[Faces, ...] = ()) -> Result:
        """`read` for quicker odds: `main` is 0 unless a splinter needs it.

        The caller takes the `alike` faces, which must all fail or all succeed, to be the same.
        """
        if self.splinter:
            return self.read(dice)
        reading = dice.step(_glance_at_pool, self, () if self._lowers else alike)
        return self._settle(reading, self._mad(dice))

    def outcomes(self) -> Odds[Outcome]:
        """The odds of the outcome alone, to which a plain die is a 1, a 6, a hit or a miss."""
        if self.splinter or self.madness or self._lowers:
            return odds(self.glance).map(lambda result: result.outcome)
        lowest = self.lowest_success
        rolls = every_roll(self.dice, 6, (_MIDDLE[: lowest - 2], _MIDDLE[lowest - 2 :]))
        grades = rolls.map(lambda dice: _grade(dice.count(1), dice.count(6), dice[-1] >= lowest))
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
        return dice.step(_read_madness, self.madness) if self.madness else None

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
    return _reading(roll, natural, natural[0])


def _glance_at_pool(dice: Dice, roll: Roll, alike: tuple[Faces, ...]) -> _Reading:
    return _reading(roll, dice.roll_alike(roll.dice, 6, alike), 0)


def _reading(roll: Roll, natural: Faces, main: int) -> _Reading:
    faces = sorted(roll.lowered(natural) if roll._lowers else natural)
    lowest, sixes = roll.lowest_success, faces.count(6)
    misses = bisect_left(faces, lowest)
    successes = roll.dice - misses
    # A die that was lowered to 1 makes no critical failure, so ones are counted as they fell.
    grade = _grade(natural.count(1), sixes, successes > 0)
    ignored = faces.count(3) if not sixes and lowest > 3 and faces.count(5) >= 2 else 0
    return _Reading(main, faces[-1], grade, successes, misses - ignored, ignored > 0)


def _grade(ones: int, sixes: int, any_success: bool) -> tuple[str, Outcome]:
    outcome: Outcome = "full" if sixes else "partial" if any_success else "failure"
    rule = "roll.outcome"
    if sixes >= 2:
        outcome, rule = "critical-success", "roll.critical-success"
    if ones < 2:
        return rule, outcome
    if sixes and ones <= sixes + 1:
        return "roll.cancel-ones", ONE_STEP_DOWN[outcome]
    return "roll.critical-failure", "critical-failure"


def _read_madness(dice: Dice, count: int) -> Outcome | None:
    faces = dice.roll_alike(count, 10, _HARMLESS)
    return "critical-failure" if 1 in faces else "critical-success" if 10 in faces else None
