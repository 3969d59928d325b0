"""Making a test at the table: the card with its choices, the roll, and what follows from it."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from oddtable.dice.odds import Odds, odds
from oddtable.engine.audience import GM
from oddtable.engine.effects import Modifier, having
from oddtable.engine.fields import Field, Values, flag, number
from oddtable.engine.questions import Ask, Chances, Preview
from oddtable.games.haunted_matter.contexts import Attempt, Rolled
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.moments import (
    AFTERMATH,
    AMENDING,
    FORBIDDING,
    OFFERS,
    POOL,
    ROLLED,
    TRAIT,
    always,
    first,
    gather,
    heeded,
)
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import Own, Trait, stage
from oddtable.games.haunted_matter.pool import (
    DROPPED,
    MOST_DICE,
    modifiers_of,
    outcome_chances,
    plan_pool,
)
from oddtable.games.haunted_matter.result import Result
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.words import OUTCOMES, spoken
from oddtable.games.haunted_matter.world import Character, LastRoll, Playing
from oddtable.games.haunted_matter.zones import distance

PUSH_COST = 2
MoreOdds = Callable[[Attempt, Odds[Result]], Iterable[Chances]]


class Test(Rolled):
    @property
    def target_die(self) -> int:
        """The first ordinary die, which picks an enemy's target; none for a lone die."""
        return self.faces[1] if len(self.faces) > 1 else 0


def make_test(
    play: Playing,
    attempt: Attempt,
    title: str,
    *rules: str,
    fields: Iterable[Field] = (),
    more_odds: MoreOdds | None = None,
) -> Test:
    """Put the card to whoever holds the character, roll it, and apply what the outcome triggers."""
    character = attempt.character
    rule = rules[0] if rules else ""
    attempt = replace(attempt, purpose=attempt.purpose or rule)
    supplied = character.traits[attempt.trait] or having(modifiers_of(attempt), Stat.LEVEL)
    if attempt.kind != "resist" and not supplied:
        reason = f"{character.name} has no training in {spoken(attempt.trait)}."
        play.forbid(reason, f"trait.{attempt.trait}")
    if bar := first(FORBIDDING, character, attempt, attempt.weapon):
        play.forbid(bar.text, *bar.rules)

    may_change_trait = heeded(TRAIT, play.state)

    def chosen(choices: Values) -> Attempt:
        trying = replace(attempt, choices=choices)
        if may_change_trait:
            trying.trait = first(TRAIT, character, trying, trying.weapon) or trying.trait
        return trying

    def preview(choices: Values) -> Preview:
        pool = plan_pool(chosen(choices))
        results = odds(pool.read)
        more = more_odds(chosen(choices), results) if more_odds else ()
        return Preview(pool.lines, (outcome_chances(pool.roll, results), *more))

    leaning = chosen(play.leaning("test", character))
    card = (*fields, *gather(OFFERS, character, leaning, attempt.weapon))
    ask = Ask("test", character, title, card, rule, preview)
    thrown = play.throw(ask, lambda choices: plan_pool(chosen(choices)))
    result, faces = thrown.result, thrown.faces[: thrown.cast.roll.dice]
    if play.heard:
        play.tell(f"{title}: {OUTCOMES[result.outcome]}.", *rules)
        play.explain(thrown.cast.explain(thrown.faces, result))
    test = Test(play, chosen(thrown.choices), result, faces=faces, roll=thrown.cast.roll)
    test.madness_faces = thrown.faces[len(faces) :]
    gather(AMENDING, character, test, attempt.weapon)
    result, faces = test.result, test.faces
    character.last = LastRoll(play.action, test.attempt.trait, result.outcome, result.main)
    character.last.extra_open = attempt.kind != "resist"
    character.scene.next_roll.clear()
    if result.failed and max(map(faces.count, faces)) >= 3:
        character.development += 1
        text = f"{character.name} learns from failing with three alike: +1 development point."
        play.tell(text, "advance.failed-triple")
    gather(ROLLED, character, test, attempt.weapon)
    return test


def resist(
    play: Playing, character: Character, trait: str, title: str, rule: str, *given: Modifier
) -> Test:
    """A test forced on someone, outside their turn's action."""
    return make_test(
        play, Attempt(play.state, character, trait, "resist", given=given), title, rule
    )


def conclude(test: Test) -> None:
    """Queue what comes after both sides' damage. Call it once the reaction is queued."""
    attempt = test.attempt
    if test.play.state.fight:
        close = attempt.target.id if attempt.target and attempt.trait != "aim" else ""
        weapon = attempt.weapon.id if attempt.weapon else ""
        test.play.then(
            aftermath, test.character, attempt.trait, test.result, weapon, close, attempt.is_action
        )


@stage("roll.aftermath")
def aftermath(
    play: Playing,
    character: Own,
    trait: Trait,
    result: Result,
    weapon: str = "",
    close_to: str = "",
    is_action: bool = False,
) -> None:
    if character.state != "dead":
        target, item = play.state.creature(close_to), character.items.get(weapon)
        attempt = Attempt(
            play.state, character, trait, target=target, weapon=item, is_action=is_action
        )
        gather(AFTERMATH, character, Rolled(play, attempt, result))


_push = always("roll.push").gives(POOL, Stat.DICE, 1, "pushing", lambda a: a.choices.get("push"))
_help = always("roll.help", needs=Need.PEOPLE)
_gm = always("roll.gm-modifier")


_PUSH_OR_HOLD_BACK = (
    flag("push", f"Push: +1 die for {PUSH_COST} fatigue", rule=_push.rule),
    number(DROPPED, "Dice left out", 0, MOST_DICE - 1, rule="roll.fewer-dice", rare=True),
)
_GM_DICE = (number("modifier", "Dice added or taken", -9, 9, owner=GM, rule=_gm.rule),)
_push.on(OFFERS)(lambda _: _PUSH_OR_HOLD_BACK)
_gm.on(OFFERS)(lambda _: _GM_DICE)


@_push.on(ROLLED)
def _pay_for_push(rolled: Rolled) -> None:
    if rolled.attempt.choices.get("push"):
        tire(rolled.play, rolled.character, PUSH_COST, "for pushing", _push.rule)


def _helpers(attempt: Attempt) -> list[Character]:
    return [each for each in attempt.world.party if attempt.chose(f"help-{each.id}")]


@_help.on(OFFERS)
def _offer_help(attempt: Attempt) -> Iterator[Field]:
    if having(modifiers_of(attempt), Stat.NO_HELP):
        return
    world = attempt.world
    for each in world.party:
        if each is not attempt.actor and not (world.fight and distance(world, each, attempt.actor)):
            label = f"{each.name} helps: +1 die for 1 fatigue"
            yield flag(f"help-{each.id}", label, owner=each.id, rule=_help.rule)


@_help.on(POOL)
def _helped(attempt: Attempt) -> Iterator[Modifier]:
    for each in _helpers(attempt):
        yield _help.modifier(Stat.DICE, 1, f"{each.name} helps")


@_help.on(ROLLED)
def _pay_for_help(rolled: Rolled) -> None:
    for each in _helpers(rolled.attempt):
        tire(rolled.play, each, 1, "for helping", _help.rule)


def from_the_gm(dice: int) -> tuple[Modifier, ...]:
    return (_gm.modifier(Stat.DICE, dice, "from the GM"),) if dice else ()


@_gm.on(POOL)
def _circumstances(attempt: Attempt) -> list[Modifier]:
    character = attempt.character
    turn = character.turn
    hindrances = turn.hindrances if turn and not turn.over else ()
    return [*from_the_gm(attempt.chose("modifier")), *character.scene.next_roll, *hindrances]
