"""What a seat may see, for pages, streams and the API alike.

Each view is built up from permitted fields, so a field added to a record starts hidden.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct

from oddtable.dice.sources import Faces, GivenDice, Hand
from oddtable.engine.audience import ALL, GM, PLAYERS, Viewer
from oddtable.engine.explanation import Line
from oddtable.engine.fields import Field
from oddtable.engine.game import Offer
from oddtable.engine.questions import Chance
from oddtable.games import game_named
from oddtable.table import hindsight
from oddtable.table.answering import asked_seat, fields_for, may_cancel, may_set
from oddtable.table.board_view import BoardView, board_view
from oddtable.table.records import Entry, Pending, Question, Table, Throw
from oddtable.table.sitting import seat_of, seats_by_sheet, state_of
from oddtable.table.undo import can_undo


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


class Story(Struct):
    """An action as the log shows it: all of its stages together."""

    action: int
    entries: list[EntryView]
    undone: bool
    may_undo: bool
    may_correct: bool


def table_view(table: Table, seat: str) -> TableView:
    viewer = Viewer(seat, table.played, seat == GM or not table.odds_hidden)
    game, state = game_named(table.game), state_of(table)
    holders = {id: seat_of(table, sheet) for id, sheet in game.sheets(state).items()}
    seats = {
        each.id: SeatView(
            each.id, each.name, each.id == GM, [id for id in holders if holders[id] == each.id]
        )
        for each in table.seats.values()
    }
    questions = _questions(table, viewer, holders)
    answerable = {question.action for question in questions if question.may_answer}
    elsewhere = [each for each in table.pending.values() if each.action not in answerable]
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
        offers=[*hindsight.offers(table, viewer), *game.offers(state, viewer)],
        board=board_view(state, viewer),
        state=game.view(state, viewer),
    )


def open_questions(table: Table, seat: str) -> list[QuestionView]:
    """The questions of `table_view`, without the work of the rest."""
    return _questions(table, Viewer(seat), seats_by_sheet(table)) if table.pending else []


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


def stories(entries: Sequence[Entry], seat: str, most: int | None = None) -> list[Story]:
    """The latest entries of a log, grouped by action, with the most recently moved first."""
    undone = {number for entry in entries for number in entry.undoes}
    retold = hindsight.retold(entries)
    grouped: dict[int, list[Entry]] = {}
    for entry in entries:
        if not entry.passing and entry.action not in retold:
            grouped[entry.action] = [*grouped.pop(entry.action, []), entry]
    found: list[Story] = []
    for action, own in reversed(grouped.items()):
        if len(found) == most:
            break
        views = [entry_view(entry, seat) for entry in own]
        if seen := [view for view in views if view and (view.lines or view.throws)]:
            may_undo = seat == GM and action not in undone and can_undo(own)
            rolled = any(entry.throws for entry in own)
            found.append(Story(action, seen, action in undone, may_undo, may_undo and rolled))
    return found


def with_the_gm(table: Table, view: TableView, seen: Sequence[Story]) -> str:
    """What the GM is deciding out of this seat's sight: its "plea", an action's "sequel", or "".

    A seat hears only of what it asked for or saw begin, never of secret business.
    """
    in_sight = {question.action for question in view.questions}
    unseen = [each for each in table.pending.values() if each.action not in in_sight]
    own = [each for each in unseen if each.seat == view.you.id]
    if any(each.calls[0].pleading or not (each.stages_done or each.cause) for each in own):
        return "plea"
    return "sequel" if {each.action for each in unseen} & {each.action for each in seen} else ""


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
