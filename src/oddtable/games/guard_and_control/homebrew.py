"""What a table can write for itself: foes and items."""

from dataclasses import replace
from typing import Any

from oddtable.games.cairn_family import homebrew
from oddtable.games.cairn_family.kit import Beast
from oddtable.games.guard_and_control.intake import INTAKE
from oddtable.games.guard_and_control.inventory import KIT
from oddtable.games.guard_and_control.world import World


def _leave_its_name(world: World, beast: Beast[Any]) -> None:
    """An encounter table takes plain names too."""
    for entries in world.campaign.encounters.values():
        entries[:] = [beast.name if each == beast.id else each for each in entries]


_FOES = homebrew.foes(KIT, INTAKE, "strength", without=("omens", "panicked"))
HOMEBREW = (replace(_FOES, removing=_leave_its_name), homebrew.items(KIT))
