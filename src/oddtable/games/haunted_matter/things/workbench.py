"""The roll that every craft shares: its time, its ingredients, its odds and its dangers."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from oddtable.dice.odds import Odds
from oddtable.engine.effects import Moment
from oddtable.engine.explanation import Line, count
from oddtable.engine.questions import Chances, chances
from oddtable.games.haunted_matter.contexts import Attempt, Passing, Rest
from oddtable.games.haunted_matter.critical import lose_critical_die
from oddtable.games.haunted_matter.magic.catastrophe import chance_of_catastrophe, risk_catastrophe
from oddtable.games.haunted_matter.magic.corruption import corrupt
from oddtable.games.haunted_matter.moments import RESTED, effect, first
from oddtable.games.haunted_matter.pool import plan_pool
from oddtable.games.haunted_matter.result import Result
from oddtable.games.haunted_matter.rolling import Test, make_test
from oddtable.games.haunted_matter.society.purse import hand_to
from oddtable.games.haunted_matter.society.whereabouts import spend_downtime
from oddtable.games.haunted_matter.tables import GEAR
from oddtable.games.haunted_matter.things.catalogue import fresh
from oddtable.games.haunted_matter.things.recipes import ORB, Recipe, at_hand, lacks
from oddtable.games.haunted_matter.turns import require_standing
from oddtable.games.haunted_matter.words import OUTCOMES, Outcome
from oddtable.games.haunted_matter.world import Character, Playing

A_NIGHTS_WORK, ALCHEMY = "craft.long-rest", "craft.elixir"
TONES: dict[Outcome, str] = dict(
    zip(OUTCOMES, ("best", "good", "mixed", "bad", "worst"), strict=True)
)


class Work(Passing):
    """A crafting roll has been made."""

    character: Character
    recipe: Recipe
    test: Test


CHOOSING: Moment[Work, Line] = Moment("why a partial success makes the chosen thing for nothing")
SALVAGING: Moment[Work, Line] = Moment("why a crafter gets one ingredient back")


def is_crafting(attempt: Attempt) -> bool:
    return attempt.purpose.startswith("craft.")


@effect(A_NIGHTS_WORK).on(RESTED)
def _sit_up(rest: Rest) -> None:
    if rest.long and rest.crafts:
        rest.character.rest_offers.append(A_NIGHTS_WORK)


def work(play: Playing, character: Character, recipe: Recipe, what: str, cost: int) -> Work | None:
    """Pay and roll. None if that is the end of it, as nothing gets made."""
    require_standing(play, character)
    play.forbid_all([*lacks(play.state, character, recipe, cost)])
    _take_the_time(play, character, recipe)
    _pay(play, character, recipe, cost)
    attempt, title = Attempt(play.state, character, recipe.trait), f"{character.name} {what}"
    test = make_test(play, attempt, title, recipe.rule, more_odds=partial(_chances, recipe))
    done, outcome = Work(play, character, recipe, test), test.result.outcome
    broken = recipe.trait == "arcana" and risk_catastrophe(play, character, ALCHEMY, test)
    if test.result.failed:
        play.tell("The work goes badly wrong, and its ingredients are lost.", "craft.failure")
        lose_critical_die(play, character, "craft.failure")
    if outcome == "critical-failure":
        corrupt(play, character, "craft.corruption")
    if broken or test.result.failed:
        return None
    if outcome == "partial" and recipe.partial == "nothing":
        play.tell("It takes a full success, so nothing comes of it.", recipe.rule)
        return None
    back = min(recipe.refund, cost) if outcome == "critical-success" else 0
    _salvage(done, back, recipe.rule)
    if back < cost and (reason := first(SALVAGING, character, done)):
        _salvage(done, 1, *reason.rules)
    return done


def _take_the_time(play: Playing, character: Character, recipe: Recipe) -> None:
    if recipe.downtime:
        spend_downtime(play, character, recipe.rule)
    elif A_NIGHTS_WORK in character.rest_offers:
        character.rest_offers.remove(A_NIGHTS_WORK)
        play.why("It is this long rest's work", A_NIGHTS_WORK)
    else:
        reason = "Each thing takes a long rest, for which the GM has named you as crafting."
        play.forbid(reason, A_NIGHTS_WORK)


def _pay(play: Playing, character: Character, recipe: Recipe, cost: int) -> None:
    spent = at_hand(play.state, character, recipe.ingredient)[:cost]
    for held, item in spent:
        del held[item.id]
    play.why(f"{character.name} uses up {count(len(spent), recipe.ingredient)}", recipe.rule)
    for held, orb in at_hand(play.state, character, ORB)[:1] if recipe.powered else ():
        orb.uses = max(orb.uses - 1, 0)
        play.why(f"{orb.name}: {count(orb.uses, 'charge')} left", recipe.rule)
        if not orb.uses:
            del held[orb.id]


def _salvage(done: Work, amount: int, *rules: str) -> None:
    ingredient = done.recipe.ingredient
    if amount:
        done.play.tell(f"{done.character.name} gets {count(amount, ingredient)} back.", *rules)
    for _ in range(amount):
        hand_to(done.play, done.character, fresh(GEAR[ingredient]))


def _chances(recipe: Recipe, attempt: Attempt, results: Odds[Result]) -> Iterator[Chances]:
    by_outcome = dict(results.map(lambda result: result.outcome))
    rows: dict[str, tuple[str, Fraction, str]] = {}
    for outcome in (each for each in OUTCOMES if each in by_outcome):
        label = recipe.yields(outcome)
        so_far = rows[label][1] if label in rows else 0
        rows[label] = (label, so_far + by_outcome[outcome], TONES[outcome])
    deadly = "" if attempt.character.critical_dice else "With no critical die left, a failure kills"
    yield chances("The work", rows.values(), deadly)
    dice = plan_pool(attempt).roll.dice
    if recipe.trait == "arcana" and (p := chance_of_catastrophe(attempt.character, ALCHEMY, dice)):
        yield chances("Catastrophe", [("None", 1 - p, "good"), ("A catastrophe", p, "worst")])
