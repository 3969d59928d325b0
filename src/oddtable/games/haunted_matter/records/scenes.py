"""Group rolls, chases, sequences and the like."""

from oddtable.games.haunted_matter.records.base import Record


class Scenes(Record):
    """The scenes that everyone is playing together."""
