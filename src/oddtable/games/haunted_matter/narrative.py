"""Narrative dice, the players' and the GM's."""

from collections.abc import Iterator
from typing import Annotated

from oddtable.engine.audience import GM
from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import n_dice
from oddtable.engine.fields import Field, number
from oddtable.engine.parameters import Label
from oddtable.engine.questions import Ask, Plain, Preview, chances
from oddtable.errors import NotNow
from oddtable.games.haunted_matter.contexts import Attempt, Rolled
from oddtable.games.haunted_matter.moments import OFFERS, POOL, ROLLED, always
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.picks import Living, Own, action, stage
from oddtable.games.haunted_matter.pool import chance_of_a_six
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Character, Playing

MOST_NARRATIVE_DICE = 5
Wish = Annotated[str, Label("What happens instead?")]


def reward(play: Playing, character: Character, rule: str) -> None:
    if character.narrative_dice >= MOST_NARRATIVE_DICE:
        play.tell(f"{character.name} can hold no more narrative dice.", rule, "narrative.cap")
    else:
        character.narrative_dice += 1
        held = character.narrative_dice
        play.tell(f"{character.name} gains a narrative die, and has {held}.", rule)


@always("roll.critical-success").on(ROLLED)
def _on_critical(rolled: Rolled) -> None:
    if rolled.result.outcome == "critical-success":
        reward(rolled.play, rolled.character, "roll.critical-success")


@action("narrative.award", "Award a narrative die", who="gm", rule="narrative.award")
def award(play: Playing, character: Living) -> None:
    """A reward for good play."""
    reward(play, character, "narrative.award")


@action("narrative.spend", "Roll narrative dice", rule="narrative.spend")
def spend(
    play: Playing, character: Own, dice: Annotated[int, Label("Dice", 1, 5)] = 1, wish: Wish = ""
) -> None:
    """Try to change what just happened. It takes a 6, and every die rolled is spent."""
    if dice > character.narrative_dice:
        raise NotNow(f"{character.name} has {n_dice(character.narrative_dice, 'narrative')}.")
    six = chance_of_a_six(dice)
    odds = chances("Outcome", [("A 6", six, "good"), ("No 6", 1 - six, "bad")])
    title = f"{character.name} rolls {n_dice(dice, 'narrative')}"
    ask = Ask("narrative", character, title, (), "narrative.spend", lambda _: Preview((), (odds,)))
    faces = play.throw(ask, lambda _: Plain(dice, 6)).faces
    character.narrative_dice -= dice
    play.tell(f"{title}: {'a 6' if 6 in faces else 'no 6, so nothing changes'}.", "narrative.spend")
    if 6 in faces:
        play.then(rewrite, character, wish, dice)


@stage("narrative.rewrite")
def rewrite(play: Playing, character: Own, wish: Wish = "", dice: int = 1) -> None:
    """The GM is asked only once there is a 6, and a refusal costs the player nothing."""
    title = f"May {character.name} change the story? {wish}".strip()
    if play.viewer.gm or play.confirm("rewrite", None, title, "narrative.spend"):
        play.tell(f"{character.name} changes the story{saying(wish)}", "narrative.spend")
    else:
        character.narrative_dice = min(character.narrative_dice + dice, MOST_NARRATIVE_DICE)
        text = f"The GM says that it cannot be. {character.name} gets {n_dice(dice)} back."
        play.tell(text, "narrative.spend")


@action("narrative.twist", "Spend a GM die on a twist", who="gm", rule="narrative.gm-dice")
def twist(play: Playing, what: Annotated[str, Label("What goes wrong?")] = "") -> None:
    """To give a disadvantage instead, spend the die on the card of the roll."""
    if not play.state.gm_dice:
        raise NotNow("You have no narrative dice.")
    play.state.gm_dice -= 1
    play.tell(f"The GM spends a narrative die{saying(what)}", "narrative.gm-dice")


_gm_dice = always("narrative.gm-dice", needs=Need.PEOPLE)


@_gm_dice.on(OFFERS)
def _offer_gm_dice(attempt: Attempt) -> Iterator[Field]:
    if held := attempt.world.gm_dice:
        label = "Narrative dice spent against it"
        yield number("gm_dice", label, 0, min(held, 6), owner=GM, rule=_gm_dice.rule, rare=True)


@_gm_dice.on(POOL)
def _hinder(attempt: Attempt) -> Iterator[Modifier]:
    if spent := attempt.chose("gm_dice"):
        yield _gm_dice.modifier(Stat.DICE, -spent, "the GM's narrative dice")


@_gm_dice.on(ROLLED)
def _pay_gm_dice(rolled: Rolled) -> None:
    world = rolled.play.state
    world.gm_dice = max(world.gm_dice - rolled.attempt.chose("gm_dice"), 0)
