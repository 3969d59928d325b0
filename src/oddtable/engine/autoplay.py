"""Plays a table's own actions by itself, on one state in memory, with seeded dice.

Nothing waits, so no stage runs twice. Stages get the very objects that queued them, and are not
checked against a form: tests play the same seeds the table's way, and compare.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from random import Random
from typing import Any, Concatenate, NoReturn, ParamSpec, TypeVar

from oddtable.dice.sources import Faces, GivenDice, describe, sides_of
from oddtable.engine.audience import ALL, THE_GM, Sheet
from oddtable.engine.explanation import Line
from oddtable.engine.fields import Values
from oddtable.engine.play import Play, Thrown, Wait
from oddtable.engine.questions import Ask, Cast
from oddtable.errors import Refusal

S = TypeVar("S")
P = ParamSpec("P")
T = TypeVar("T", bound=Hashable)
R = TypeVar("R")
Stage = Callable[..., object]
Call = tuple[Stage, tuple[Any, ...], Values]
Habit = Callable[[Ask], Values]

MOST_STEPS = 100_000  # in one fight: its stages, and its dice, of which a crowd's blasts roll many
MOST_REMEMBERED = 20_000


class Stalled(Exception):
    """The fight is too long to play out, or the rules go round without ending a turn."""


class _Postponed(Exception):
    def __init__(self, call: Call) -> None:
        self.call = call


class Memory:
    """What one forecast's fights have worked out already. It forgets, so that it stays small."""

    def __init__(self) -> None:
        self.plans: dict[Hashable, Any] = {}
        self.casts: dict[Cast[Any], tuple[list[int], dict[Faces, Any]]] = {}
        self.readings = 0

    def trim(self) -> None:
        if len(self.plans) > MOST_REMEMBERED:
            self.plans.clear()
        if len(self.casts) + self.readings > MOST_REMEMBERED:
            self.casts.clear()
            self.readings = 0


class Autoplay(Play[S]):
    """One fight. A question gets its defaults, but for what `intend` or a habit has chosen."""

    def __init__(
        self, state: S, chance: Random, memory: Memory | None = None, *, heard: bool = True
    ) -> None:
        super().__init__(state, THE_GM, action=10**9, overruled=False)  # past any table's log
        self.heard = heard
        self.chance = chance
        self.habits: dict[str, Habit] = {}  # by a question's key
        self.seized: Collection[str] = ()  # the keys of the hindsights that are taken up
        self.skipped: set[Stage] = set()  # stages that are left out, such as morale's
        self.tidy: Callable[[S], None] | None = None  # after each stage, where a fight needs it
        self._memory = memory or Memory()
        self._intents: dict[tuple[str, str], Values] = {}
        self._later: list[Call] = []
        self._forks: list[Call] = []
        self._last_action = self.action
        self._steps = self._ids_made = 0

    def do(
        self, action: Callable[Concatenate[Play[S], P], object], *args: P.args, **named: P.kwargs
    ) -> bool:
        """Take an action, and all that follows from it. False if the rules refuse it.

        A refusal takes nothing back, so a tactic should ask only for what is allowed.
        """
        done = self._carry_out((action, args, named))
        self._intents.clear()
        return done

    def intend(self, key: str, of: Sheet | None, choices: Values) -> None:
        """Fill in a card of the next action, ahead of its being asked."""
        self._intents[key, of.id if of else ""] = choices

    def _carry_out(self, asked: Call) -> bool:
        self.action = number = self._last_action = self._last_action + 1
        calls, allowed = [asked], True
        while calls:
            call = calls.pop()
            self._steps += 1
            if self._steps > MOST_STEPS:
                raise Stalled
            later: list[Call] = []
            forks: list[Call] = []
            self._later, self._forks = later, forks
            try:
                self._run(call)
            except _Postponed as postponed:
                calls += (call, postponed.call)
                continue
            except Refusal as refusal:
                self.why(f"Dropped: {refusal}")
                allowed = allowed and call is not asked
                continue
            if self.tidy:
                self.tidy(self.state)
            if later:
                calls += reversed(later)
            for fork in forks:
                self._carry_out(fork)
                self.action = number
        return allowed

    def _run(self, call: Call) -> None:
        call[0](self, *call[1], **call[2])

    def then(self, stage: Stage, *args: Any, **named: Any) -> None:
        if stage not in self.skipped:
            self._later.append((stage, args, named))

    def fork(self, stage: Stage, *args: Any, **named: Any) -> None:
        if stage not in self.skipped and (stage, args, named) not in self._forks:
            self._forks.append((stage, args, named))

    def first(self, stage: Stage, *args: Any, **named: Any) -> NoReturn:
        raise _Postponed((stage, args, named))

    def tell(self, text: str, *rules: str, to: str = ALL) -> None:
        if self.heard:
            super().tell(text, *rules, to=to)

    def why(self, text: str, *rules: str, to: str = ALL) -> None:
        if self.heard:
            super().why(text, *rules, to=to)

    def explain(self, lines: Iterable[Line]) -> None:
        if self.heard:
            super().explain(lines)

    def recall(self, key: Hashable, plan: Callable[[], R]) -> R:
        plans = self._memory.plans
        try:
            known: R = plans[key]
        except KeyError:
            known = plans[key] = plan()
        return known

    def leaning(self, key: str, of: Sheet | None) -> Values:
        return self._intents.get((key, of.id if of else ""), {})

    def ask(self, ask: Ask) -> Values:
        choices = {field.name: field.value for field in ask.fields}
        if habit := self.habits.get(ask.key):
            choices |= habit(ask)
        if self._intents:
            choices |= self._intents.pop((ask.key, ask.of.id if ask.of else ""), {})
        return choices

    def ask_each(self, asks: Sequence[Ask]) -> list[Values]:
        return [self.ask(each) for each in asks]

    def hindsight(self, key: str, of: Sheet | None, label: str) -> bool:
        return key in self.seized

    def throw(
        self, ask: Ask, plan: Callable[[Values], Cast[T]], to: str = ALL, wait: Wait = "always"
    ) -> Thrown[T]:
        choices = self.ask(ask)
        return self._fall(ask.title, plan(choices), choices)

    def roll(
        self, key: str, of: Sheet | None, title: str, cast: Cast[T], to: str = ALL
    ) -> Thrown[T]:
        return self._fall(title, cast, {})

    def _fall(self, title: str, cast: Cast[T], choices: Values) -> Thrown[T]:
        memory, random = self._memory, self.chance.random
        if (known := memory.casts.get(cast)) is None:
            known = memory.casts[cast] = (sides_of(cast.hands), {})
        sides, readings = known
        self._steps += len(sides)
        faces = tuple([int(random() * each) + 1 for each in sides])
        try:
            result = readings[faces]
        except KeyError:
            result = readings[faces] = cast.read(GivenDice(faces))
            memory.readings += 1
        if self.heard and faces:
            self.why(f"{title}: {' '.join(map(str, faces))} on {describe(cast.hands)}")
        return Thrown(cast, faces, result, choices)

    def whim(self, key: str) -> Random:
        return self.chance

    def new_id(self, kind: str) -> str:
        self._ids_made += 1
        return f"{kind}-{self.chance.getrandbits(32):x}-{self._ids_made}"
