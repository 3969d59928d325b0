"""What a table can write for itself: foes and items."""

from oddtable.games.cairn_family import homebrew
from oddtable.games.guard_and_control.intake import INTAKE
from oddtable.games.guard_and_control.inventory import KIT

HOMEBREW = (
    homebrew.foes(KIT, INTAKE, "strength", without=("omens", "panicked")),
    homebrew.items(KIT),
)
