"""A character on the way to another table."""

from oddtable.engine.soundness import check_known, check_range
from oddtable.games.cairn_family.portable import Baggage, Traveller
from oddtable.games.guard_and_control.intake import INTAKE
from oddtable.games.guard_and_control.inventory import KIT
from oddtable.games.guard_and_control.tables import RULES
from oddtable.games.guard_and_control.world import Creature, Item, World

MOST_MARKS, SCARS = 99, 12


class OwnStores(Baggage[Item]):
    pass


class _Portable(Traveller[World, Creature]):
    character, own_content, kit, intake = Creature, OwnStores, KIT, INTAKE

    def check(self, record: Creature, *, foe: bool = False) -> None:
        super().check(record, foe=foe)
        check_known("rule", (each.rule for each in record.conditions.values() if each.rule), RULES)
        for ability, marks in record.marks.items():
            check_range(f"marks.{ability}", marks, 0, MOST_MARKS)
        for scar in record.scars:
            check_range(f"The number of the scar {scar.name}", scar.number, 1, SCARS)

    def untie(self, record: Creature) -> None:
        # A brief condition ends with its bearer's next turn, in a fight that stays behind.
        record.conditions = {id: each for id, each in record.conditions.items() if not each.since}
        record.range, record.disposition, record.rebuffed = "nearby", None, []


PORTABLE = _Portable()
