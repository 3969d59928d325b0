"""Everything that a table stores. These shapes are a released format: see `formats`."""

from typing import Any

from msgspec import Struct, field

from oddtable.dice.sources import Faces, Hand
from oddtable.engine.audience import ALL
from oddtable.engine.explanation import Line
from oddtable.engine.fields import Field, Values
from oddtable.engine.questions import Preview
from oddtable.table.changes import Change


class Record(Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Seat(Record):
    id: str
    name: str
    real_dice: bool = False  # asked for the faces of small rolls too


class Throw(Record):
    """Dice that have fallen."""

    key: str
    title: str
    hands: tuple[Hand, ...]
    faces: Faces
    cast: Any  # the pool, frozen
    typed: bool = False
    audience: str = ALL


class Question(Record):
    """A question as it was last put, so that showing it runs no rule."""

    id: str
    key: str
    sheet: str | None
    title: str
    fields: tuple[Field, ...] = ()
    rule: str = ""
    hands: tuple[Hand, ...] | None = None  # the dice that answering it rolls
    kept: Faces = ()  # faces that a correction carries over
    preview: Preview = Preview()
    habit: str = ""  # the name under which a standing answer is kept
    for_gm: bool = False  # about a sheet, yet the GM's to answer
    sealed: bool = False  # put to several at once, so that even a draft is its writer's alone
    answered: bool = False  # and waiting for the others


class Journal(Record):
    """What the running stage has been told so far, each under a stable key."""

    drafts: dict[str, Values] = field(default_factory=dict)
    answers: dict[str, Values] = field(default_factory=dict)
    typed: dict[str, Faces] = field(default_factory=dict)
    throws: dict[str, Throw] = field(default_factory=dict)

    def keep(self, throw: Throw, choices: Values) -> None:
        """For a correction. A stage that ran twice threw twice under one key, so number them."""
        name = f"{throw.key}#{len(self.throws)}"
        self.throws[name], self.answers[name] = throw, choices

    def next_kept(self, key: str) -> str:
        return next((name for name, throw in self.throws.items() if throw.key == key), "")


class Call(Record):
    """A stage that has yet to run."""

    stage: str
    seat: str  # whose permissions its arguments are checked against
    args: Values = field(default_factory=dict)
    overruled: bool = False
    pleading: bool = False  # a player wants the GM asked, if a rule forbids it
    journal: Journal | None = None  # what it had been told when another stage was put first


class Replay(Record):
    """A stage as it went the first time, for an action that is run again in hindsight."""

    stage: str
    journal: Journal
    overruled: bool = False


class Precedent(Record):
    """An action that was taken back to be run again, and what is kept of it."""

    stage: str
    args: Values
    first_run: int
    answered_by: str = ""
    replays: dict[int, Replay] = field(default_factory=dict)  # by step: these go word for word
    dice: Journal = field(default_factory=Journal)  # of the other stages
    forks: "list[Precedent]" = field(default_factory=list)


class Hindsight(Record):
    """An offer that is still open on a result. See `Play.hindsight`."""

    action: int
    step: int
    key: str
    sheet: str
    label: str


class Pending(Record):
    """A half-finished action."""

    action: int
    seat: str
    calls: list[Call]
    cause: int = 0  # the action that started this one
    stages_done: int = 0
    journal: Journal = field(default_factory=Journal)
    questions: list[Question] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)  # said so far by the running stage
    earlier: Journal = field(default_factory=Journal)  # of the action that this one corrects
    replays: dict[int, Replay] = field(default_factory=dict)  # by step
    earlier_forks: list[Precedent] = field(default_factory=list)  # not started again so far
    first_run: int = 0  # its number before it was run again, so that what it makes keeps its id
    answered_by: str = ""  # the name that the log credits for a fork

    @property
    def journals(self) -> list[Journal]:
        return [self.journal, *(call.journal for call in self.calls if call.journal)]

    @property
    def throws(self) -> list[Throw]:
        """Dice that have fallen, and are not in the log yet."""
        return [throw for journal in self.journals for throw in journal.throws.values()]


class Entry(Record):
    """One line of the log: a stage that was committed, or a request that led to none."""

    version: int
    seq: int
    at: str
    action: int  # the seq of the first entry of its action
    seat: str
    by: str
    name: str
    args: Values = field(default_factory=dict)
    cause: int = 0
    step: int = 0  # how many stages of its action came before
    lines: list[Line] = field(default_factory=list)
    throws: list[Throw] = field(default_factory=list)
    answers: dict[str, Values] = field(default_factory=dict)
    changes: list[Change] = field(default_factory=list)
    undoes: list[int] = field(default_factory=list)
    passing: bool = False  # news of a question, and no part of the story
    overruled: bool = False
    first_run: int = 0  # see `Pending`


class Table(Record):
    version: int
    game: str
    name: str
    state: dict[str, Any]  # the game's own record, as plain data
    seq: int = 0
    seats: dict[str, Seat] = field(default_factory=dict)
    pending: dict[int, Pending] = field(default_factory=dict)
    standing: dict[str, Values] = field(default_factory=dict)
    odds_hidden: bool = False
    hindsights: list[Hindsight] = field(default_factory=list)
    played: int = 0  # seconds of play so far, breaks left out
    last_at: int = 0  # by the wall clock, when `played` was brought up to date
    snoozed: dict[str, int] = field(default_factory=dict)  # overdue stages, until what `played`
    pause: int = 0  # while play is paused, the seq of the entry that said so
