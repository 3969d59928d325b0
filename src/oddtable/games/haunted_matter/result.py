"""Reading a roll: from faces to an outcome. Pure, so it also gives the exact odds."""

from functools import partial

from msgspec import Struct

from oddtable.dice.counting import ends_odds, tally_odds
from oddtable.dice.odds import Odds, odds
from oddtable.dice.sources import Dice, Faces, Hand
from oddtable.games.haunted_matter.words import Outcome

ONE_STEP_DOWN: dict[Outcome, Outcome] = {
    "critical-success": "full",
    "full": "partial",
    "partial": "failure",
}
Step = tuple[str, Outcome]  # a rule or a modifier's stat, and the outcome after it
Steps = tuple[Step, ...]
_Count = tuple[Step, int, int]  # the grade, the successes and the failures
_Reading = tuple[int, int, _Count]  # the main die, the highest, and the count
_FACES = (1, 2, 3, 4, 5, 6)
_MADNESS = (1, 9, 10)


class Result(Struct, frozen=True):
    outcome: Outcome
    main: int
    highest: int
    successes: int
    failures: int  # the dice that an enemy may use
    steps: Steps  # what bent the outcome, in order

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

    def bare(self) -> "Result":
        """Less its highest die and its steps, which no exchange of blows reads."""
        return Result(self.outcome, self.main, 0, self.successes, self.failures, ())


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

    def glance(self, dice: Dice) -> tuple[Outcome, int]:
        """The outcome and the highest die, whose odds take far fewer branches than a result's."""
        if not self._plain:
            result = self._skim(dice)
            return result.outcome, result.highest
        grade, highest = dice.ends(self.dice, _FACES, self._topped)
        return self._outcome(grade, self._mad(dice)), highest

    def outcomes(self) -> Odds[Outcome]:
        """The odds of the outcome alone, to which a plain die is a 1, a miss, a hit or a 6."""
        if not self._plain:
            return odds(self._skim).map(lambda result: result.outcome)
        lowest = self.lowest_success
        grades = ends_odds(self.dice, (1, lowest - 1, 5, 6), partial(_grade, lowest))
        if self.madness:
            return grades.join(odds(self._mad), self._outcome)
        return grades.map(self._outcome)

    def bare_results(self) -> Odds[Result]:
        """The odds of `Result.bare`, with a main die of 0 unless a splinter needs it."""
        if not self._plain:
            return odds(self._skim).map(Result.bare)

        counts = tally_odds(self.dice, 6, partial(_count, self.lowest_success, 0))
        return counts.join(odds(self._mad), self._bare) if self.madness else counts.map(self._bare)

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

    @property
    def _plain(self) -> bool:
        """Every die counts as it fell, and the main die is like any other."""
        return not (self.splinter or self._lowers)

    def _skim(self, dice: Dice) -> Result:
        if self.splinter:
            return self.read(dice)
        return self._settle(dice.step(_read_without_main, self), self._mad(dice))

    def _topped(self, ones: int, highest: int, sixes: int) -> tuple[Step, int]:
        return _grade(self.lowest_success, ones, highest, sixes), highest

    def _mad(self, dice: Dice) -> Outcome | None:
        return dice.ends(self.madness, _MADNESS, _override) if self.madness else None

    def _outcome(self, grade: Step, madness: Outcome | None = None) -> Outcome:
        return self._bend(grade, 0, madness)[-1][1]

    def _bend(self, grade: Step, main: int, madness: Outcome | None) -> list[Step]:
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

    def _usable(self, outcome: Outcome, successes: int, failures: int) -> tuple[int, int]:
        """The successes that count, and the dice that an enemy may use."""
        if self.every_die_succeeds:
            successes, failures = self.dice, 0
        elif self.sure_success or not successes:
            successes += 1
        if outcome not in ONE_STEP_DOWN:
            return 0, failures or 1
        return successes, failures if outcome == "partial" else 0

    def _bare(self, count: _Count, madness: Outcome | None = None) -> Result:
        grade, successes, failures = count
        outcome = self._outcome(grade, madness)
        successes, failures = self._usable(outcome, successes, failures)
        return Result(outcome, 0, 0, successes, failures, ())

    def _settle(self, reading: _Reading, madness: Outcome | None) -> Result:
        main, highest, (grade, successes, failures) = reading
        steps = self._bend(grade, main, madness)
        outcome = steps[-1][1]
        if successes + failures < self.dice and outcome not in ("full", "critical-success"):
            steps.append(("combat.double-five", outcome))
        successes, failures = self._usable(outcome, successes, failures)
        return Result(outcome, main, highest, successes, failures, tuple(steps))


def _read_pool(dice: Dice, roll: Roll) -> _Reading:
    natural = dice.roll(1, 6) + dice.roll(roll.dice - 1, 6)
    return _read_faces(roll, natural, natural[0])


def _read_without_main(dice: Dice, roll: Roll) -> _Reading:
    return _read_faces(roll, dice.roll(roll.dice, 6), 0)


def _read_faces(roll: Roll, natural: Faces, main: int) -> _Reading:
    faces = roll.lowered(natural) if roll._lowers else natural
    sunk = faces.count(1) - natural.count(1)
    return main, max(faces), _count(roll.lowest_success, sunk, *map(faces.count, _FACES))


def _count(
    lowest: int, sunk: int, ones: int, twos: int, threes: int, fours: int, fives: int, sixes: int
) -> _Count:
    """From how many dice show each face. Those `sunk` to 1 make no critical failure."""
    highest = 6 if sixes else 5 if fives else 4 if fours else 3 if threes else 2 if twos else 1
    successes, failures = fives + sixes, ones + twos
    if lowest <= 4:
        successes += fours
    else:
        failures += fours
    if lowest <= 3:
        successes += threes
    elif sixes or fives < 2:  # with two 5s and no 6, a 3 is neither
        failures += threes
    return _grade(lowest, ones - sunk, highest, sixes), successes, failures


def _grade(lowest_success: int, ones: int, highest: int, sixes: int) -> Step:
    outcome: Outcome = "full" if sixes else "partial" if highest >= lowest_success else "failure"
    rule = "roll.outcome"
    if sixes >= 2:
        outcome, rule = "critical-success", "roll.critical-success"
    if ones < 2:
        return rule, outcome
    if sixes and ones <= sixes + 1:
        return "roll.cancel-ones", ONE_STEP_DOWN[outcome]
    return "roll.critical-failure", "critical-failure"


def _override(ones: int, _highest: int, tens: int) -> Outcome | None:
    return "critical-failure" if ones else "critical-success" if tens else None
