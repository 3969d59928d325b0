"""What a seat may see, for pages, streams and the API alike.

Each view is built up from permitted fields, so a field added to a record starts hidden.
"""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from oddtable.dice.sources import Faces, GivenDice, Hand
from oddtable.engine.audience import ALL, GM, PLAYERS, Viewer
from oddtable.engine.explanation import Line
from oddtable.engine.fields import Field
from oddtable.engine.game import Offer
from oddtable.engine.questions import Chance
from oddtable.engine.seen_alike import sharing
from oddtable.games import game_named
from oddtable.table import hindsight
from oddtable.table.answering import asked_seat, fields_for, may_cancel, may_set
from oddtable.table.board_view import BoardView, board_view
from oddtable.table.records import Entry, Pending, Question, Table, Throw
from oddtable.table.sitting import seats_by_sheet, sheets_of
from oddtable.table.snapshot import Snapshot


class LineView(Struct):
    text: str
    rules: tuple[str, ...]
    detail: bool
    secret: bool


class DieView(Struct):
    sides: int
    face: int
    role: str


class ThrowView(Struct):
    title: str
    dice: list[DieView]
    typed: bool
    secret: bool


class OddsView(Struct):
    title: str
    rows: tuple[Chance, ...]
    assumes: str
    rule: str


class QuestionView(Struct):
    id: str
    action: int
    title: str
    sheet: str | None
    waits_for: str  # a seat's name
    asked: bool  # put to this seat
    may_answer: bool  # the GM may answer for anyone
    may_cancel: bool
    answered: bool  # and sealed
    rule: str
    fields: list[Field]  # only those that this seat may set
    hands: tuple[Hand, ...] | None
    kept: Faces
    habit: bool
    so_far: list[LineView]
    throws: list[ThrowView]
    preview: list[LineView]
    odds: list[OddsView]


class SeatView(Struct):
    id: str
    name: str
    gm: bool
    sheets: list[str]


class TableView(Struct):
    game: str
    name: str
    seq: int
    you: SeatView
    real_dice: bool
    odds_hidden: bool
    pause: int  # 0 unless play is paused
    seats: list[SeatView]
    questions: list[QuestionView]
    fallen: list[ThrowView]  # not in the log yet, while someone else is asked about them
    offers: list[Offer]
    board: BoardView
    state: Any  # the game's own view


class EntryView(Struct):
    seq: int
    at: str
    action: int
    by: str
    name: str
    lines: list[LineView]
    throws: list[ThrowView]
    undoes: list[int]
    passing: bool


def table_view(table: Table, seat: str, snapshot: Snapshot | None = None) -> TableView:
    """Views from one `snapshot` of the table's state share what the seats see alike."""
    snapshot = snapshot or Snapshot(table.game, table.state)
    viewer = Viewer(seat, table.played, seat == GM or not table.odds_hidden)
    game, state = game_named(table.game), snapshot.shared
    holders = seats_by_sheet(table, sheets := game.sheets(state))
    seats = {id: SeatView(id, each.name, id == GM, []) for id, each in table.seats.items()}
    for sheet, holder in holders.items():
        seats[holder].sheets.append(sheet)
    questions = _questions(table, viewer, holders)
    answerable = {question.action for question in questions if question.may_answer}
    elsewhere = [each for each in table.pending.values() if each.action not in answerable]
    with sharing(snapshot.seen):
        return TableView(
            game=table.game,
            name=table.name,
            seq=table.seq,
            you=seats[seat],
            real_dice=table.seats[seat].real_dice,
            odds_hidden=table.odds_hidden,
            pause=table.pause,
            seats=list(seats.values()),
            questions=questions,
            fallen=_throws((throw for each in elsewhere for throw in each.throws), viewer),
            offers=[*hindsight.offers(table, sheets, viewer), *game.offers(state, viewer)],
            board=board_view(state, viewer),
            state=game.view(state, viewer),
        )


def open_questions(table: Table, seat: str) -> list[QuestionView]:
    """The questions of `table_view`, without the work of the rest."""
    sheets = sheets_of(table) if table.pending else {}
    return _questions(table, Viewer(seat), seats_by_sheet(table, sheets))


def entry_view(entry: Entry, seat: str) -> EntryView | None:
    """None where this seat is told nothing, which leaves a gap in its log."""
    viewer = Viewer(seat)
    lines, throws = _lines(entry.lines, viewer), _throws(entry.throws, viewer)
    if not (lines or throws or viewer.gm):
        return None
    return EntryView(
        seq=entry.seq,
        at=entry.at,
        action=entry.action,
        by=entry.by,
        name=entry.name,
        lines=lines,
        throws=throws,
        undoes=entry.undoes,
        passing=entry.passing,
    )


def _questions(table: Table, viewer: Viewer, holders: dict[str, str]) -> list[QuestionView]:
    return [
        _question_view(table, viewer, pending, question, holders)
        for pending in table.pending.values()
        for question in pending.questions
        if question.sheet or viewer.gm
    ]


def _question_view(
    table: Table, viewer: Viewer, pending: Pending, question: Question, holders: dict[str, str]
) -> QuestionView:
    seat = asked_seat(question, holders)
    may_answer = not question.answered and viewer.seat in (seat, GM)
    fields = [
        field
        for field in fields_for(viewer.seat, pending, question)
        if not question.answered and may_set(viewer, question, field, holders)
    ]
    involved = may_answer or bool(fields)
    odds = question.preview.odds if involved and (viewer.gm or not table.odds_hidden) else ()
    return QuestionView(
        id=question.id,
        action=pending.action,
        title=question.title,
        sheet=question.sheet,
        waits_for=table.seats[seat].name,
        asked=viewer.seat == seat,
        may_answer=may_answer,
        may_cancel=not question.answered and may_cancel(viewer, pending),
        answered=question.answered,
        rule=question.rule,
        fields=fields,
        hands=question.hands,
        kept=question.kept if may_answer else (),
        habit=bool(question.habit),
        so_far=_lines(pending.lines, viewer),
        throws=_throws(pending.throws, viewer),
        preview=_lines(question.preview.lines if involved else (), viewer),
        odds=[
            OddsView(each.title, each.rows, each.assumes, each.rule)
            for each in odds
            if viewer.hears(each.audience)
        ],
    )


def _is_secret(audience: str) -> bool:
    return audience not in (ALL, PLAYERS)


def _lines(lines: Iterable[Line], viewer: Viewer) -> list[LineView]:
    return [
        LineView(line.text, line.rules, line.detail, _is_secret(line.audience))
        for line in lines
        if viewer.hears(line.audience)
    ]


def _throws(throws: Iterable[Throw], viewer: Viewer) -> list[ThrowView]:
    return [
        ThrowView(throw.title, _dice(throw), throw.typed, _is_secret(throw.audience))
        for throw in throws
        if viewer.hears(throw.audience)
    ]


def _dice(throw: Throw) -> list[DieView]:
    faces = GivenDice(throw.faces)
    return [
        DieView(hand.sides, face, hand.role)
        for hand in throw.hands
        for face in faces.roll(hand.count, hand.sides)
    ]
