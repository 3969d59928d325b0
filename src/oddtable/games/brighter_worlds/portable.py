"""A character on the way to another table, with their Callings as this one filled them in."""

from msgspec.structs import replace

from oddtable.engine.portable import id_on_arrival
from oddtable.games.brighter_worlds.foes import KIT
from oddtable.games.brighter_worlds.homebrew_shelves import CALLING_SHELF
from oddtable.games.brighter_worlds.intake import INTAKE
from oddtable.games.brighter_worlds.inventory import CONCENTRATING
from oddtable.games.brighter_worlds.tables import CALLINGS
from oddtable.games.brighter_worlds.world import Calling, Creature, Item, Playing, World
from oddtable.games.cairn_family.portable import Baggage, Traveller, check_damage


class OwnCallings(Baggage[Item]):
    callings: dict[str, Calling] = {}


class _Portable(Traveller[World, Creature]):
    character, own_content, kit, intake = Creature, OwnCallings, KIT, INTAKE

    def check(self, record: Creature, *, foe: bool = False) -> None:
        super().check(record, foe=foe)
        for item in record.items.values():
            _check_dice(item)

    def untie(self, record: Creature) -> None:
        record.faltering, record.sustaining = False, ""
        record.last_hit, record.last_save = "", None
        record.deprived.pop(CONCENTRATING, None)

    def gather(self, world: World, sheet: Creature) -> OwnCallings:
        return OwnCallings(
            callings={id: world.callings[id] for id in sheet.callings if id in world.callings}
        )

    def adopt(self, play: Playing, record: Creature, content: OwnCallings) -> None:
        super().adopt(play, record, content)
        here = {id: id for id in CALLINGS}
        here |= {id: _take_up(play, id, each) for id, each in content.callings.items()}
        record.callings = [here[id] for id in record.callings if id in here]


def _check_dice(item: Item) -> None:
    check_damage(item.name, item.damage)
    for magic in item.magic.values():
        check_damage(magic.name, magic.damage)


def _take_up(play: Playing, id: str, calling: Calling) -> str:
    """Its id at this table. A Calling that has been filled in here is never overwritten."""
    for item in calling.gear:
        _check_dice(item)
    callings = play.state.callings
    for known in callings.values():
        if replace(calling, id=known.id) == known:
            return known.id
    # A secret entry under this id must not be hidden by the newcomer's.
    id = id_on_arrival(play, "calling", id, CALLING_SHELF.own(play.state))
    callings[id] = replace(calling, id=id)
    return id


PORTABLE = _Portable()
