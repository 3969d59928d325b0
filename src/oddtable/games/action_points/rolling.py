"""Making an Action or a Save at the table: the card, its odds, and the roll."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from oddtable.engine.audience import ALL, GM, PLAYERS
from oddtable.engine.effects import Modifier, total
from oddtable.engine.explanation import Line, signed, why
from oddtable.engine.fields import Field, Values, flag, number, one_of, options
from oddtable.engine.play import Thrown, Wait
from oddtable.engine.questions import Ask, Chances, Preview, chances
from oddtable.games.action_points.check import Check, Die, Kind, Rolled, succeeds
from oddtable.games.action_points.world import (
    ATTRIBUTES,
    MOST_ADVANTAGE,
    SHORT,
    Attribute,
    Creature,
    Item,
    LastRoll,
    Playing,
)
from oddtable.games.cairn_family.damage import read_damage

MOST_OBJECTS = 6


def edge(amount: int, label: str, rule: str) -> Modifier:
    """Advantage on the d20, or Disadvantage below zero."""
    return Modifier("advantage", amount, label, rule)


def object_die(item: Item, advantage: int = 0) -> Die:
    return Die(item.name, read_damage(item.damage or f"d{item.die}"), advantage)


@dataclass
class Attempt:
    """A roll as the rules set it up. The card's choices turn it into a `Check`."""

    creature: Creature
    kind: Kind
    attribute: Attribute
    given: Sequence[Modifier] = ()
    using: Sequence[str] = ()  # the items whose dice are in from the start
    bare: bool = False  # the rule fixes the attribute, and no object helps
    without: Sequence[str] = ()

    @property
    def objects(self) -> list[Item]:
        items = () if self.bare else self.creature.items.values()
        usable = [it for it in items if (it.damage or it.die) and it.id not in self.without]
        return sorted(usable, key=lambda item: item.id not in self.using)[:MOST_OBJECTS]

    def fields(self) -> Iterator[Field]:
        if not self.bare:
            scores = {str(a): f"{SHORT[a]} {self.creature.score(a)}" for a in ATTRIBUTES}
            yield one_of("attribute", "Attribute", options(scores), self.attribute)
        yield advantage_field("advantage", "Advantage on the d20", rare=False)
        for item in self.objects:
            used, label = item.id in self.using, f"{item.name}: +{object_die(item).dice}"
            yield flag(f"use-{item.id}", label, used, rare=bool(item.damage) and not used)
            yield advantage_field(f"advantage-{item.id}", f"Advantage on {item.name}")

    def check(self, choices: Values, *more: Modifier, weapon: Die | None = None) -> Check:
        attribute = choices.get("attribute", self.attribute)
        edges = [
            *self.given,
            *more,
            edge(self.creature.advantage, "gained beforehand", "ap.gain-advantage"),
            edge(choices.get("advantage", 0), "from the situation", ""),
        ]
        return Check(
            self.creature.score(attribute),
            SHORT[attribute],
            total(edges, "advantage"),
            weapon,
            tuple(
                object_die(item, choices.get(f"advantage-{item.id}", 0))
                for item in self.objects
                if choices.get(f"use-{item.id}", item.id in self.using)
            ),
            tuple(
                why(f"{signed(e.amount)} Advantage: {e.label}", e.rule) for e in edges if e.amount
            ),
        )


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


def odds_against(
    play: Playing, check: Check, kind: Kind, against: int, secret: bool
) -> Iterator[Chances]:
    """Where the number to beat is secret, players get their odds against an average one."""
    yield odds_of_beating(check, kind, against, f"against {against}", GM if secret else ALL)
    if secret:
        average = play.state.house_rules.average_dc
        guess = f"if the secret number to beat is an average {average}"
        yield odds_of_beating(check, kind, average, guess, PLAYERS)


def odds_of_beating(check: Check, kind: Kind, against: int, assumes: str, to: str) -> Chances:
    p = check.totals().chance(lambda total: succeeds(kind, total, against))
    return chances("Outcome", (("Success", p, "good"), ("Failure", 1 - p, "bad")), assumes, to)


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
        lambda check, chosen: odds_against(play, check, kind, chosen["dc"], chosen["hidden"]),
        fields=(
            *fields,
            number("dc", "DC", 0, 99, dc, owner=GM),
            flag("hidden", "Hide the DC", hidden, owner=GM, rare=True),
        ),
        wait=wait,
    )
    dc, rolled = thrown.choices["dc"], thrown.result
    passed = succeeds(kind, rolled.total, dc)
    announce(play, creature, rolled, f"{title}: {'success' if passed else 'failure'}{{}}.", rule)
    text = f"{rolled.total} had to {'reach' if kind == 'action' else 'exceed'} DC {dc}"
    if thrown.choices["hidden"]:
        play.why(text, f"{kind}.dice-check", "check.hidden-dc", to=GM)
    else:
        play.why(text, f"{kind}.dice-check", to=creature.numbers_audience)
    return passed
