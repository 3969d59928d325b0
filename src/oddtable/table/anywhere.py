"""The actions that every game has."""

from functools import partial
from typing import Annotated, Any

from oddtable.dice.notation import Notation, hints, parse, read, roll, typed_faces
from oddtable.dice.sources import Dice, Faces
from oddtable.engine.actions import Actions
from oddtable.engine.audience import ALL
from oddtable.engine.parameters import Label
from oddtable.engine.play import Play
from oddtable.engine.questions import Ask
from oddtable.table.records import Throw
from oddtable.table.table_play import TablePlay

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
    play: TablePlay,
    notation: Annotated[str, Label("Dice", hint="Such as 2d6+1, 4d6kh3 or d6!", prose=True)],
    secret: Secret = False,
    faces: Annotated[list[int] | str | None, Label("Real dice")] = None,
) -> None:
    """Roll any dice, outside the rules."""
    wanted = parse(notation)
    audience = play.viewer.seat if secret else ALL
    typed = typed_faces(faces) if isinstance(faces, str) else tuple(faces or ())
    other = play.game.other_reading(wanted)
    throw = play.improvise(Ask("dice", None, str(wanted)), partial(_fall, wanted, typed, audience))
    aside = hints(wanted)
    if other:
        would_be = f"{other} = {read(other, throw.faces).total}"
        sheets = play.game.sheets(play.state).values()
        own = next((each for each in sheets if each.holder == play.viewer.seat), None)
        # Taking up an offer is announced to everyone, so a secret roll gets only the sentence.
        if not secret and play.hindsight("reading", own, f"Read it as {would_be}"):
            wanted = other
        else:
            aside.append(f"That adds the dice. This game may mean {would_be}.")
    rolled = read(wanted, throw.faces)
    throw.title, throw.hands = str(wanted), rolled.hands  # another reading drops other dice
    comment = f" ({wanted.comment})" if wanted.comment else ""
    for sentence in (f"{wanted} = {rolled.total}{comment}", *aside):
        play.tell(sentence, to=audience)
    for reason in rolled.reasons:
        play.why(reason, to=audience)


def _fall(
    wanted: Notation, typed: Faces, audience: str, key: str, dice: Dice, kept: Throw | None
) -> Throw:
    # A correction repeats the faces that were typed, though it may now take more dice or fewer.
    if kept and (not typed or list(typed) == kept.cast.get("typed")):
        rolled = roll(wanted, dice, kept.hands, kept.faces)
    else:
        rolled = read(wanted, typed) if typed else roll(wanted, dice)
    return Throw(
        key=key,
        title=str(wanted),
        hands=rolled.hands,
        faces=rolled.faces,
        cast={"notation": str(wanted), "typed": list(typed)},
        typed=bool(typed),
        audience=audience,
    )
