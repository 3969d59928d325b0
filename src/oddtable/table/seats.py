"""Requests about the table and who sits at it. Keys are the web layer's business."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from oddtable.engine.audience import GM, Sheet
from oddtable.engine.explanation import Line
from oddtable.engine.parameters import Label, Pick, Scope
from oddtable.errors import NotNow
from oddtable.table.records import Seat, Table
from oddtable.table.requests import REQUESTS
from oddtable.table.sitting import Sitting, sheets_of

MOST_SEATS = 50
ONLOOKER = "onlooker"


def with_onlooker(table: Table) -> Table:
    """A copy to build views from, with one more player, who has no character.

    No stored table has that seat, so it can neither act nor be told a secret.
    """
    return replace(table, seats=table.seats | {ONLOOKER: Seat(id=ONLOOKER, name="Big screen")})


def _players(scope: Scope[Table]) -> Iterable[Seat]:
    return (seat for seat in scope.state.seats.values() if seat.id != GM)


Player = Annotated[Seat, Pick(_players), Label("Player")]


@REQUESTS.stage("seat.join")
def join(sitting: Sitting, name: Annotated[str, Label("Your name")]) -> None:
    table = sitting.table
    if len(table.seats) > MOST_SEATS:
        raise NotNow(f"This table is full: it has {MOST_SEATS} seats.")
    table.seats[sitting.viewer.seat] = Seat(id=sitting.viewer.seat, name=name)
    sitting.write("seat.join", lines=[Line(f"{name} joins the table.")])


@REQUESTS.add("seat.remove", "Remove a player", who="gm")
def remove(sitting: Sitting, seat: Player) -> None:
    """Their phone loses its place, and their characters come to you."""
    del sitting.table.seats[seat.id]
    sitting.write("seat.remove", lines=[Line(f"{seat.name} leaves the table.")])


@REQUESTS.add("seat.dice", "Use real dice")
def use_real_dice(
    sitting: Sitting, real: Annotated[bool, Label("I roll real dice")] = True
) -> None:
    """Be asked for the faces of every roll, small ones too."""
    sitting.table.seats[sitting.viewer.seat].real_dice = real


@REQUESTS.add("sheet.hand", "Hand out a character", who="gm")
def hand_over(
    sitting: Sitting,
    sheet: Annotated[
        Sheet, Pick(lambda scope: sheets_of(scope.state).values()), Label("Character")
    ],
    seat: Annotated[Seat, Pick(lambda scope: scope.state.seats.values()), Label("To")],
) -> None:
    """Give a character to a player, or take it yourself."""
    _hand(sitting, sheet, seat)


def _unheld(scope: Scope[Table]) -> Iterable[Sheet]:
    return (sheet for sheet in sheets_of(scope.state).values() if sheet.holder is None)


@REQUESTS.add("sheet.claim", "Take a ready character")
def claim(sitting: Sitting, sheet: Annotated[Sheet, Pick(_unheld), Label("Character")]) -> None:
    """Play a character that the GM has left for anyone."""
    _hand(sitting, sheet, sitting.table.seats[sitting.viewer.seat])


def _hand(sitting: Sitting, sheet: Sheet, seat: Seat) -> None:
    # What the character is in the middle of goes with it, or it would no longer be allowed.
    for pending in sitting.table.pending.values():
        for call in pending.calls:
            if call.seat == sheet.holder != GM and sheet.id in call.args.values():
                call.seat = seat.id
    state = sitting.snapshot.copy()
    sitting.game.sheets(state)[sheet.id].holder = seat.id
    sitting.write("sheet.hand", state=state, lines=[Line(f"{seat.name} now plays {sheet.name}.")])


@REQUESTS.add("table.rename", "Rename the table", who="gm")
def rename(sitting: Sitting, name: Annotated[str, Label("Name")]) -> None:
    """Change the name that everyone sees."""
    sitting.table.name = name
    sitting.write("table.rename", lines=[Line(f"The table is now called {name}.")])


@REQUESTS.add("table.odds", "Hide or show the odds", who="gm")
def hide_odds(
    sitting: Sitting, hidden: Annotated[bool, Label("Hide odds from players")] = True
) -> None:
    """You always see them."""
    sitting.table.odds_hidden = hidden
    sitting.write("table.odds", lines=[Line(f"Odds are now {'hidden' if hidden else 'shown'}.")])
