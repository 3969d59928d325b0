"""Undo and Correct. Both add to the log; nothing is ever taken out of it."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Annotated, Any

import msgspec

from oddtable.engine.audience import ALL, GM, PLAYERS, THE_GM
from oddtable.engine.explanation import Line
from oddtable.engine.parameters import Label
from oddtable.errors import BadInput, Forbidden, NotNow
from oddtable.table import stages
from oddtable.table.changes import Touched, take_back
from oddtable.table.formats import plain
from oddtable.table.log import Log
from oddtable.table.records import Call, Entry, Journal, Precedent, Replay
from oddtable.table.requests import REQUESTS
from oddtable.table.sitting import Sitting

ActionNumber = Annotated[int, Label("Action", 1, 2**31 - 1)]


def can_undo(entries: Sequence[Entry]) -> bool:
    """Undoing an undo, or a seat's coming and going, would take back nothing of the game."""
    return any(entry.changes for entry in entries if not entry.undoes) or (
        bool(entries) and entries[0].name not in REQUESTS
    )


@REQUESTS.add("log.undo", who="gm")
def undo(sitting: Sitting, action: ActionNumber) -> None:
    """Take back every stage of an action. Rolling again draws fresh dice."""
    take_back_action(sitting, action)


def take_back_action(sitting: Sitting, action: int, hindsight: Line | None = None) -> None:
    """The log names what was undone, or else the offer in `hindsight` that it makes way for."""
    actions, entries = _entangled(sitting.log, action, sitting.insisting)
    table = sitting.table
    table.hindsights = [each for each in table.hindsights if each.action not in actions]
    state = plain(sitting.table.state)
    take_back(state, deepcopy([change for entry in entries for change in entry.changes]))
    try:
        earlier = msgspec.convert(state, sitting.game.state)
    except msgspec.ValidationError as error:  # an imported log may have been edited
        raise NotNow(f"That cannot be undone, as its record is damaged: {error}.") from None
    for number in sorted(actions):
        if (pending := sitting.table.pending.pop(number, None)) and pending.throws:
            del pending.calls[1:]  # not even its certain stages are to run
            stages.cancel(sitting, pending, Line("Broken off.", audience=stages.witnesses(pending)))
    named = [line for number in sorted(actions) for line in _undone(entries, number)]
    sitting.write(
        "log.hindsight" if hindsight else "log.undo",
        state=earlier,
        args={"action": action},
        undoes=sorted(actions),
        lines=[hindsight] if hindsight else named,
    )


@REQUESTS.add("log.correct", who="gm")
def correct(sitting: Sitting, action: ActionNumber, args: dict[str, Any] | None = None) -> None:
    """Undo an action and take it again with the same faces, changing arguments or choices."""
    entries = sitting.log.action(action)
    earlier = precedent(sitting, entries) if entries else None
    if not (earlier and earlier.dice.throws):
        raise NotNow("No dice were rolled for that. Undo it instead.")
    first, game = entries[0], sitting.game
    if args and first.name in game.actions and game.actions[first.name].who == "rules":
        raise BadInput("The rules started that, so only its choices can be corrected.")
    undo(sitting, action)
    call = Call(
        stage=first.name,
        args=first.args | (args or {}),
        seat=GM,
        overruled=sitting.insisting,
    )
    stages.start(sitting, call, GM, strict=True, cause=first.cause, earlier=earlier)


def precedent(sitting: Sitting, entries: Sequence[Entry], verbatim_to: int = 0) -> Precedent:
    """What to keep of an action and its forks: all of it up to a seq, and after that the dice."""
    first = entries[0]
    kept = Precedent(first.name, first.args, first.first_run or first.action)
    journals = []
    for entry in entries:
        journal = Journal(answers=deepcopy(entry.answers), throws={e.key: e for e in entry.throws})
        if entry.seq > verbatim_to:
            journals.append(journal)
        elif not entry.passing:
            kept.replays[entry.step] = Replay(entry.name, journal, entry.overruled)
            kept.answered_by = kept.answered_by or (entry.by if entry.cause else "")
    since = sitting.log.since(first.action)
    undone = {number for entry in since for number in entry.undoes}
    for fork in sorted({entry.action for entry in since if entry.cause == first.action} - undone):
        own = [entry for entry in since if entry.action == fork]
        kept.forks.append(precedent(sitting, own, verbatim_to))
    if pending := sitting.table.pending.get(first.action):
        # It may be a second run itself, with dice that it has yet to use.
        unused = [*(each.journal for each in pending.replays.values()), pending.earlier]
        journals += [*pending.journals, *unused]
        kept.forks += pending.earlier_forks
    for journal in journals:
        for name, throw in journal.throws.items():
            kept.dice.keep(throw, journal.answers.get(name, {}))
        kept.dice.answers |= {k: e for k, e in journal.answers.items() if k not in journal.throws}
    return kept


def stands_alone(log: Log, action: int) -> bool:
    """Whether it could be undone without anybody else's action."""
    try:
        _entangled(log, action, insisting=False)
    except (Forbidden, NotNow):
        return False
    return True


def _entangled(log: Log, action: int, insisting: bool) -> tuple[set[int], list[Entry]]:
    """The actions that must go with this one, and their entries."""
    if not can_undo(log.action(action)):
        raise NotNow(f"There is no action {action} that can be undone.")
    own, later = {action}, set[int]()
    while True:
        entries = log.since(min(own | later))
        undone = {number for entry in entries for number in entry.undoes}
        if action in undone:
            raise NotNow("That has been undone already.")
        standing = [entry for entry in entries if entry.action not in undone and not entry.undoes]
        known = len(own | later)
        touched = Touched()
        for entry in standing:
            paths = {change.path for change in entry.changes}
            if entry.cause in own:
                own.add(entry.action)
            elif entry.action not in own and (
                entry.cause in later or any(map(touched.overlaps, paths))
            ):
                later.add(entry.action)
            if entry.action in own or entry.action in later:
                for path in paths:
                    touched.add(path)
        if len(own | later) == known:
            break
    if (later := later - own) and not insisting:
        named = (_headline(standing, number) for number in sorted(later))
        titles = [title for title in named if title] or ["one that said nothing"]
        shown = "; ".join(titles[:5]) + (f"; and {len(titles) - 5} more" if titles[5:] else "")
        raise Forbidden(f"Later actions changed the same things, and would be undone too: {shown}")
    return own | later, [entry for entry in standing if entry.action in own | later]


def _sentences(entries: Sequence[Entry], action: int) -> list[Line]:
    own = [entry for entry in entries if entry.action == action]
    told = [entry for entry in own if not entry.passing] or own
    # What was asked for names it better than a stage that was put first, such as a new round.
    told = sorted(told, key=lambda entry: entry.name != own[0].name)
    return [line for entry in told for line in entry.lines if not line.detail]


def _headline(entries: Sequence[Entry], action: int) -> str:
    lines = [line for line in _sentences(entries, action) if THE_GM.hears(line.audience)]
    return lines[0].text[:80].rstrip(".") if lines else ""


def _undone(entries: Sequence[Entry], action: int) -> list[Line]:
    """Named for the GM and for the players by the first sentence that each of them heard."""
    said = _sentences(entries, action)
    named = [(line.text, line.audience) for line in said if THE_GM.hears(line.audience)][:1]
    if not any(audience == ALL for _, audience in named):
        named += [(line.text, PLAYERS) for line in said if line.audience in (ALL, PLAYERS)][:1]
    return [Line(f"Undone: {text[:120]}", audience=audience) for text, audience in named]
