"""The edition itself, and what its chapters share."""

from typing import Literal

from oddtable.games.haunted_matter.editions import EDITIONS
from oddtable.games.haunted_matter.lasting import begin, under
from oddtable.games.haunted_matter.world import Creature, Foe, Lasting

sheet = EDITIONS("cheat-sheet")
Grade = Literal["full", "partial", "failure"]
PROMPTED = "sheet.control-order/prompted"


def note_prompt(foe: Foe, by: str, main: int) -> None:
    """For the length of a foe's turn: whose roll it reacts to, and the main die of that roll."""
    foe.lasting = [each for each in foe.lasting if each.effect != PROMPTED]
    begin(foe, Lasting(PROMPTED, "", "turns", 1, by=by, amount=main))


def prompt_of(foe: Creature) -> Lasting:
    return under(foe, PROMPTED) or Lasting(PROMPTED, "")


def foes_grade(main: int) -> Grade:
    """A foe reads its tests off the main die. A turn with no roll counts as a partial."""
    return "full" if main == 1 else "failure" if main == 6 else "partial"
