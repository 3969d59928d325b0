"""Runs a stage at a table, where faces and answers come from people and may not be there yet."""

from collections.abc import Callable, Hashable, Sequence
from datetime import date
from random import Random
from time import time
from typing import Any, NoReturn, TypeVar

import msgspec
from msgspec.structs import replace

from oddtable.dice.odds import TooManyBranches
from oddtable.dice.sources import Dice, Faces, GivenDice, Hand, check_faces
from oddtable.engine.audience import ALL, GM, Sheet, Viewer
from oddtable.engine.explanation import Line
from oddtable.engine.fields import Field, Values
from oddtable.engine.play import Play, Thrown, Wait
from oddtable.engine.questions import Ask, Cast, Preview
from oddtable.errors import BadInput
from oddtable.table.formats import plain
from oddtable.table.records import Call, Hindsight, Pending, Question, Throw
from oddtable.table.sitting import Sitting, seat_of

T = TypeVar("T", bound=Hashable)


class Waiting(Exception):
    """The stage cannot go on until these are answered."""

    def __init__(self, questions: list[Question]) -> None:
        self.questions = questions


class Postponed(Exception):
    def __init__(self, call: Call) -> None:
        self.call = call


class TablePlay(Play[Any]):
    def __init__(self, sitting: Sitting, pending: Pending) -> None:
        self._call = pending.calls[0]
        super().__init__(
            sitting.snapshot.copy(),
            Viewer(pending.seat),
            pending.action,
            self._call.overruled,
            sitting.table.played,
        )
        self.today = date.fromtimestamp(sitting.table.last_at or time()).isoformat()
        self.game = sitting.game
        self.log = sitting.log
        self._sitting = sitting
        self._pending = pending
        self._journal = pending.journal
        self._ids_made = 0
        self._keys_used: list[str] = []
        self.later: list[Call] = []
        self.forks: list[Call] = []
        self.hindsights: list[Hindsight] = []

    def ask_each(self, asks: Sequence[Ask]) -> list[Values]:
        keys = [self._claim(ask) for ask in asks]
        answers = [self._answer(key, ask) for key, ask in zip(keys, asks, strict=True)]
        if None in answers:
            sealed = len(asks) > 1
            raise Waiting(
                [
                    replace(self._choice(key, ask), sealed=sealed, answered=answer is not None)
                    for key, ask, answer in zip(keys, asks, answers, strict=True)
                ]
            )
        return [answer for answer in answers if answer is not None]

    def throw(
        self, ask: Ask, plan: Callable[[Values], Cast[T]], to: str = ALL, wait: Wait = "always"
    ) -> Thrown[T]:
        key = self._claim(ask)
        journal = self._journal
        if key not in journal.throws:
            journal.throws[key] = self._fall(key, ask, plan, to, wait)
        fallen = journal.throws[key]
        choices = _defaults(ask.fields) | journal.answers.get(key, {})
        cast = msgspec.convert(fallen.cast, type(plan(choices)))
        return Thrown(cast, fallen.faces, cast.read(GivenDice(fallen.faces)), choices)

    def improvise(self, ask: Ask, fall: Callable[[str, Dice, Throw | None], Throw]) -> Throw:
        """A throw that waits for nobody, and whose dice are known only as they fall.

        `fall` gets the throw's key, the table's dice, and the throw that it corrects, if any.
        """
        key, earlier = self._claim(ask), self._pending.earlier
        if key not in self._journal.throws:
            kept = earlier.throws.pop(earlier.next_kept(key), None)
            self._journal.throws[key] = fall(key, self._sitting.dice, kept)
        else:  # replayed from the log, which the caller's marks on the dice must not reach
            self._journal.throws[key] = replace(self._journal.throws[key])
        return self._journal.throws[key]

    def hindsight(self, key: str, of: Sheet | None, label: str) -> bool:
        key = self._claim(Ask(key, of, label))
        if key in self._journal.answers:
            return True
        sheet = of.id if of else ""
        self.hindsights.append(Hindsight(self.action, self._pending.stages_done, key, sheet, label))
        return False

    def taker(self, key: str, offers: Sequence[tuple[Sheet, str]]) -> int | None:
        before = len(self.hindsights)
        if (at := super().taker(key, offers)) is not None:
            del self.hindsights[before:]
        return at

    def leaning(self, key: str, of: Sheet | None) -> Values:
        full = self._key(key, of)
        return self._journal.answers.get(full) or self._journal.drafts.get(full, {})

    def whim(self, key: str) -> Random:
        seed = {"seed": self._sitting.whims.getrandbits(48)}
        return Random(self._journal.answers.setdefault(self._key(key, None), seed)["seed"])

    def new_id(self, kind: str) -> str:
        self._ids_made += 1
        action = self._pending.first_run or self.action
        return f"{kind}-{action}-{self._pending.stages_done}-{self._ids_made}"

    def then(self, stage: Callable[..., None], *args: Any, **named: Any) -> None:
        self.later.append(self._call_of(stage, args, named))

    def fork(self, stage: Callable[..., None], *args: Any, **named: Any) -> None:
        self.forks.append(self._call_of(stage, args, named))

    def first(self, stage: Callable[..., None], *args: Any, **named: Any) -> NoReturn:
        raise Postponed(self._call_of(stage, args, named))

    def _call_of(self, stage: Callable[..., None], args: tuple[Any, ...], named: Values) -> Call:
        action = self._sitting.game.actions.of(stage)
        return Call(stage=action.name, args=action.store(*args, **named), seat=GM)

    def _key(self, key: str, of: Sheet | None) -> str:
        return f"{self._call.stage}/{key}/{of.id if of else GM}"

    def _claim(self, ask: Ask) -> str:
        """A stage may ask one person the same thing twice, as when two statuses are rolled."""
        key = self._key(ask.key, ask.of)
        repeats = self._keys_used.count(key)
        self._keys_used.append(key)
        return f"{key}/{repeats + 1}" if repeats else key

    def _answer(self, key: str, ask: Ask) -> Values | None:
        """The answer given, or the standing one, if it still fits the question."""
        given = self._journal.answers.get(key)
        if given is None and ask.habit:
            given = self._sitting.table.standing.get(self._key(ask.key, ask.of))
        if given is None:
            return None
        try:
            answer = _defaults(ask.fields) | {
                field.name: field.check(given[field.name])
                for field in ask.fields
                if given.get(field.name) is not None
            }
        except BadInput:
            self._journal.answers.pop(key, None)
            return None
        self._journal.answers[key] = answer
        return answer

    def _fall(
        self, key: str, ask: Ask, plan: Callable[[Values], Cast[T]], to: str, wait: Wait
    ) -> Throw:
        table, earlier = self._sitting.table, self._pending.earlier
        kept_as = earlier.next_kept(key)
        if kept := earlier.throws.get(kept_as):
            self._journal.drafts.setdefault(key, earlier.answers.get(kept_as, {}))
        typed = self._journal.typed.pop(key, None)
        choices = self._answer(key, ask)
        if choices is None:
            real_dice = not kept and table.seats[seat_of(table, ask.of)].real_dice
            if wait == "always" or (wait == "for real dice" and real_dice):
                question = self._question(key, ask)
                question.hands = plan(_defaults(question.fields)).hands
                if kept:
                    question.kept, question.for_gm = kept.faces, True
                raise Waiting([question])
            choices = _defaults(ask.fields)
        cast = plan(choices)
        faces = self._draw(cast.hands, kept) if typed is None else check_faces(typed, cast.hands)
        earlier.throws.pop(kept_as, None)
        return Throw(
            key=key,
            title=ask.title,
            hands=cast.hands,
            faces=faces,
            cast=plain(cast),
            typed=typed is not None or bool(kept and kept.typed),
            audience=to,
        )

    def _draw(self, hands: Sequence[Hand], kept: Throw | None) -> Faces:
        """A correction keeps its faces. It rolls only what it adds, and drops from the right."""
        old = GivenDice(kept.faces if kept else ())
        spare: dict[tuple[int, str], Faces] = {}
        for hand in kept.hands if kept else ():
            alike = (hand.sides, hand.role)
            spare[alike] = spare.get(alike, ()) + old.roll(hand.count, hand.sides)
        faces: Faces = ()
        for hand in hands:
            left = spare.get((hand.sides, hand.role), ())
            reused, spare[hand.sides, hand.role] = left[: hand.count], left[hand.count :]
            faces += reused + self._sitting.dice.roll(hand.count - len(reused), hand.sides)
        return faces

    def _choice(self, key: str, ask: Ask) -> Question:
        """On the way to dice that are kept, it starts from what was chosen the first time."""
        earlier = self._pending.earlier
        if not (earlier.throws and key in earlier.answers):
            return self._question(key, ask)
        self._journal.drafts.setdefault(key, earlier.answers[key])
        return replace(self._question(key, ask), for_gm=self.viewer.gm)

    def _question(self, key: str, ask: Ask) -> Question:
        draft = self._journal.drafts.get(key, {})
        fields = tuple(field.filled(draft) for field in ask.fields)
        return Question(
            id=f"{self.action}/{self._pending.stages_done}/{key}",
            key=key,
            sheet=ask.of.id if ask.of else None,
            title=ask.title,
            fields=fields,
            rule=ask.rule,
            preview=_preview(ask, _defaults(fields)),
            habit=self._key(ask.key, ask.of) if ask.habit else "",
        )


def _defaults(fields: Sequence[Field]) -> Values:
    return {field.name: field.value for field in fields}


def _preview(ask: Ask, choices: Values) -> Preview:
    try:
        return ask.preview(choices) if ask.preview else Preview()
    except TooManyBranches as too_long:
        return Preview((Line(str(too_long)),))
