"""Magic and its side effects."""

from oddtable.games.haunted_matter.records.base import Record


class Caster(Record):
    """What magic has done to a character."""


class Witnesses(Record):
    """Who has seen magic done."""
