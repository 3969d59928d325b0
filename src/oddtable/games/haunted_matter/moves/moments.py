"""Where things add to a move, and where a move that differs from the rest has its say."""

from oddtable.engine.effects import Modifier, Moment
from oddtable.games.haunted_matter.contexts import Passing, Rolled
from oddtable.games.haunted_matter.records.moves import Venture
from oddtable.games.haunted_matter.world import Character

POINTS, QUESTIONS = "points", "questions"  # the stats of `EARNING`


class Setting(Passing):
    """A character is about to roll a move."""

    character: Character
    about: str


class Venturing(Passing):
    character: Character
    venture: Venture
    words: str = ""  # what its player has typed


# Heard by the effects on the character. `attempt.purpose` names the move, and `attempt.choices`
# holds whatever they put on its card. A handler may spend what it draws on.
EARNING: Moment[Rolled, Modifier] = Moment("more points or questions from a move that succeeded")

# Heard only by the effect `move.<id>`.
SETTING_OUT: Moment[Setting, None] = Moment("a move is about to be rolled")
EXCUSING: Moment[Rolled, bool] = Moment("whether nothing at all comes of a move's roll")
OUTDATING: Moment[Venturing, bool] = Moment("whether an open choice has lost its point")
EARNED: Moment[Venturing, None] = Moment("a move's points are on the sheet")
# Heard only by the effect `move.<id>/<upshot>`.
FOLLOWING: Moment[Venturing, None] = Moment("an upshot is carried out")
