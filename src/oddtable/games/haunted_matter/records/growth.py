"""Advancement, and the end of a session."""

from oddtable.games.haunted_matter.records.base import Record


class Growth(Record):
    """What a character has bought with development points."""


class Session(Record):
    """The evening of play."""
