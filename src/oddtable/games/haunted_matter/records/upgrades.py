"""What exotic materials have made of an item."""

from oddtable.games.haunted_matter.records.base import Record


class Upgrade(Record):
    kind: str  # the rule of the material that it was made from
    active: bool = True
    detail: str = ""  # the condition that it inflicts, or an effect of the table's own
    grants: list[str] = []  # powers
    looks: str = ""
