"""Moves."""

from oddtable.games.haunted_matter.records.base import Record


class Moves(Record):
    """What a character's moves have earned and used up."""


class Plots(Record):
    """What moves have set going for the whole party."""
