"""The moments at which scars and mishaps speak, and how their marks come and go."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Any, Literal, TypeVar

from msgspec import Struct

from oddtable.engine.effects import Effect, Effects, Modifier, Moment, having
from oddtable.engine.questions import Plain
from oddtable.games.action_points.tables import RULES
from oddtable.games.action_points.world import MOST_SCORE, SHORT, Creature, Item, Mark, Playing

C = TypeVar("C")
R = TypeVar("R")
Deed = Literal["act", "move", "cast"]


class Bearer(Struct, frozen=True):
    """Someone to whom a scar or a mishap is doing something, with the means to do it."""

    play: Playing
    creature: Creature
    effect: str
    fatigue: int = 0  # what the spell behind a mishap has just cost
    days: int = 0  # that have just gone by

    @property
    def rule(self) -> str:
        return self.effect.partition("/")[0]

    @property
    def title(self) -> str:
        return RULES[self.rule].title

    def tell(self, text: str) -> None:
        who = self.creature
        self.play.tell(f"{who.name} {text}", self.rule, to=who.numbers_audience)

    def roll(self, count: int, sides: int, purpose: str) -> int:
        who = self.creature
        title = f"{who.name} rolls for {purpose} ({self.title})"
        cast = Plain(count, sides)
        return sum(self.play.roll("mark", who.asked, title, cast, who.numbers_audience).result)

    def mark(self, note: str = "", variant: str = "", **more: Any) -> None:
        """A trait does not stack, but each wound is mended, and pays, by itself."""
        effect = self.rule + variant
        if "remedy" not in more and (old := self.creature.mark(effect)):
            self.creature.marks.remove(old)
        id = self.play.new_id("mark")
        self.creature.marks.append(Mark(id=id, effect=effect, name=self.title, note=note, **more))

    def set_maximum(self, number: str, value: int) -> None:
        who, value = self.creature, max(min(value, MOST_SCORE), 0)
        self.tell(f"has maximum {SHORT[number]} {who.score(f'max_{number}')} → {value}.")
        setattr(who, f"max_{number}", value)
        setattr(who, number, min(who.score(number), value))

    def try_to_beat(self, number: str, count: int) -> None:
        """Some d6s replace a maximum, if they come out higher."""
        rolled = self.roll(count, 6, f"maximum {SHORT[number]}")
        if rolled > (most := self.creature.score(f"max_{number}")):
            self.set_maximum(number, rolled)
        else:
            self.tell(f"rolls {rolled}, and keeps maximum {SHORT[number]} {most}.")

    def grow(self, number: str, sides: int, *, current_too: bool = False) -> None:
        who, gain = self.creature, self.roll(1, sides, f"more {SHORT[number]}")
        self.set_maximum(number, who.score(f"max_{number}") + gain)
        if current_too:
            setattr(who, number, min(who.score(number) + gain, MOST_SCORE))

    def lose(self, number: str, amount: int) -> None:
        before = self.creature.score(number)
        setattr(self.creature, number, max(before - amount, 0))
        self.tell(f"loses {amount} {SHORT[number]}: {before} → {self.creature.score(number)}.")


EFFECTS = Effects()
_lineup = lru_cache(maxsize=1024)(EFFECTS.lineup)
EFFECTS.on_change(_lineup.cache_clear)
GAINED: Moment[Bearer, None] = Moment("the scar or mishap strikes")
HEALED: Moment[Bearer, None] = Moment("its mark is healed, or runs out")
SETTLED: Moment[Bearer, None] = Moment("the bearer's gear or numbers have changed")
DIED: Moment[Bearer, None] = Moment("the bearer has died")
DAYS_PASSED: Moment[Bearer, None] = Moment("midnight has gone by")
SPELL_CAST: Moment[Bearer, None] = Moment("the bearer has cast a spell")
CRITICAL_PASSED: Moment[Bearer, None] = Moment("a critical damage save is passed")
CRITICAL_FAILED: Moment[Bearer, None] = Moment("a critical damage save is failed")
TRAITS: Moment[Creature, Modifier] = Moment("the bearer's standing numbers are read")
ATTACKED: Moment[Item, Modifier] = Moment("a weapon is aimed at the bearer")
BARRED: Moment[Deed, tuple[str, str]] = Moment("the bearer tries something: why not, and the rule")


def gather(moment: Moment[C, R], creature: Creature, context: C) -> list[R]:
    found: list[R] = []
    for handler in _lineup(moment, _active(creature)) if creature.marks else ():
        found += handler(context) or ()
    return found


def trait(creature: Creature, stat: str) -> list[Modifier]:
    return having(gather(TRAITS, creature, creature), stat) if creature.marks else []


def happen(moment: Moment[Bearer, None], play: Playing, creature: Creature, days: int = 0) -> None:
    if not (creature.marks and _lineup(moment, active := _active(creature))):
        return
    for effect in dict.fromkeys(active):
        EFFECTS.gather(moment, [effect], Bearer(play, creature, effect, days=days))


def _active(creature: Creature) -> tuple[str, ...]:
    return tuple([mark.effect for mark in creature.marks if not mark.healed])


def entry(rule: str) -> Callable[[Callable[[Bearer], None]], Effect]:
    """Declare a row of a table by what it does when it strikes. The name becomes its effect."""

    def declare(strike: Callable[[Bearer], None]) -> Effect:
        EFFECTS(rule).on(GAINED)(strike)
        return EFFECTS(rule)

    return declare


def bars(effect: Effect, deed: Deed, reason: str) -> None:
    @effect.on(BARRED)
    def _refuse(tried: Deed) -> Iterator[tuple[str, str]]:
        if deed in (tried, "act"):
            yield reason, effect.rule


@cache
def _row(table: str, number: int) -> str:
    return next(id for id in RULES if id.startswith(f"{table}.{number:02}-") and id in EFFECTS)


def befall(play: Playing, creature: Creature, table: str, number: int, fatigue: int = 0) -> None:
    """Apply a row of the `scar` or `mishap` table."""
    rule = _row(table, number)
    bearer = Bearer(play, creature, rule, fatigue)
    bearer.tell(f"takes {table} {number}, {bearer.title}. {RULES[rule].summary}")
    EFFECTS.gather(GAINED, [rule], bearer)
