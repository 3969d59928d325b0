"""Building a pool from a trait and the effects in play, with a reason for every die."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from oddtable.dice.odds import Odds, odds
from oddtable.dice.sources import Dice, Faces, Hand
from oddtable.engine.effects import Modifier, having, total
from oddtable.engine.explanation import Line, n_dice, signed, why
from oddtable.engine.questions import Chances, chances
from oddtable.games.haunted_matter.contexts import Attempt
from oddtable.games.haunted_matter.moments import POOL, POOL_AGAINST, gather
from oddtable.games.haunted_matter.result import Result, Roll
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.words import OUTCOMES, Outcome, titled

MOST_DICE = 6
DROPPED = "drop"
_VERDICTS = list(OUTCOMES)
_READING = {
    Stat.NO_HELP: "nobody can help",
    Stat.PENALTY: "the highest die is lowered by {amount}",
    Stat.ONES_CUT: "each 1 lowers the highest die by 2",
    Stat.FOURS_FAIL: "a 4 is a failure",
    Stat.NO_FULL_SUCCESS: "no full success",
    Stat.SURE_SUCCESS: "one sure success",
    Stat.THREES_PASS: "a 3 counts as a 4",
    Stat.ALL_OR_NOTHING: "any success is a full one",
    Stat.EVERY_DIE_SUCCEEDS: "every die is a success",
    Stat.VERDICT: "the outcome is certain",
}
_STEPS = {
    "roll.outcome": "the highest die decides",
    "roll.critical-success": "two or more 6s",
    "roll.critical-failure": "two or more 1s",
    "roll.cancel-ones": "6s cancel the 1s, for one step down",
    "combat.double-five": "with two 5s and no 6, a 3 gives an enemy nothing",
    "madness.override": "a madness die overrides the rest",
    "splinter.trigger": "the main die shows 1, and a splinter bites",
}


class Pool(Struct, frozen=True, cache_hash=True):
    roll: Roll
    modifiers: tuple[Modifier, ...]
    lines: tuple[Line, ...]

    @property
    def hands(self) -> tuple[Hand, ...]:
        return self.roll.hands

    def read(self, dice: Dice) -> Result:
        return self.roll.read(dice)

    def explain(self, faces: Faces, result: Result) -> Iterator[Line]:
        yield from self.lines
        natural, lowered = list(faces[: self.roll.dice]), self.roll.lowered(faces)
        madness = f", madness {_spaced(faces[self.roll.dice :])}" if self.roll.madness else ""
        yield why(f"Rolled {_shown(natural)}{madness}", "roll.pool")
        if lowered != natural:
            yield why(f"Lowered to {_shown(lowered)}")
        for step, outcome in result.steps:
            if step in _STEPS:
                yield why(f"{titled(OUTCOMES[outcome])}: {_STEPS[step]}", step)
            for each in having(self.modifiers, step):
                yield why(f"{titled(OUTCOMES[outcome])}: {each.label}", each.rule)


def verdict(outcome: Outcome, label: str, rule: str) -> Modifier:
    """The dice are still rolled, for the main die and the successes, but decide nothing more."""
    return Modifier(Stat.VERDICT, _VERDICTS.index(outcome), label, rule)


def modifiers_of(attempt: Attempt) -> list[Modifier]:
    found = [*attempt.given, *gather(POOL, attempt.actor, attempt, attempt.weapon)]
    if attempt.target:
        found += gather(POOL_AGAINST, attempt.target, attempt)
    return found


def plan_pool(attempt: Attempt) -> Pool:
    character, trait = attempt.character, attempt.trait
    return _pool(
        trait,
        character.traits[trait],
        tuple(modifiers_of(attempt)),
        attempt.chose(DROPPED),
        character.splinters > 0,
        character.madness,
    )


@lru_cache(maxsize=1024)
def _pool(
    trait: str,
    level: int,
    modifiers: tuple[Modifier, ...],
    left_out: int,
    splinter: bool,
    madness: int,
) -> Pool:
    lines = [why(f"{titled(trait)} {level}", f"trait.{trait}")]
    for each in having(modifiers, Stat.LEVEL):
        level = each.amount
        lines.append(why(f"{n_dice(level)} instead: {each.label}", each.rule))
    for each in having(modifiers, Stat.LEAST_LEVEL):
        if level < each.amount:
            level = each.amount
            lines.append(why(f"Raised to {level}: {each.label}", each.rule))
    dice, ceiling = count_dice(level, modifiers, lines)
    if dropped := min(left_out, dice - 1):
        dice -= dropped
        lines.append(why(f"−{dropped} left out by choice", "roll.fewer-dice"))
    for each in modifiers:
        if each.stat in _READING:
            effect = _READING[each.stat].format(amount=each.amount)
            lines.append(why(f"{_capitalized(each.label)}: {effect}", each.rule))
    if madness:
        lines.append(why(f"{madness}d10 for madness", "madness.dice"))
    roll = Roll(
        dice,
        ceiling,
        penalty=total(modifiers, Stat.PENALTY),
        ones_cut=bool(having(modifiers, Stat.ONES_CUT)),
        fours_fail=bool(having(modifiers, Stat.FOURS_FAIL)),
        no_full_success=bool(having(modifiers, Stat.NO_FULL_SUCCESS)),
        sure_success=bool(having(modifiers, Stat.SURE_SUCCESS)),
        splinter=splinter,
        madness=madness,
        threes_pass=bool(having(modifiers, Stat.THREES_PASS)),
        all_or_nothing=bool(having(modifiers, Stat.ALL_OR_NOTHING)),
        every_die_succeeds=bool(having(modifiers, Stat.EVERY_DIE_SUCCEEDS)),
        verdict=next((_VERDICTS[each.amount] for each in having(modifiers, Stat.VERDICT)), None),
    )
    return Pool(roll, modifiers, tuple(lines))


def count_dice(level: int, modifiers: Sequence[Modifier], lines: list[Line]) -> tuple[int, int]:
    """How many dice are rolled, and the most that a last die can show. Reasons go in `lines`."""
    changes = [each for each in having(modifiers, Stat.DICE) if each.amount]
    lines += [why(f"{signed(each.amount)} {each.label}", each.rule) for each in changes]
    dice, ceiling = level + total(changes, Stat.DICE), 6
    if len(changes) > 1:
        lines.append(why(f"Together: {signed(dice - level)}", "roll.advantage"))
    if dice < 1:
        dice, ceiling = 1, max(5 + dice, 1)
        lines.append(why(f"The last die stays, but counts as {ceiling} at most", "roll.last-die"))
    if dice > MOST_DICE:
        dice = MOST_DICE
        lines.append(why(f"No pool has more than {MOST_DICE} dice", "roll.pool-limits"))
    for each in having(modifiers, Stat.FEWEST_DICE):
        if dice < each.amount:
            dice = each.amount
            lines.append(why(f"Raised to {dice} dice: {each.label}", each.rule))
    for each in having(modifiers, Stat.MOST_DICE):
        if dice > each.amount:
            dice = each.amount
            lines.append(why(f"Cut to {dice} dice: {each.label}", each.rule))
    for each in having(modifiers, Stat.ONLY_ONE_DIE):
        dice, ceiling = 1, 6
        lines.append(why(f"Exactly 1 die, whatever else applies: {each.label}", each.rule))
    return dice, ceiling


def chance_of_a_six(count: int) -> Fraction:
    return odds(lambda dice: 6 in dice.roll(count, 6)).chance(bool)


def outcome_chances(roll: Roll, results: Odds[Result]) -> Chances:
    by_outcome = dict(results.map(lambda result: result.outcome))
    tones = ("best", "good", "mixed", "bad", "worst")
    rows = [
        (titled(label), by_outcome[outcome], tone)
        for (outcome, label), tone in zip(OUTCOMES.items(), tones, strict=True)
        if outcome in by_outcome
    ]
    six = f"At least one 6 on {n_dice(roll.dice)}: {float(chance_of_a_six(roll.dice)):.2%}"
    return replace(chances("Outcome", rows, six if roll.ceiling == 6 else ""), rule="roll.odds")


def _capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def _spaced(faces: Iterable[int]) -> str:
    return " ".join(map(str, faces))


def _shown(faces: list[int]) -> str:
    return f"({faces[0]}) {_spaced(faces[1:])}".strip()
