"""Rolls that are not attacks: a player's own, and those that the GM calls for."""

from typing import Annotated

from oddtable.engine.audience import ALL, GM
from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import listed
from oddtable.engine.fields import Field, flag
from oddtable.engine.parameters import Label
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.contexts import Attempt
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.picks import Living, Own, Several, Trait, action, stage
from oddtable.games.haunted_matter.rolling import Test, conclude, from_the_gm, make_test
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.turns import (
    NOT_HOSTILE,
    due,
    finish_after,
    may_act,
    require_standing,
    take_action,
)
from oddtable.games.haunted_matter.words import saying, spoken
from oddtable.games.haunted_matter.world import Character, Playing

MOST_IN_A_GENERAL_TEST = 2
FOR_ALL = "combat.global-effect"
Stakes = Annotated[str, Label("The stakes")]
Dice = Annotated[int, Label("Dice added or taken", -9, 9)]


@action("roll", "Roll a trait", rule="roll.pool")
def roll(play: Playing, character: Own, trait: Trait, stakes: Stakes = "") -> None:
    """Say what you do. In a fight it can be your turn's action."""
    require_standing(play, character)
    _test(play, character, trait, stakes, "", as_action=may_act(character))


@action("roll.call", "Call for a roll", who="gm", rule="roll.call")
def call(
    play: Playing,
    trait: Trait,
    characters: Several | None = None,
    stakes: Stakes = "",
    dice: Dice = 0,
    general: Annotated[bool, Label("A general test: two may roll at most", rare=True)] = False,
) -> None:
    """It appears on their phones. With nobody named, everyone rolls."""
    called = characters or play.state.party
    if general and len(called) > MOST_IN_A_GENERAL_TEST:
        if characters:
            play.forbid("Two people at most may roll a general test.", "roll.general-test")
        else:
            called = sorted(called, key=lambda each: -each.traits[trait])[:MOST_IN_A_GENERAL_TEST]
            play.why("The two best roll a general test", "roll.general-test")
    able = [each for each in called if each.traits[trait]]
    if not able:
        raise NotNow(f"Nobody called has any {spoken(trait)} to roll.")
    names = listed([each.name for each in able])
    play.tell(f"The GM calls for {spoken(trait)} from {names}{saying(stakes)}", "roll.call")
    if untrained := [each.name for each in called if each not in able]:
        play.tell(f"No training, so no roll: {listed(untrained)}.", f"trait.{trait}")
    for each in able:
        play.fork(called_roll, each, trait, stakes, "roll.call", from_the_gm(dice))


@action("roll.global", "Have the best resist for all", who="gm", rule=FOR_ALL)
def resist_for_all(play: Playing, trait: Trait, stakes: Stakes = "") -> None:
    """Against something that strikes everyone, the best in the trait rolls, with a disadvantage."""
    if not play.state.party:
        raise NotNow("Nobody is standing.")
    best = max(play.state.party, key=lambda each: each.traits[trait])
    if not best.traits[trait]:
        raise NotNow(f"Nobody has any {spoken(trait)} to roll.")
    play.tell(f"{best.name} resists for everyone{saying(stakes)}", FOR_ALL)
    given = (Modifier(Stat.DICE, -1, "standing for everyone", FOR_ALL),)
    play.fork(called_roll, best, trait, stakes, FOR_ALL, given)


@stage("roll.called")
def called_roll(
    play: Playing,
    character: Own,
    trait: Trait,
    stakes: str = "",
    rule: str = "",
    given: tuple[Modifier, ...] = (),
) -> None:
    _test(play, character, trait, stakes, rule, *given)


@action("roll.retry", rule="roll.retry")
def retry(play: Playing, character: Own) -> None:
    """Try a failed thing again, for fatigue that rises with each try."""
    require_standing(play, character)
    last = character.last
    if not (last and last.may_retry):
        raise NotNow(f"{character.name} has no failed roll to try again.")
    _test(
        play,
        character,
        last.trait,
        last.stakes,
        "roll.retry",
        *last.given,
        as_action=may_act(character),
        tries=last.retries + 1,
    )


def _test(
    play: Playing,
    character: Character,
    trait: str,
    stakes: str,
    rule: str,
    *given: Modifier,
    as_action: bool = False,
    tries: int = 0,
) -> None:
    as_action, fields = claim_turn(play, character, as_action)
    attempt = Attempt(play.state, character, trait, is_action=as_action, given=given)
    title = f"{character.name} {'tries again with' if tries else 'rolls'} {spoken(trait)}"
    test = make_test(play, attempt, title + (f" ({stakes})" if stakes else ""), rule, fields=fields)
    tire(play, character, tries, "for trying again", "roll.retry")
    last = character.last
    assert last
    last.stakes, last.given = stakes, given + from_the_gm(test.attempt.chose("modifier"))
    last.retries, last.may_retry = tries, test.result.failed and rule != FOR_ALL
    last.cost_open = not test.result.full
    wind_up(test)


def claim_turn(
    play: Playing, character: Character, as_action: bool, *, hostile: bool = False
) -> tuple[bool, list[Field]]:
    """Whether a test is the turn's action, and the fields for its card that say so."""
    fields = []
    if may_act(character) or character in due(play.state):
        as_action = play.leaning("test", character).get("action", as_action)
        fields = [flag("action", "This is my turn's action", as_action, rule="combat.turn")]
    elif character.turn and play.leaning("test", character).get("action"):
        as_action = True  # the turn went by while the dice were in the air
    if as_action:
        take_action(play, character)
        fields.append(flag("hostile", "It is aimed at an enemy", hostile, rule=NOT_HOSTILE.rule))
    return as_action, fields


def wind_up(test: Test) -> None:
    if test.attempt.is_action:
        finish_after(test, *([] if test.attempt.chose("hostile") else [NOT_HOSTILE]))
    else:
        conclude(test)


@action("roll.waive", "Succeed without a roll", who="gm", rule="roll.no-pressure")
def waive(play: Playing, character: Living, what: Annotated[str, Label("At what")] = "") -> None:
    """With time enough and nothing at stake, no dice are needed."""
    play.tell(f"{character.name} succeeds without a roll{saying(what)}", "roll.no-pressure")


@action("roll.luck", "Roll for luck", who="gm", rule="roll.luck")
def luck(
    play: Playing,
    question: Annotated[str, Label("The question")] = "",
    secret: Annotated[bool, Label("Secret")] = True,
) -> None:
    """For what no rule decides: 1 to 3 is bad, and 4 to 6 is good."""
    to = GM if secret else ALL
    verdict = "good" if play.die("luck", None, "Luck", to=to) > 3 else "bad"
    play.tell(f"{question} Luck is {verdict}.".strip(), "roll.luck", to=to)
