"""Guard and Control, put together."""

from oddtable.dice.notation import keeping_highest
from oddtable.engine.game import Game, declare_all
from oddtable.games.guard_and_control.highlights import HIGHLIGHTS
from oddtable.games.guard_and_control.homebrew import HOMEBREW
from oddtable.games.guard_and_control.intake import INTAKE
from oddtable.games.guard_and_control.inventory import tidy
from oddtable.games.guard_and_control.offers import offers
from oddtable.games.guard_and_control.picks import ACTIONS
from oddtable.games.guard_and_control.portable import PORTABLE
from oddtable.games.guard_and_control.quick import QUICK_ROLLS
from oddtable.games.guard_and_control.skirmish import Skirmish
from oddtable.games.guard_and_control.tables import RULES
from oddtable.games.guard_and_control.view import view
from oddtable.games.guard_and_control.world import HouseRules, World

declare_all(__name__)
declare_all(f"{__package__}.procedures.records")

GAME = Game(
    id="guard-and-control",
    name="Guard and Control",
    credit="From the SRD at https://srd.root-devil.com, which adapts Cairn by Yochai Gal",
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
