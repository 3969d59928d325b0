"""Where single moves differ from what content/moves.toml can say."""

from collections.abc import Iterator

from oddtable.engine.effects import Modifier
from oddtable.engine.fields import Field, flag
from oddtable.games.haunted_matter.contexts import Attempt, Rolled
from oddtable.games.haunted_matter.fatigue import WEARY_AT
from oddtable.games.haunted_matter.lasting import pass_hours
from oddtable.games.haunted_matter.moments import OFFERS, POOL, ROLLED, always, effect
from oddtable.games.haunted_matter.moves.moments import (
    EXCUSING,
    FOLLOWING,
    Venturing,
)
from oddtable.games.haunted_matter.moves.points import points_left
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.powers.roaming import KNOW_SOMEONE, well_travelled
from oddtable.games.haunted_matter.rest import rest
from oddtable.games.haunted_matter.society.purse import hand_to
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Item

FORESEE = "foresee-the-future"
_foresee = always(f"move.{FORESEE}", needs=Need.PEOPLE)
_straws = always("move.grasping-at-straws", needs=Need.PEOPLE)


@effect(KNOW_SOMEONE).on(EXCUSING)
def _no_harm_in_asking(rolled: Rolled) -> Iterator[bool]:
    if rolled.result.failed and well_travelled(rolled.attempt):
        text = f"{rolled.character.name} knows nobody here, and nobody minds the asking."
        rolled.play.tell(text, "power.globetrotter")
        yield True


@effect("move.know-how-this-works/build").on(FOLLOWING)
def _build(made: Venturing) -> None:
    hand_to(made.play, made.character, Item(made.words or "A simple tool"))


@_straws.on(POOL)
def _adrenaline(attempt: Attempt) -> Iterator[Modifier]:
    if attempt.purpose == _straws.rule and attempt.character.fatigue >= WEARY_AT:
        yield _straws.modifier(Stat.DICE, 1, "desperation undoes the fatigue")


_foresee.gives(POOL, Stat.DICE, 1, "foreseen", lambda attempt: attempt.chose("foreseen"))


@_foresee.on(OFFERS)
def _offer_foresight(attempt: Attempt) -> Iterator[Field]:
    if points_left(attempt.character, FORESEE):
        yield flag("foreseen", "I foresaw this: +1 die for a foresight point", rule=_foresee.rule)


@_foresee.on(ROLLED)
def _after_a_roll(rolled: Rolled) -> None:
    play, seer = rolled.play, rolled.character
    if rolled.attempt.chose("foreseen") and points_left(seer, FORESEE):
        seer.moves.points[FORESEE].left -= 1
        play.why(f"{seer.name} spends a foresight point", _foresee.rule)
    if rolled.attempt.purpose == _foresee.rule:
        play.tell(f"It takes an hour, in which {seer.name} gets no rest.", _foresee.rule)
        others = [each for each in rolled.world.party if each is not seer]
        if others and not rolled.world.fight and play.hindsight("rest", None, "The others rest"):
            play.then(rest, "short", others)
        else:
            pass_hours(play, 1)
