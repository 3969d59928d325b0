"""Offers that come after the fact, such as shrugging off a blow that has just landed.

Taking one up runs its action again: word for word as far as the offer, and from there on with the
dice that were seen.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated

from oddtable.engine.audience import ALL, GM, Sheet, Viewer
from oddtable.engine.explanation import Line
from oddtable.engine.game import Offer
from oddtable.engine.parameters import Label
from oddtable.errors import NotNow
from oddtable.table import stages
from oddtable.table.log import MemoryLog
from oddtable.table.records import Call, Entry, Hindsight, Table
from oddtable.table.requests import REQUESTS
from oddtable.table.sitting import Sitting
from oddtable.table.undo import precedent, stands_alone, take_back_action

TOO_LATE = "It is too late for that: something else has happened since."


def offers(table: Table, sheets: Mapping[str, Sheet], viewer: Viewer) -> list[Offer]:
    return [
        Offer(each.label, "log.hindsight", {"offer": _id(each)}, sheet=each.sheet, on=each.action)
        for each in _open_to(table, sheets, viewer)
    ]


@REQUESTS.add("log.hindsight")
def take_up(sitting: Sitting, offer: Annotated[str, Label("Offer", prose=True)]) -> None:
    """Take up an offer on the latest result."""
    sheets = sitting.game.sheets(sitting.snapshot.shared)
    among = {_id(each): each for each in _open_to(sitting.table, sheets, sitting.viewer)}
    if offer not in among:
        raise NotNow(TOO_LATE)
    chosen = among[offer]
    entries = sitting.log.action(chosen.action)
    offered_at = max(entry.seq for entry in entries if entry.step == chosen.step)
    earlier = precedent(sitting, entries, offered_at)
    earlier.replays[chosen.step].journal.answers[chosen.key] = {}
    heard = chosen.sheet or any(line.audience == ALL for each in entries for line in each.lines)
    news = Line(f"Wait! {chosen.label}.", audience=ALL if heard else GM)
    take_back_action(sitting, chosen.action, news)
    first = entries[0]
    # With the rights of its first run, whoever tapped. What the rules fork has the GM's.
    call = Call(
        stage=first.name,
        args=first.args,
        seat=GM if first.cause else first.seat,
        overruled=any(entry.overruled for entry in entries if entry.name == first.name),
    )
    stages.start(sitting, call, first.seat, strict=True, cause=first.cause, earlier=earlier)


def withdraw_entangled(sitting: Sitting) -> None:
    """Nobody else's action is undone for an offer: it closes once one builds on its result."""
    table = sitting.table
    if actions := {each.action for each in table.hindsights}:
        log = MemoryLog([*sitting.log.since(min(actions)), *sitting.entries])
        free = {action for action in actions if stands_alone(log, action)}
        table.hindsights = [each for each in table.hindsights if each.action in free]


def retold(entries: Sequence[Entry]) -> set[int]:
    """The actions that were run again for an offer, and so are told by a later one."""
    return {number for entry in entries if entry.name == "log.hindsight" for number in entry.undoes}


def _open_to(table: Table, sheets: Mapping[str, Sheet], viewer: Viewer) -> list[Hindsight]:
    held = {id for id, sheet in sheets.items() if viewer.holds(sheet)}
    return [e for e in table.hindsights if e.sheet in held or (viewer.gm and not e.sheet)]


def _id(offer: Hindsight) -> str:
    return f"{offer.action}/{offer.step}/{offer.key}"
