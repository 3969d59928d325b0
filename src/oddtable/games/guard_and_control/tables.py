"""The game's content, loaded once."""

from oddtable.engine.content import Rule, load_entries
from oddtable.games.cairn_family.kit import Beast
from oddtable.games.cairn_family.marketplace import gear_list
from oddtable.games.guard_and_control.world import Creature, Item

RULES = load_entries(__package__, "rules.toml", Rule)
RULES |= load_entries(__package__, "procedures-rules.toml", Rule)
GEAR = gear_list(__package__, Item)
BESTIARY = load_entries(__package__, "bestiary.toml", Beast[Creature])
