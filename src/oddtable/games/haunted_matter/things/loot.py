"""The loot table, and where its finds go."""

from oddtable.games.haunted_matter.world import Character, Playing


def find_loot(play: Playing, character: Character, rich: bool = False) -> None:
    """Queue one roll on the table. A rich find is the higher of two."""
