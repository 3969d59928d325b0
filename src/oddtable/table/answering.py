"""Requests about open questions."""

from typing import Annotated, Any

from oddtable.dice.sources import read_faces
from oddtable.engine.audience import ALL, GM, Viewer
from oddtable.engine.explanation import Line
from oddtable.engine.fields import Field, Values, check_names
from oddtable.engine.parameters import Label
from oddtable.errors import BadInput, NotNow, NotYours
from oddtable.table import stages
from oddtable.table.records import Pending, Question
from oddtable.table.requests import REQUESTS
from oddtable.table.sitting import Sitting

QuestionId = Annotated[str, Label("Question", prose=True)]


def asked_seat(question: Question, seats: dict[str, str]) -> str:
    return GM if question.for_gm else seats.get(question.sheet or "", GM)


def may_set(viewer: Viewer, question: Question, field: Field, seats: dict[str, str]) -> bool:
    owner = seats.get(field.owner, GM) if field.owner else asked_seat(question, seats)
    return viewer.gm or (viewer.seat == owner and not question.for_gm)


def may_cancel(viewer: Viewer, pending: Pending) -> bool:
    """A player may think better of their own action, until something of it has happened."""
    untouched = pending.calls[0].seat == viewer.seat and not pending.throws
    return viewer.gm or (untouched and not pending.first_run)


def fields_for(seat: str, pending: Pending, question: Question) -> list[Field]:
    """A question's fields with the choices so far, as far as this seat may know them."""
    if not question.sealed:
        return list(question.fields)
    own = pending.journal.drafts.get(_draft_key(seat, question), {})
    return [field.filled(own) for field in question.fields]


@REQUESTS.add("question.draft")
def draft(sitting: Sitting, question: QuestionId, values: dict[str, Any]) -> None:
    """Change choices in an open question without answering it."""
    pending, asked = _find(sitting, question)
    _draft(sitting, pending, asked, values)
    stages.advance(sitting, pending, strict=True)


@REQUESTS.add("question.answer")
def answer(
    sitting: Sitting,
    question: QuestionId,
    values: dict[str, Any] | None = None,
    faces: list[int] | str | None = None,
    always: bool = False,
) -> None:
    """Answer a question. For a roll, `faces` are those of real dice; without them it is rolled."""
    pending, asked = _find(sitting, question)
    if sitting.viewer.seat not in (GM, asked_seat(asked, sitting.holders)):
        raise NotYours("That question is for someone else.")
    _draft(sitting, pending, asked, values or {})
    given = _chosen(sitting.viewer.seat, pending, asked)
    if faces:
        if asked.hands is None:
            raise BadInput("That question rolls no dice.")
        pending.journal.typed[asked.key] = (
            read_faces(faces) if isinstance(faces, str) else (*faces,)
        )
    if always:
        if not asked.habit:
            raise BadInput("That question takes no standing answer.")
        sitting.table.standing[asked.habit] = {field.name: field.value for field in asked.fields}
        sitting.table.standing[asked.habit] |= given
    _answer(sitting, pending, asked, given)


@REQUESTS.add("question.defaults", "Take every open default", who="gm")
def take_defaults(sitting: Sitting) -> None:
    """Answer every open question as it stands, rolling on screen where it rolls."""
    for id in [asked.id for each in sitting.table.pending.values() for asked in each.questions]:
        try:
            pending, asked = _find(sitting, id)
        except NotNow:
            continue
        seat = asked_seat(asked, sitting.holders)
        _answer(sitting, pending, asked, _chosen(seat, pending, asked), strict=False)


@REQUESTS.add("question.cancel")
def cancel(sitting: Sitting, question: QuestionId) -> None:
    """Drop what is left of the action that asks this."""
    pending, asked = _find(sitting, question)
    if not may_cancel(sitting.viewer, pending):
        raise NotYours("Only the GM can cancel that now.")
    reason = Line(f"Cancelled: {asked.title}", audience=ALL if asked.sheet else GM)
    stages.cancel(sitting, pending, reason)


@REQUESTS.add("standing.clear", "Forget standing answers")
def clear_standing(sitting: Sitting) -> None:
    """Be asked again wherever you chose to always answer the same way."""
    table, seats = sitting.table, sitting.holders
    table.standing = {
        habit: values
        for habit, values in table.standing.items()
        if seats.get(habit.rpartition("/")[2], GM) != sitting.viewer.seat
    }


def _find(sitting: Sitting, id: str) -> tuple[Pending, Question]:
    for pending in sitting.table.pending.values():
        for asked in pending.questions:
            if asked.id == id and not asked.answered and (asked.sheet or sitting.viewer.gm):
                return pending, asked
    raise NotNow("That question is no longer open.")


def _draft_key(seat: str, question: Question) -> str:
    return f"{question.key}@{seat}" if question.sealed else question.key


def _draft(sitting: Sitting, pending: Pending, asked: Question, values: Values) -> None:
    viewer, seats = sitting.viewer, sitting.holders
    mine = [field for field in asked.fields if may_set(viewer, asked, field, seats)]
    if not mine and viewer.seat not in (GM, asked_seat(asked, seats)):
        raise NotYours("That question is for someone else.")
    for field in asked.fields:
        if field.name in values and field not in mine:
            raise NotYours(f"That choice is someone else's: {field.label}.")
    check_names(values, mine, "choice of yours called")
    chosen = pending.journal.drafts.setdefault(_draft_key(viewer.seat, asked), {})
    chosen |= {
        field.name: field.check(values[field.name]) for field in mine if field.name in values
    }


def _chosen(seat: str, pending: Pending, asked: Question) -> Values:
    """A choice that an edit has since ruled out shows its default, and so answers with it."""
    chosen = pending.journal.drafts.get(_draft_key(seat, asked), {})
    return {
        field.name: field.filled(chosen).value
        for field in asked.fields
        if field.name in chosen or asked.key == stages.RULING
    }


def _answer(
    sitting: Sitting, pending: Pending, asked: Question, values: Values, *, strict: bool = True
) -> None:
    pending.journal.answers[asked.key] = values
    call = pending.calls[0]
    call.overruled |= sitting.insisting and sitting.viewer.gm
    call.pleading |= sitting.insisting and not sitting.viewer.gm
    stages.advance(sitting, pending, strict=strict)
