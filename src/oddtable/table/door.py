"""The one way in: pages, the API and tests all change a table through these functions.

Each returns a changed copy and the entries to append, and the caller stores both together.
A refusal leaves the table as it was.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random, SystemRandom
from typing import Any

import msgspec
from msgspec.structs import replace

from oddtable.dice.sources import Dice, RandomDice
from oddtable.engine.actions import Action
from oddtable.engine.audience import GM, Viewer
from oddtable.engine.fields import Field
from oddtable.engine.parameters import Scope
from oddtable.errors import NotYours, unknown
from oddtable.games import game_named
from oddtable.table import (
    answering,
    arrivals,
    clocks,
    hindsight,
    homebrew,
    seats,
    stages,
    timers,
    undo,
)
from oddtable.table.anywhere import ANYWHERE
from oddtable.table.formats import VERSION, plain
from oddtable.table.journal import recaps
from oddtable.table.log import Log, MemoryLog
from oddtable.table.pause import taker
from oddtable.table.records import Call, Entry, Seat, Table
from oddtable.table.requests import REQUESTS
from oddtable.table.room import check_room
from oddtable.table.sitting import Sitting, state_of
from oddtable.table.snapshot import Snapshot

_DECLARING_ACTIONS = (homebrew, answering, arrivals, clocks, hindsight, recaps, seats, undo)


@dataclass(frozen=True)
class Done:
    table: Table
    entries: list[Entry]  # at least one
    snapshot: Snapshot  # of its state


def new_table(game: str, name: object) -> Table:
    return Table(
        version=VERSION,
        game=game,
        name=Field("name", "The table's name", "text", required=True).check(name),
        state=plain(game_named(game).state()),
        seats={GM: Seat(id=GM, name="GM")},
    )


def join(table: Table, name: object) -> Done:
    """Seat a new player. The entry's `seat` is their id."""
    viewer = Viewer(f"seat-{table.seq + 1}")
    sitting = Sitting(_copy(table), MemoryLog(), RandomDice(), SystemRandom(), viewer)
    seats.join(sitting, Field("name", "Your name", "text", required=True).check(name))
    return Done(sitting.table, sitting.entries, sitting.snapshot)


def act(
    table: Table,
    log: Log,
    seat: str,
    name: str,
    args: Mapping[str, Any],
    *,
    insist: bool = False,
    seen: Mapping[str, Any] | None = None,
    dice: Dice | None = None,
    whims: Random | None = None,
    at: int | None = None,
    snapshot: Snapshot | None = None,
) -> Done:
    """Take an action. `insist` overrules a `Forbidden` for the GM, and asks the GM for a player.

    `seen` is what a form showed in the fields that it overwrites: see `Action.reconcile`.
    `at` is the wall clock in seconds. Without it, no real time passes.
    `snapshot` is that of the table's state, if one is at hand.
    """
    if seat not in table.seats:
        raise NotYours("You no longer have a seat at this table.")
    viewer = taker(seat, name)
    sitting = Sitting(
        _copy(table), log, dice or RandomDice(), whims or SystemRandom(), viewer, insist
    )
    if snapshot:
        sitting.snapshot = snapshot
    if at is not None:
        timers.keep_time(sitting.table, at)
    action = _find(table, name)
    scope = _scope(sitting.table, sitting.snapshot.shared, action, viewer)
    action.check_open(scope)
    if seen:
        args = action.reconcile(args, seen, scope)
    if name in REQUESTS:
        action.function(sitting, **action.bind(args, scope))
    else:
        overruled, pleading = insist and viewer.gm, insist and not viewer.gm
        call = Call(stage=name, args=dict(args), seat=seat, overruled=overruled, pleading=pleading)
        stages.start(sitting, call, seat, strict=True)
        check_room(table, sitting.table, sitting.snapshot)
    if not sitting.entries:
        sitting.write(name, passing=True)
    if at is not None and not sitting.table.pause:
        timers.ring(sitting)
    if sitting.table.state is not table.state or sitting.table.seats != table.seats:
        stages.refresh(sitting)
        hindsight.withdraw_entangled(sitting)
    return Done(sitting.table, sitting.entries, sitting.snapshot)


def open_actions(table: Table, seat: str) -> list[Action]:
    """What this seat's search box offers now: every titled action that has something to act on."""
    viewer, state = Viewer(seat), state_of(table)
    return [
        action
        for action in _all_actions(table)
        if action.title and action.is_open(_scope(table, state, action, viewer))
    ]


def open_forms(table: Table, seat: str) -> list[tuple[Action, list[Field]]]:
    """Every action open to this seat, those that only a button offers too, with its fields."""
    viewer, state = Viewer(seat), state_of(table)
    scopes = ((action, _scope(table, state, action, viewer)) for action in _all_actions(table))
    return [(action, action.form({}, scope)) for action, scope in scopes if action.is_open(scope)]


def form(
    table: Table, seat: str, name: str, given: Mapping[str, Any]
) -> tuple[Action, list[Field]]:
    """An action's fields for this seat, filled in from `given` as far as that is valid."""
    action = _find(table, name)
    scope = _scope(table, state_of(table), action, Viewer(seat))
    action.check_open(scope)
    return action, action.form(given, scope)


def correction_form(
    table: Table, log: Log, action: int, given: Mapping[str, Any]
) -> tuple[Action, list[Field]]:
    """For the GM: the arguments of an earlier action, to be changed for `log.correct`."""
    if not (entries := log.action(action)) or entries[0].name in REQUESTS:
        raise unknown("action to correct numbered", action, ())
    # As the table stood before it, when whoever it killed was still a choice.
    before = act(table, log, GM, "log.undo", {"action": action}, insist=True).table
    taken = _find(before, entries[0].name)
    scope = _scope(before, state_of(before), taken, Viewer(GM))
    return taken, [] if taken.who == "rules" else taken.form({**entries[0].args, **given}, scope)


def _all_actions(table: Table) -> list[Action]:
    return [*game_named(table.game).actions, *ANYWHERE, *REQUESTS]


def _find(table: Table, name: str) -> Action:
    for actions in (game_named(table.game).actions, ANYWHERE, REQUESTS):
        if name in actions:
            return actions[name]
    raise unknown("action", name, (e.name for e in _all_actions(table) if e.who != "rules"))


def _scope(table: Table, state: Any, action: Action, viewer: Viewer) -> Scope[Any]:
    return Scope(table if action.name in REQUESTS else state, viewer)


def _copy(table: Table) -> Table:
    """The state is shared, since it is only ever replaced whole."""
    rest = msgspec.json.encode(replace(table, state={}))
    return replace(msgspec.json.decode(rest, type=Table), state=table.state)
