"""Dice notation: `parse` it, then `roll` it, `read` real dice with it, or take its `exact_odds`."""

from oddtable.dice.notation.exact import exact_odds
from oddtable.dice.notation.parser import parse
from oddtable.dice.notation.readings import hints, keeping_highest
from oddtable.dice.notation.rolling import Rolled, read, roll
from oddtable.dice.notation.sums import Sum, parse_sum
from oddtable.dice.notation.trays import typed_faces
from oddtable.dice.notation.tree import Notation

__all__ = [
    "Notation",
    "Rolled",
    "Sum",
    "exact_odds",
    "hints",
    "keeping_highest",
    "parse",
    "parse_sum",
    "read",
    "roll",
    "typed_faces",
]
