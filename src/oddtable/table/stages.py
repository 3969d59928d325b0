"""Moves half-finished actions on, a stage at a time, as far as their answers allow."""

from copy import deepcopy

from oddtable.engine.actions import Action
from oddtable.engine.audience import ALL, GM, Viewer
from oddtable.engine.explanation import Line
from oddtable.engine.fields import one_of, options
from oddtable.engine.parameters import Scope
from oddtable.errors import BadInput, Forbidden, Refusal
from oddtable.table.anywhere import ANYWHERE
from oddtable.table.records import Call, Entry, Journal, Pending, Precedent, Question
from oddtable.table.sitting import Sitting
from oddtable.table.table_play import Postponed, TablePlay, Waiting

RULING = "ruling"


def start(
    sitting: Sitting,
    call: Call,
    seat: str,
    *,
    strict: bool = False,
    cause: int = 0,
    earlier: Precedent | None = None,
) -> None:
    """Begin an action. Its first entry is written at once, since that gives it its number."""
    pending = Pending(sitting.table.seq + 1, seat, [call], cause)
    if earlier:
        pending.earlier, pending.earlier_forks = earlier.dice, earlier.forks
        pending.first_run, pending.replays = earlier.first_run, earlier.replays
        pending.answered_by = earlier.answered_by
    sitting.table.pending[pending.action] = pending
    advance(sitting, pending, strict=strict)


def refresh(sitting: Sitting) -> None:
    """Put every open question again, since what it was about may have changed."""
    seen = None
    while seen is not sitting.snapshot:
        seen = sitting.snapshot
        for pending in list(sitting.table.pending.values()):
            if sitting.put_on.get(pending.action) is not sitting.snapshot:
                advance(sitting, pending)


def advance(sitting: Sitting, pending: Pending, *, strict: bool = False) -> None:
    """With `strict`, a refusal of the first stage is the fault of the request, and is raised."""
    awaits_ruling = any(question.key == RULING for question in pending.questions)
    requested = pending.calls[0] if strict and not awaits_ruling else None
    written = len(sitting.entries)
    while pending.calls:
        call = pending.calls[0]
        _recall(pending)
        play = TablePlay(sitting, pending)
        try:
            stage = _stage_named(sitting, call.stage)
            stage.check_time(play.state)
            stage.function(play, **stage.bind(call.args, Scope(play.state, Viewer(call.seat))))
        except Waiting as waiting:
            pending.lines = play.lines
            _wait(sitting, pending, waiting.questions)
            if not pending.earlier.throws:  # a correction learns its earlier choices as it runs
                sitting.put_on[pending.action] = sitting.snapshot
            return
        except Postponed as postponed:
            _open(sitting, pending)
            pending.calls.insert(0, postponed.call)
            call.journal, pending.journal = pending.journal, Journal()
        except Refusal as refusal:
            pleading = call.pleading and isinstance(refusal, Forbidden)
            if call is requested and not pleading and not _eventful(sitting.entries[written:]):
                raise
            if not _settle_misfit(sitting, pending, refusal, pleading):
                return
        else:
            _commit(sitting, pending, play)
    sitting.table.pending.pop(pending.action, None)


def cancel(sitting: Sitting, pending: Pending, reason: Line) -> None:
    """Drop what is left of an action, but for its certain stages. Seen dice stay in the log."""
    _write(sitting, pending, lines=[reason], throws=pending.throws)
    pending.calls[1:] = [c for c in pending.calls[1:] if _stage_named(sitting, c.stage).certain]
    _next_stage(pending, [])
    advance(sitting, pending)


def witnesses(pending: Pending) -> str:
    """Who may hear what becomes of the dice that have fallen."""
    return ALL if any(throw.audience == ALL for throw in pending.throws) else GM


def _recall(pending: Pending) -> None:
    """Tell a stage that is being replayed what it was told the first time."""
    call, step = pending.calls[0], pending.stages_done
    if step not in pending.replays:
        return
    if pending.replays[step].stage == call.stage:
        replay = pending.replays.pop(step)
        pending.journal, call.overruled = replay.journal, replay.overruled
    elif pending.journal == Journal():
        # It put another stage first, perhaps after a question, and was committed at a later step.
        later = (e for at, e in pending.replays.items() if at > step and e.stage == call.stage)
        pending.journal = next((deepcopy(each.journal) for each in later), pending.journal)


def _eventful(entries: list[Entry]) -> bool:
    """Whether a stage that was put first did something that a refusal must not take back."""
    return any(entry.throws or any(not line.detail for line in entry.lines) for entry in entries)


def _stage_named(sitting: Sitting, name: str) -> Action:
    return ANYWHERE[name] if name in ANYWHERE else sitting.game.actions[name]


def _commit(sitting: Sitting, pending: Pending, play: TablePlay) -> None:
    journal = pending.journal
    if pending.cause and pending.questions:
        pending.answered_by = sitting.name_of(sitting.viewer.seat)
    entry = _write(
        sitting,
        pending,
        state=play.state,
        lines=play.lines,
        throws=list(journal.throws.values()),
        answers=journal.answers,
    )
    eventful = entry.changes or entry.throws
    worth_keeping = eventful or entry.lines or entry.answers or play.hindsights
    if entry.seq != pending.action and not worth_keeping:
        sitting.entries.pop()
        sitting.table.seq -= 1
    if eventful and not pending.cause:
        still_open = [each for each in sitting.table.hindsights if each.action >= pending.action]
        sitting.table.hindsights = still_open
    sitting.table.hindsights += play.hindsights
    _next_stage(pending, play.later)
    for call in play.forks:
        if not any(call in other.calls for other in sitting.table.pending.values()):
            earlier = _claim_precedent(pending, call)
            start(sitting, call, pending.seat, cause=pending.action, earlier=earlier)


def _claim_precedent(pending: Pending, fork: Call) -> Precedent | None:
    """The same fork of an earlier run, or else one for the same subject: its first argument."""
    subject = list(fork.args.items())[:1]
    alike = [
        each
        for each in pending.earlier_forks
        if each.stage == fork.stage and list(each.args.items())[:1] == subject
    ]
    found = max(alike, key=lambda each: each.args == fork.args, default=None)
    pending.earlier_forks = [each for each in pending.earlier_forks if each is not found]
    return found


def _next_stage(pending: Pending, later: list[Call]) -> None:
    pending.calls[:1] = later
    pending.stages_done += 1
    pending.journal, pending.questions, pending.lines = Journal(), [], []
    if pending.calls and (resumed := pending.calls[0].journal):
        pending.journal, pending.calls[0].journal = resumed, None


def _wait(sitting: Sitting, pending: Pending, questions: list[Question]) -> None:
    asked_before = {question.id for question in pending.questions}
    pending.questions = questions
    news = [
        Line(f"Waiting: {question.title}", audience=ALL if question.sheet else GM)
        for question in questions
        if question.id not in asked_before
    ]
    if news:
        _write(sitting, pending, lines=news, passing=True)


def _open(sitting: Sitting, pending: Pending) -> None:
    """Record what was asked for, before another stage takes the action's first entry."""
    if sitting.table.seq < pending.action:
        _write(sitting, pending, passing=True)


def _settle_misfit(sitting: Sitting, pending: Pending, refusal: Refusal, pleading: bool) -> bool:
    """A stage no longer fits the table. False while the GM has yet to say what becomes of it."""
    call, journal = pending.calls[0], pending.journal
    reason = "Something that it needs is gone." if isinstance(refusal, BadInput) else str(refusal)
    if pleading:
        title = f"{sitting.name_of(pending.seat)} asks you to overrule this: {reason}"
        among = {"keep": "Allow it", "cancel": "Refuse"}
    elif journal.throws:
        title = f"The dice have fallen, but the table has changed. {reason}"
        among = {"keep": "Keep the dice", "cancel": "Cancel the action"}
    else:
        _write(sitting, pending, lines=[Line(f"Dropped. {reason}", audience=call.seat)])
        _next_stage(pending, [])
        return True
    match journal.answers.pop(RULING, {}).get("choice"):
        case None:
            choice = one_of("choice", "Choice", options(among))
            question = Question(
                id=f"{pending.action}/{pending.stages_done}/{RULING}",
                key=RULING,
                sheet=None,
                title=title,
                fields=(choice.filled(journal.drafts.get(RULING, {})),),
                rule=refusal.rule if isinstance(refusal, Forbidden) else "",
            )
            _wait(sitting, pending, [question])
            return False
        case "keep" if isinstance(refusal, Forbidden):
            call.overruled = True
        case "keep":
            text = "The dice stand, though what they were rolled for is gone."
            kept = Line(text, audience=witnesses(pending))
            _write(sitting, pending, lines=[kept], throws=list(journal.throws.values()))
            _next_stage(pending, [])
        case _ if pleading:
            verdict = Line(f"The GM keeps to the rule: {reason}", audience=pending.seat)
            cancel(sitting, pending, verdict)
        case _:
            verdict = Line("The GM cancels the action.", audience=witnesses(pending))
            cancel(sitting, pending, verdict)
    return True


def _write(sitting: Sitting, pending: Pending, **more: object) -> Entry:
    call = pending.calls[0]
    entry = sitting.write(
        call.stage,
        action=pending.action,
        seat=pending.seat,
        args=call.args,
        cause=pending.cause,
        step=pending.stages_done,
        overruled=call.overruled,
        first_run=pending.first_run,
        **more,
    )
    entry.by = pending.answered_by or entry.by
    return entry
