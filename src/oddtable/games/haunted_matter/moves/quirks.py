"""Where single moves differ from what content/moves.toml can say."""

from collections.abc import Iterator

from msgspec.structs import replace

from oddtable.engine.effects import Modifier
from oddtable.engine.fields import Field, flag
from oddtable.games.haunted_matter.amending import reread
from oddtable.games.haunted_matter.fatigue import WEARY_AT
from oddtable.games.haunted_matter.lasting import pass_hours
from oddtable.games.haunted_matter.moments import (
    AMENDING,
    OFFERS,
    POOL,
    ROLLED,
    Attempt,
    Rolled,
    Stat,
    always,
    effect,
)
from oddtable.games.haunted_matter.moves.moments import (
    EXCUSING,
    FOLLOWING,
    SETTING_OUT,
    Setting,
    Venturing,
)
from oddtable.games.haunted_matter.powers.roaming import KNOW_SOMEONE, well_travelled
from oddtable.games.haunted_matter.rest import rest
from oddtable.games.haunted_matter.society.purse import hand_to
from oddtable.games.haunted_matter.world import Character, Item

FORESEE, TERRAIN = "foresee-the-future", "push-through-terrain"
_foresee, _terrain = always(f"move.{FORESEE}"), always(f"move.{TERRAIN}")
_straws = always("move.grasping-at-straws")


def _left(character: Character, move: str) -> int:
    points = character.moves.points.get(move)
    return points.left if points else 0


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


@_foresee.on(SETTING_OUT)
def _takes_peace(setting: Setting) -> None:
    if setting.world.fight:
        setting.play.forbid("It takes an hour, and there is a fight on.", _foresee.rule)


_foresee.gives(POOL, Stat.DICE, 1, "foreseen", lambda attempt: attempt.chose("foreseen"))


@_foresee.on(OFFERS)
def _offer_foresight(attempt: Attempt) -> Iterator[Field]:
    if _left(attempt.character, FORESEE):
        yield flag("foreseen", "I foresaw this: +1 die for a foresight point", rule=_foresee.rule)


@_foresee.on(ROLLED)
def _after_a_roll(rolled: Rolled) -> None:
    play, seer = rolled.play, rolled.character
    if rolled.attempt.chose("foreseen") and _left(seer, FORESEE):
        seer.moves.points[FORESEE].left -= 1
        play.why(f"{seer.name} spends a foresight point", _foresee.rule)
    if rolled.attempt.purpose == _foresee.rule:
        play.tell(f"It takes an hour, in which {seer.name} gets no rest.", _foresee.rule)
        others = [each for each in rolled.world.party if each is not seer]
        if others and not rolled.world.fight and play.hindsight("rest", None, "The others rest"):
            play.then(rest, "short", others)
        else:
            pass_hours(play, 1)


@_terrain.on(SETTING_OUT)
def _only_at_peace(setting: Setting) -> None:
    if setting.world.fight:
        reason = "In a fight, roll the trait as your action: the price is an enemy's reaction."
        setting.play.forbid(reason, _terrain.rule)


@_terrain.on(AMENDING)
def _lend_a_hand(rolled: Rolled) -> None:
    """Whoever got through with ease can take away the worst die."""
    if rolled.attempt.purpose != _terrain.rule:
        return
    for ally in rolled.world.party:
        roll, faces, name = rolled.roll, rolled.faces, rolled.character.name
        assert roll
        failing = len(faces) > 1 and min(faces) < roll.lowest_success and not rolled.result.full
        if not (failing and ally is not rolled.character and _left(ally, TERRAIN)):
            continue
        how = f"{ally.name} takes away one of {name}'s failure dice"
        if rolled.play.hindsight("hand", ally, how):
            ally.moves.points[TERRAIN].left -= 1
            # Of equally bad dice the main die goes first, since a splinter bites through it.
            at = faces.index(min(faces))
            rolled.roll = replace(roll, dice=roll.dice - 1, splinter=roll.splinter and at > 0)
            reread(rolled, faces[:at] + faces[at + 1 :], how, _terrain.rule)
