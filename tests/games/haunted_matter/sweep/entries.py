"""All that the sweep must reach, read from the content, and what counts as reaching it."""

import re
from dataclasses import dataclass
from typing import get_args

from oddtable.games.haunted_matter.moves.catalog import MOVES
from oddtable.games.haunted_matter.records.zones import ZoneKind
from oddtable.games.haunted_matter.tables import GEAR, POWERS, RULES
from oddtable.games.haunted_matter.words import ConditionName, titled
from tests.games.haunted_matter.sweep.hints import hint_for

# These cite a rule because something is handed out, put on, paid for or lifted, not as it acts.
HANDLING = ("item.add", "item.equip", "arcana.grant", "arcana.variant")
BOOKKEEPING = re.compile(
    rf"^\w+ (is|is still|is no longer|stays) ({'|'.join(get_args(ConditionName))})(\.| for )"
    r"|^\w+ uses [^:]+\.$"
    r"|(\d|none|charges?) left\.?$"
    r"|^\w+: .* ends\.$"
    r"| rests on "
    r"|^The GM (rules out|says no)"
)


@dataclass(frozen=True)
class Entry:
    sort: str  # power, arcanum, condition, zone, move or item
    id: str  # in its own table
    name: str
    rule: str

    def __str__(self):
        return f"{self.sort} {self.id}"

    def acts_in(self, line, edition):
        if shown_by := hint_for(self).shown_by:
            return bool(line.rules and re.search(shown_by, line.text))
        cited = (RULES[id] for id in line.rules)
        # An edition that changes a rule cites its own.
        cites = any(
            rule.id == self.rule or (rule.edition == edition and self.rule in rule.changes)
            for rule in cited
        )
        return cites and not BOOKKEEPING.search(line.text)


def _gear():
    for id, gear in GEAR.items():
        if gear.item.kind:
            sort = "arcanum" if gear.item.arcana else "item"
            yield Entry(sort, id, gear.name, gear.item.kind.partition("/")[0])


ENTRIES = [
    *(Entry("power", id, each.name, each.rule) for id, each in POWERS.items()),
    *(Entry("condition", id, titled(id), f"condition.{id}") for id in get_args(ConditionName)),
    *(Entry("zone", id, titled(id), f"zone.{id}") for id in get_args(ZoneKind)),
    *(Entry("move", id, each.name, each.rule) for id, each in MOVES.items()),
    *_gear(),
]


def lines_of_play(log_entries):
    for entry in log_entries:
        if not entry.passing and entry.name not in HANDLING:
            yield from entry.lines
