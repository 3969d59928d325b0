"""Powers."""

from oddtable.games.haunted_matter.records.base import Record


class Talents(Record):
    """What a character's powers remember from scene to scene."""
