"""Haunted Matter, put together."""

from oddtable.engine.game import Game, declare_all
from oddtable.games.haunted_matter.editions import edition_of
from oddtable.games.haunted_matter.edits import tidy
from oddtable.games.haunted_matter.forecast.skirmish import HauntedSkirmish
from oddtable.games.haunted_matter.highlights import HIGHLIGHTS
from oddtable.games.haunted_matter.homebrew import HOMEBREW
from oddtable.games.haunted_matter.intake import INTAKE
from oddtable.games.haunted_matter.lasting import overdue
from oddtable.games.haunted_matter.offers import offers
from oddtable.games.haunted_matter.picks import ACTIONS
from oddtable.games.haunted_matter.portable import PORTABLE
from oddtable.games.haunted_matter.printable import reference
from oddtable.games.haunted_matter.quick import QUICK_ROLLS
from oddtable.games.haunted_matter.tables import RULES
from oddtable.games.haunted_matter.views.world import view
from oddtable.games.haunted_matter.world import HouseRules, World

declare_all(__name__)

GAME = Game(
    id="haunted-matter",
    name="Haunted Matter",
    credit='By Wiktor "Rush" Ruszkiewicz: https://wkr92.github.io/haunted-matter',
    state=World,
    house_rules=HouseRules,
    actions=ACTIONS,
    rules=RULES,
    quick_rolls=QUICK_ROLLS,
    sheets=lambda world: world.characters,
    view=view,
    offers=offers,
    tidy=tidy,
    demo="demo.fill",
    intake=INTAKE,
    portable=PORTABLE,
    homebrew=HOMEBREW,
    highlights=HIGHLIGHTS,
    overdue=overdue,
    edition=edition_of,
    reference=reference,
    skirmish=HauntedSkirmish,
)
