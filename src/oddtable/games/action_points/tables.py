"""The game's content, loaded once."""

from msgspec import Struct
from msgspec.structs import replace

from oddtable.engine.content import Entry, Rule, load, load_entries
from oddtable.games.action_points.world import Creature, Item, Spell, World
from oddtable.games.cairn_family.kit import Beast
from oddtable.games.cairn_family.marketplace import gear_list


class Background(Entry, frozen=True):
    name: str
    gear: tuple[str, ...]

    @property
    def hint(self) -> str:
        return ", ".join(GEAR[id].name for id in self.gear)


class _Lives(Struct, forbid_unknown_fields=True):
    names: list[str]
    looks: list[str]
    habits: list[str]


RULES = load_entries(__package__, "rules.toml", Rule)
GEAR = gear_list(__package__, Item)
BESTIARY = load_entries(__package__, "bestiary.toml", Beast[Creature])
SPELLS = load_entries(__package__, "spells.toml", Spell)
BACKGROUNDS = load_entries(__package__, "backgrounds.toml", Background)
LIVES = load(__package__, "lives.toml", _Lives)

# Cairn's list does not say what things are made of, or what they are for.
for _trait, _ids in load(__package__, "materials.toml", dict[str, list[str]]).items():
    for _id in _ids:
        GEAR[_id] = replace(GEAR[_id], item=replace(GEAR[_id].item, **{_trait: True}))


def spells_of(world: World) -> dict[str, Spell]:
    return SPELLS | world.spells
