"""Brighter Worlds, put together."""

from oddtable.dice.notation import keeping_highest
from oddtable.engine.game import Game, declare_all
from oddtable.games.brighter_worlds.highlights import HIGHLIGHTS
from oddtable.games.brighter_worlds.homebrew import HOMEBREW
from oddtable.games.brighter_worlds.intake import INTAKE
from oddtable.games.brighter_worlds.inventory import tidy
from oddtable.games.brighter_worlds.offers import offers
from oddtable.games.brighter_worlds.picks import ACTIONS
from oddtable.games.brighter_worlds.portable import PORTABLE
from oddtable.games.brighter_worlds.quick import QUICK_ROLLS
from oddtable.games.brighter_worlds.skirmish import Skirmish
from oddtable.games.brighter_worlds.tables import RULES
from oddtable.games.brighter_worlds.view import view
from oddtable.games.brighter_worlds.world import HouseRules, World

declare_all(__name__)

GAME = Game(
    id="brighter-worlds",
    name="Brighter Worlds",
    credit="By David Lombardo, CC BY-SA 4.0: https://brighterworldsrpg.com",
    state=World,
    house_rules=HouseRules,
    actions=ACTIONS,
    rules=RULES,
    quick_rolls=QUICK_ROLLS,
    sheets=lambda world: world.characters,
    view=view,
    offers=offers,
    tidy=tidy,
    skirmish=Skirmish,
    demo="demo.fill",
    intake=INTAKE,
    portable=PORTABLE,
    homebrew=HOMEBREW,
    highlights=HIGHLIGHTS,
    other_reading=keeping_highest,
)
