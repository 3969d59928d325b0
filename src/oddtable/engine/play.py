"""What a rule may do: read and change the state, explain, ask, roll, and queue a later stage.

A stage runs again from its start whenever an answer arrives, on a fresh copy of the state. So it
must get every face and choice from here, and keep nothing elsewhere.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from random import Random
from typing import Any, Concatenate, Generic, Literal, NoReturn, ParamSpec, TypeVar

from msgspec import Struct

from oddtable.dice.sources import Faces
from oddtable.engine.audience import ALL, Sheet, Viewer
from oddtable.engine.explanation import Line, why
from oddtable.engine.fields import Option, Values, one_of, options
from oddtable.engine.questions import Ask, Cast, Plain
from oddtable.errors import Breach, Forbidden

S = TypeVar("S")
R = TypeVar("R")
P = ParamSpec("P")
T = TypeVar("T", bound=Hashable)
Wait = Literal["always", "for real dice", "never"]
YES_OR_NO = options({"yes": "Yes", "no": "No"})


class Thrown(Struct, Generic[T], frozen=True):
    cast: Any  # as it was when the dice fell, whatever has been edited since
    faces: Faces
    result: T
    choices: Values


class Play(ABC, Generic[S]):
    heard = True  # false where nobody reads the lines, so that a rule may skip wording them

    def __init__(
        self, state: S, viewer: Viewer, action: int, overruled: bool, now: int = 0
    ) -> None:
        self.state = state
        self.viewer = viewer  # who took the action
        self.action = action  # its number in the log
        self.now = now  # seconds of play so far, breaks left out
        self.today = ""  # at the table, the real date in ISO form
        self.lines: list[Line] = []
        self._overruled = overruled

    def tell(self, text: str, *rules: str, to: str = ALL) -> None:
        self.lines.append(Line(text, tuple(filter(None, rules)), to))

    def why(self, text: str, *rules: str, to: str = ALL) -> None:
        self.lines.append(why(text, *rules, to=to))

    def explain(self, lines: Iterable[Line]) -> None:
        self.lines += lines

    def forbid(self, reason: str, rule: str = "") -> None:
        """Refuse, unless the GM has allowed this action. Then the rule must be able to go on."""
        self.forbid_all([Breach(reason, rule)])

    def forbid_all(self, breaches: Sequence[Breach]) -> None:
        """Name them all at once, since the GM's leave covers them all. With none, go on."""
        if breaches and not self._overruled:
            raise Forbidden(*breaches[0], *breaches[1:])
        for reason, rule in breaches:
            self.why(f"Allowed by the GM, although: {reason}", rule)

    def recall(self, key: Hashable, plan: Callable[[], R]) -> R:
        """A plan that changes nothing, and follows from `key` alone. A forecast makes it once.

        Nobody may change what it returns. Tests compare forecasts with remembering turned off.
        """
        return plan()

    def ask(self, ask: Ask) -> Values:
        return self.ask_each([ask])[0]

    def choose(
        self,
        key: str,
        of: Sheet | None,
        title: str,
        among: Sequence[Option],
        rule: str = "",
        *,
        habit: bool = True,
    ) -> str:
        """The id of one option. The first is the default, and a lone one is not asked.

        Turn `habit` off where no standing answer could be right every time.
        """
        if len(among) == 1:
            return among[0].id
        ask = Ask(key, of, title, (one_of("choice", "Choice", among),), rule, habit=habit)
        return str(self.ask(ask)["choice"])

    def confirm(
        self, key: str, of: Sheet | None, title: str, rule: str = "", *, default: bool = True
    ) -> bool:
        return self.choose(key, of, title, YES_OR_NO[:: 1 if default else -1], rule) == "yes"

    def hindsight(self, key: str, of: Sheet | None, label: str) -> bool:
        """An offer that nothing waits on: it is a chip on the result, until something else happens.

        False at first. If the chip is tapped, the action is taken back and run again with the same
        dice and answers, and then this is true. Where nobody could tap it, it stays false.
        With no sheet, it is for the GM alone.
        """
        return False

    def taker(self, key: str, offers: Sequence[tuple[Sheet, str]]) -> int | None:
        """A `hindsight` for each of several sheets, of which one is enough. Which took it up?"""
        taken = (at for at, (of, label) in enumerate(offers) if self.hindsight(key, of, label))
        return next(taken, None)

    def die(self, key: str, of: Sheet | None, title: str, sides: int = 6, to: str = ALL) -> int:
        return self.roll(key, of, title, Plain(1, sides), to).result[0]

    def roll(
        self, key: str, of: Sheet | None, title: str, cast: Cast[T], to: str = ALL
    ) -> Thrown[T]:
        """A roll with nothing to choose. It waits only for someone who rolls real dice."""
        return self.throw(Ask(key, of, title), lambda _: cast, to, "for real dice")

    @abstractmethod
    def throw(
        self, ask: Ask, plan: Callable[[Values], Cast[T]], to: str = ALL, wait: Wait = "always"
    ) -> Thrown[T]:
        """Let someone make their choices, and roll the dice that those choices give."""

    @abstractmethod
    def ask_each(self, asks: Sequence[Ask]) -> list[Values]:
        """Ask several people at once. Every answer stays sealed until the last is in."""

    @abstractmethod
    def leaning(self, key: str, of: Sheet | None) -> Values:
        """What has been chosen so far in a question, for fields that depend on each other."""

    @abstractmethod
    def whim(self, key: str) -> Random:
        """Chance that is not a roll in the game, such as a random name."""

    @abstractmethod
    def new_id(self, kind: str) -> str: ...

    @abstractmethod
    def then(
        self, stage: Callable[Concatenate["Play[S]", P], None], *args: P.args, **named: P.kwargs
    ) -> None:
        """Run a stage after this one is committed, ahead of those that earlier stages queued."""

    @abstractmethod
    def fork(
        self, stage: Callable[Concatenate["Play[S]", P], None], *args: P.args, **named: P.kwargs
    ) -> None:
        """Start an action of its own, unless the very same one is waiting already.

        It holds nobody up, and is undone with this one.
        """

    @abstractmethod
    def first(
        self, stage: Callable[Concatenate["Play[S]", P], None], *args: P.args, **named: P.kwargs
    ) -> NoReturn:
        """Drop what this stage has done, run another, and then start this one again."""
