"""Making an Action or a Save at the table: the card, its odds, and the roll."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from operator import attrgetter

from msgspec import Struct

from oddtable.dice.odds import odds
from oddtable.engine.audience import ALL, GM, PLAYERS
from oddtable.engine.effects import Modifier, total
from oddtable.engine.explanation import Line, signed, why
from oddtable.engine.fields import Field, Values, flag, number, one_of, options
from oddtable.engine.play import Thrown, Wait
from oddtable.engine.questions import Ask, Chances, Preview, chances
from oddtable.games.action_points.check import Check, Die, Kind, Rolled, outrolls, succeeds
from oddtable.games.action_points.world import (
    ATTRIBUTES,
    MOST_ADVANTAGE,
    SHORT,
    Attribute,
    Creature,
    LastRoll,
    Playing,
)
from oddtable.games.cairn_family.damage import read_damage

MOST_OBJECTS = 6
_scores_of = attrgetter(*ATTRIBUTES)


def edge(amount: int, label: str, rule: str) -> Modifier:
    """Advantage on the d20, or Disadvantage below zero."""
    return Modifier("advantage", amount, label, rule)


@lru_cache(maxsize=256)
def die_of(name: str, dice: str, advantage: int) -> Die:
    return Die(name, read_damage(dice), advantage)


class _Object(Struct, frozen=True):
    """An item whose die could go into a roll."""

    id: str
    name: str
    dice: str
    is_weapon: bool
    used: bool  # from the start


class Attempt(Struct):
    """A roll as the rules set it up. The card's choices turn it into a `Check`."""

    creature: Creature
    kind: Kind
    attribute: Attribute
    given: Sequence[Modifier] = ()
    using: Sequence[str] = ()  # the items whose dice are in from the start
    bare: bool = False  # the rule fixes the attribute, and no object helps
    armed: bool = False  # it has a Weapon Die, so no other weapon helps
    objects: tuple[_Object, ...] = ()  # found among the creature's items

    def __post_init__(self) -> None:
        found = []
        for it in () if self.bare else self.creature.items.values():
            if (not self.armed) if it.damage else it.die:
                dice, used = it.damage or f"d{it.die}", it.id in self.using
                found.append(_Object(it.id, it.name, dice, bool(it.damage), used))
        if self.using:
            found.sort(key=lambda each: not each.used)
        self.objects = tuple(found[:MOST_OBJECTS])

    def fields(self) -> tuple[Field, ...]:
        return _card(() if self.bare else _scores_of(self.creature), self.attribute, self.objects)

    def check(self, choices: Values, *more: Modifier, weapon: Die | None = None) -> Check:
        creature, attribute = self.creature, choices.get("attribute", self.attribute)
        edges = [*self.given, *more]
        if creature.advantage:
            edges.append(edge(creature.advantage, "gained beforehand", "ap.gain-advantage"))
        if situation := choices.get("advantage"):
            edges.append(edge(situation, "from the situation", ""))
        advantage, reasons = _netted(tuple(edges)) if edges else (0, ())
        dice: tuple[Die, ...] = ()
        for each in self.objects:
            if choices.get(f"use-{each.id}", each.used):
                own_advantage = choices.get(f"advantage-{each.id}", 0)
                dice += (die_of(each.name, each.dice, own_advantage),)
        return Check(creature.score(attribute), SHORT[attribute], advantage, weapon, dice, reasons)


@lru_cache(maxsize=256)
def _netted(edges: tuple[Modifier, ...]) -> tuple[int, tuple[Line, ...]]:
    reasons = (why(f"{signed(e.amount)} Advantage: {e.label}", e.rule) for e in edges if e.amount)
    return total(edges, "advantage"), tuple(reasons)


@lru_cache(maxsize=2048)
def _card(
    scores: tuple[int, ...], attribute: Attribute, objects: tuple[_Object, ...]
) -> tuple[Field, ...]:
    fields = []
    if scores:
        labels = {str(a): f"{SHORT[a]} {n}" for a, n in zip(ATTRIBUTES, scores, strict=True)}
        fields.append(one_of("attribute", "Attribute", options(labels), attribute))
    fields.append(advantage_field("advantage", "Advantage on the d20", rare=False))
    for each in objects:
        label, rare = f"{each.name}: +{read_damage(each.dice)}", each.is_weapon and not each.used
        fields.append(flag(f"use-{each.id}", label, each.used, rare=rare))
        fields.append(advantage_field(f"advantage-{each.id}", f"Advantage on {each.name}"))
    return tuple(fields)


@lru_cache(maxsize=256)
def advantage_field(name: str, label: str, *, rare: bool = True) -> Field:
    return number(name, label, -MOST_ADVANTAGE, MOST_ADVANTAGE, rare=rare)


def roll_check(
    play: Playing,
    attempt: Attempt,
    title: str,
    rule: str,
    odds_of: Callable[[Check, Values], Iterable[Chances]],
    *,
    fields: Iterable[Field] = (),
    plan: Callable[[Values], Check] | None = None,
    wait: Wait = "always",
) -> Thrown[Rolled]:
    """A foe's dice and total are secret, as they would give its score away."""
    creature, check_of = attempt.creature, plan or attempt.check
    to = creature.numbers_audience

    def preview(choices: Values) -> Preview:
        check = check_of(choices)
        return Preview((Line(check.formula()), *check.reasons), tuple(odds_of(check, choices)))

    ask = Ask("check", creature.asked, title, (*attempt.fields(), *fields), rule, preview)
    thrown = play.throw(ask, check_of, to, wait)
    if play.heard:
        play.explain(thrown.cast.explain(thrown.faces, attempt.kind, to))
    creature.advantage = 0
    creature.last = LastRoll(action=play.action, extraordinary=thrown.result.natural in (1, 20))
    return thrown


def announce(play: Playing, creature: Creature, rolled: Rolled, text: str, *rules: str) -> None:
    """`text` has `{}` where the total goes, which players do not get for a secret roll."""
    before, _, after = text.rpartition("{}")
    to = creature.numbers_audience
    play.tell(f"{before} with {rolled.total}{after}", *rules, to=to)
    if to == GM and creature.audience == ALL:
        play.tell(before + after, *rules, to=PLAYERS)
    if rolled.natural in (1, 20):
        news = f"A natural {rolled.natural}: the GM says what extraordinary thing happens."
        play.tell(news, "check.natural", to=to)


def odds_of_saving(check: Check, against: int, secret: bool, guess: Check) -> Iterator[Chances]:
    """Where the total to beat is secret, players get their odds against a roll of `guess`."""
    yield _odds_of_beating(check, "save", against, f"against {against}", GM if secret else ALL)
    if secret:
        yield odds_of_outrolling(check, "save", guess, PLAYERS)


def odds_of_outrolling(check: Check, kind: Kind, rival: Check, to: str) -> Chances:
    p = odds(lambda dice: dice.step(outrolls, kind, check, rival)).chance(bool)
    return _outcome(p, f"against an ordinary {rival.formula()}", to)


def _odds_against_dc(
    play: Playing, check: Check, kind: Kind, dc: int, hidden: bool
) -> Iterator[Chances]:
    yield _odds_of_beating(check, kind, dc, f"against {dc}", GM if hidden else ALL)
    if hidden:
        average = play.state.house_rules.average_dc
        guess = f"if the secret number to beat is an average {average}"
        yield _odds_of_beating(check, kind, average, guess, PLAYERS)


def _odds_of_beating(check: Check, kind: Kind, against: int, assumes: str, to: str) -> Chances:
    return _outcome(check.totals().chance(lambda e: succeeds(kind, e, against)), assumes, to)


def _outcome(p: Fraction, assumes: str, to: str) -> Chances:
    return chances("Outcome", (("Success", p, "good"), ("Failure", 1 - p, "bad")), assumes, to)


@lru_cache(maxsize=256)
def _dc_fields(dc: int, hidden: bool) -> tuple[Field, Field]:
    return (
        number("dc", "DC", 0, 99, dc, owner=GM),
        flag("hidden", "Hide the DC", hidden, owner=GM, rare=True),
    )


def against_dc(
    play: Playing,
    attempt: Attempt,
    title: str,
    rule: str,
    dc: int | None = None,
    *,
    hidden: bool = False,
    wait: Wait = "always",
    fields: Iterable[Field] = (),
) -> bool:
    """Roll against a DC that the GM may change, or hide, while the card is open."""
    creature, kind = attempt.creature, attempt.kind
    dc = play.state.house_rules.average_dc if dc is None else dc
    thrown = roll_check(
        play,
        attempt,
        title,
        rule,
        lambda check, chosen: _odds_against_dc(play, check, kind, chosen["dc"], chosen["hidden"]),
        fields=(*fields, *_dc_fields(dc, hidden)),
        wait=wait,
    )
    dc, rolled = thrown.choices["dc"], thrown.result
    passed = succeeds(kind, rolled.total, dc)
    if not play.heard:
        return passed
    announce(play, creature, rolled, f"{title}: {'success' if passed else 'failure'}{{}}.", rule)
    text = f"{rolled.total} had to {'reach' if kind == 'action' else 'exceed'} DC {dc}"
    if thrown.choices["hidden"]:
        play.why(text, f"{kind}.dice-check", "check.hidden-dc", to=GM)
    else:
        play.why(text, f"{kind}.dice-check", to=creature.numbers_audience)
    return passed
