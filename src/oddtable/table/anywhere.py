"""The actions that every game has."""

from typing import Annotated, Any

from oddtable.dice.notation import parse
from oddtable.engine.actions import Actions
from oddtable.engine.audience import ALL
from oddtable.engine.parameters import Label
from oddtable.engine.play import Play
from oddtable.engine.questions import Ask

ANYWHERE = Actions()
Secret = Annotated[bool, Label("Secret", hint="Only you and the GM see it.")]


@ANYWHERE.add("note.add", "Write a note")
def add_note(
    play: Play[Any], text: Annotated[str, Label("Note", prose=True)], secret: Secret = False
) -> None:
    """Put some words in the log."""
    play.tell(text, to=play.viewer.seat if secret else ALL)


@ANYWHERE.add("dice.roll", "Roll plain dice")
def roll_dice(
    play: Play[Any],
    notation: Annotated[str, Label("Dice", hint="Such as 2d6+1", prose=True)],
    secret: Secret = False,
) -> None:
    """Roll any dice, outside the rules."""
    roll = parse(notation)
    audience = play.viewer.seat if secret else ALL
    total = play.throw(Ask("dice", None, str(roll)), lambda _: roll, audience, "never").result
    play.tell(f"{roll} = {total}" + (f" ({roll.comment})" if roll.comment else ""), to=audience)
