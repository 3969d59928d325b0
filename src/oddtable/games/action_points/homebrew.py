"""What a table can write for itself: foes, items and spells."""

from oddtable.engine.homebrew import Kind, Part
from oddtable.engine.shelf import SPELLS as SECTION
from oddtable.engine.shelf import Shelf
from oddtable.engine.statblock import shortened
from oddtable.games.action_points.bookkeeping import KIT
from oddtable.games.action_points.intake import INTAKE
from oddtable.games.action_points.tables import SPELLS
from oddtable.games.action_points.world import Spell
from oddtable.games.cairn_family import homebrew

SPELL_SHELF = Shelf(SECTION, Spell, SPELLS, lambda world: world.spells)
HOMEBREW = (
    homebrew.foes(KIT, INTAKE, "strength", without=("tumors", "lost_slots")),
    homebrew.items(KIT),
    Kind(
        SPELL_SHELF,
        "spell",
        Part(Spell),
        lambda spell: shortened(spell.text),
        "Hand one out with “Give a Scroll or a spell”.",
        showable=False,
    ),
)
