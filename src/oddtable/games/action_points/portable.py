"""A character on the way to another table, with the spells that this one wrote for them."""

from msgspec.structs import replace

from oddtable.engine.portable import id_on_arrival
from oddtable.engine.soundness import check_known
from oddtable.games.action_points.bookkeeping import KIT
from oddtable.games.action_points.homebrew import SPELL_SHELF
from oddtable.games.action_points.intake import INTAKE
from oddtable.games.action_points.tables import RULES, SPELLS
from oddtable.games.action_points.turns import join
from oddtable.games.action_points.world import Creature, Item, Playing, Spell, World
from oddtable.games.cairn_family.portable import Baggage, Traveller


class OwnSpells(Baggage[Item]):
    spells: dict[str, Spell] = {}


class _Portable(Traveller[World, Creature]):
    character, own_content, kit, intake = Creature, OwnSpells, KIT, INTAKE

    def check(self, record: Creature, *, foe: bool = False) -> None:
        super().check(record, foe=foe)
        check_known("scar or mishap", (mark.rule for mark in record.marks), RULES)

    def settle(self, play: Playing, character: Creature) -> None:
        super().settle(play, character)
        join(play, character)

    def untie(self, record: Creature) -> None:
        record.held, record.last, record.advantage, record.spaces = [], None, 0, 0
        record.ap = record.max_ap
        record.marks = [mark for mark in record.marks if not mark.twin]

    def shift(self, record: Creature, seconds: int) -> None:
        super().shift(record, seconds)
        for mark in record.marks:
            mark.until = None if mark.until is None else mark.until + seconds

    def gather(self, world: World, sheet: Creature) -> OwnSpells:
        ids = [id for item in sheet.items.values() for id in item.spells]
        return OwnSpells(spells={id: world.spells[id] for id in ids if id in world.spells})

    def adopt(self, play: Playing, record: Creature, content: OwnSpells) -> None:
        super().adopt(play, record, content)
        here = {id: id for id in SPELLS}
        here |= {id: _learn(play, spell) for id, spell in content.spells.items()}
        for item in record.items.values():
            item.spells = [here[id] for id in item.spells if id in here]


def _learn(play: Playing, spell: Spell) -> str:
    """Its id at this table, which may have the very same spell already."""
    spells = play.state.spells
    for known in spells.values():
        if replace(spell, id=known.id) == known:
            return known.id
    id = id_on_arrival(play, "spell", spell.id, SPELL_SHELF.all(play.state))
    spells[id] = replace(spell, id=id)
    return id


PORTABLE = _Portable()
