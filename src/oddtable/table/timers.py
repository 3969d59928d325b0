"""Real time. It passes only while people play, and is noticed with the next request."""

from oddtable.engine.audience import GM
from oddtable.table import stages
from oddtable.table.records import Call, Table
from oddtable.table.sitting import Sitting

LONGEST_LULL = 30 * 60  # seconds; a longer silence is a break, in which no timer runs
SNOOZE = 5 * 60  # before an overdue stage that came to nothing, or was cancelled, is tried again


def keep_time(table: Table, at: int) -> None:
    if not table.pause and 0 < at - table.last_at <= LONGEST_LULL:
        table.played += at - table.last_at
    table.last_at = at


def ring(sitting: Sitting) -> None:
    """Start the stage that the game says is overdue."""
    table = sitting.table
    stage = sitting.game.overdue(sitting.snapshot.shared, table.played)
    table.snoozed = {name: until for name, until in table.snoozed.items() if name == stage}
    if any(call.stage == stage for each in table.pending.values() for call in each.calls):
        table.snoozed[stage] = table.played + SNOOZE
    elif stage and table.played >= table.snoozed.get(stage, 0):
        before, offered = table.state, list(table.hindsights)
        stages.start(sitting, Call(stage=stage, seat=GM), GM)
        # Nobody chose to move on, so the offers on the latest result stay open.
        table.hindsights = offered + [each for each in table.hindsights if each not in offered]
        table.snoozed = {stage: table.played + SNOOZE} if table.state == before else {}
