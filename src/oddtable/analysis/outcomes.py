"""Rolls what someone asked for, for the command line and the library alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from oddtable.dice import notation
from oddtable.dice.notation import Notation
from oddtable.dice.sources import Faces, Hand, RandomDice, read_faces
from oddtable.engine.explanation import Line, why
from oddtable.engine.fields import Values
from oddtable.engine.quick import Ready


@dataclass(frozen=True)
class Outcome:
    fields: Values
    faces: Faces
    lines: list[Line]
    thrown: notation.Rolled | Sequence[Hand]  # for drawing the dice


def outcome_of(wanted: Notation | Ready[Any], typed: str | None, seed: int | None) -> Outcome:
    """`typed` are the faces of real dice. Without them it is rolled."""
    if not isinstance(wanted, Notation):
        faces = wanted.draw(RandomDice(seed)) if typed is None else read_faces(typed)
        hands = wanted.hands_of(faces)
        fields, lines = wanted.roll(faces)
        return Outcome(fields, faces, lines, hands)
    if typed is None:
        rolled = notation.roll(wanted, RandomDice(seed))
    else:
        rolled = notation.read(wanted, notation.typed_faces(typed))
    said = [f"{wanted} = {rolled.total}", *notation.hints(wanted)]
    lines = [*map(Line, said), *map(why, rolled.reasons)]
    return Outcome({"total": rolled.total, "comment": wanted.comment}, rolled.faces, lines, rolled)
