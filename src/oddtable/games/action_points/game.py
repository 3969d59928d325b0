"""Action Points, put together."""

from oddtable.dice.notation import keeping_highest
from oddtable.engine.game import Game, declare_all
from oddtable.games.action_points.bookkeeping import tidy
from oddtable.games.action_points.highlights import HIGHLIGHTS
from oddtable.games.action_points.homebrew import HOMEBREW
from oddtable.games.action_points.intake import INTAKE
from oddtable.games.action_points.offers import offers
from oddtable.games.action_points.picks import ACTIONS
from oddtable.games.action_points.portable import PORTABLE
from oddtable.games.action_points.quick import QUICK_ROLLS
from oddtable.games.action_points.skirmish import Skirmish
from oddtable.games.action_points.tables import RULES
from oddtable.games.action_points.view import view
from oddtable.games.action_points.world import HouseRules, World

declare_all(__name__)

GAME = Game(
    id="action-points",
    name="Action Points",
    credit="An untitled hack of Cairn, which is by Yochai Gal (CC BY-SA 4.0). The name is ours.",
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
    skirmish=Skirmish,
    intake=INTAKE,
    portable=PORTABLE,
    homebrew=HOMEBREW,
    highlights=HIGHLIGHTS,
    other_reading=keeping_highest,
)
