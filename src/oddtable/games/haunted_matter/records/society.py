"""Wealth, downtime, reputation and people."""

from oddtable.games.haunted_matter.records.base import Record


class Dealings(Record):
    """A character's own dealings with the world."""


class Society(Record):
    """Wealth, factions and the people met."""
