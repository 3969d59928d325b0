"""The two rolls of a trap: understanding it, and then disarming it."""

from typing import Annotated

from oddtable.engine.effects import Modifier, Moment
from oddtable.engine.explanation import Line
from oddtable.engine.parameters import Label
from oddtable.games.haunted_matter.afflictions import land_status
from oddtable.games.haunted_matter.contexts import Attempt, Standing
from oddtable.games.haunted_matter.critical import critical_roll
from oddtable.games.haunted_matter.moments import first
from oddtable.games.haunted_matter.picks import Own, action, stage
from oddtable.games.haunted_matter.rolling import Test, conclude, make_test
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.turns import require_standing
from oddtable.games.haunted_matter.world import Character, Playing

COMMITMENT, INVESTIGATE, DISARM = "trap.commitment", "trap.investigate", "trap.disarm"
LOCKS = ("sleight-of-hand", "technology")
ALONE = Modifier(Stat.NO_HELP, 1, "a trap", COMMITMENT)
AFTER_SPRINGING = Modifier(Stat.DICE, -2, "a trap that has gone off before", "trap.retry")
UNFIT: Moment[Standing, Line] = Moment("why a character cannot take on a trap")


def for_locks(character: Character) -> str:
    """Either trait will do, so it is the better one."""
    return max(LOCKS, key=character.traits.__getitem__)


def investigate(play: Playing, character: Character) -> Test:
    attempt = Attempt(play.state, character, "investigation", given=(ALONE,))
    test = make_test(play, attempt, f"{character.name} examines the trap", INVESTIGATE)
    conclude(test)
    return test


def hindrance_after(test: Test) -> int:
    return 2 if test.result.failed else 0 if test.result.full else 1


def disarm(play: Playing, character: Character, hindrance: int, *, sprung: bool = False) -> Test:
    """Unless it fails, what the trap guards is open."""
    unsure = Modifier(Stat.DICE, -hindrance, "unsure of the mechanism", INVESTIGATE)
    given = (ALONE, AFTER_SPRINGING if sprung else unsure)
    attempt = Attempt(play.state, character, for_locks(character), given=given)
    test = make_test(play, attempt, f"{character.name} disarms the trap", DISARM)
    if test.result.failed:
        play.tell(f"The trap goes off, and may kill {character.name}.", DISARM)
        play.then(critical_roll, character, (), True, "the trap")
    elif not test.result.full:
        play.tell(f"It opens, but the trap catches {character.name}.", DISARM)
        play.then(land_status, character)
    conclude(test)
    return test


@action("trap.face", "Examine and disarm a trap", rule=COMMITMENT)
def face(
    play: Playing,
    character: Own,
    sprung: Annotated[
        bool, Label("It has gone off before", hint="No examining; 2 dice fewer")
    ] = False,
) -> None:
    """Once you have examined it, you must go on to disarm it."""
    require_standing(play, character)
    if bar := first(UNFIT, character, Standing(play.state, character)):
        play.forbid(bar.text, *bar.rules)
    if sprung:
        disarm(play, character, 0, sprung=True)
    else:
        play.then(go_on, character, hindrance_after(investigate(play, character)))


@stage("trap.go-on")
def go_on(play: Playing, character: Own, hindrance: int) -> None:
    if character.standing:
        disarm(play, character, hindrance)
