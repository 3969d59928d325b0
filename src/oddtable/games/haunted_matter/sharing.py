"""Splitting an attack's successes among several foes, and the odds of doing so."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from oddtable.dice.odds import Odds
from oddtable.engine.effects import Modifier, Moment, total
from oddtable.engine.explanation import Line
from oddtable.engine.fields import Option, one_of
from oddtable.engine.questions import Ask, Chances
from oddtable.engine.rehearsal import Rehearsal
from oddtable.errors import BadInput
from oddtable.games.haunted_matter.contexts import Attempt, Rolled
from oddtable.games.haunted_matter.damage import aimed_at
from oddtable.games.haunted_matter.exchange import damage_chances, exchange_chances
from oddtable.games.haunted_matter.moments import SHARING, first, gather
from oddtable.games.haunted_matter.pool import modifiers_of
from oddtable.games.haunted_matter.result import Result
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Character, Foe, Playing

SPREADING: Moment[Rolled, Line] = Moment("why an attack's successes may not all go to one foe")


def _others(rolled: Rolled) -> list[Foe]:
    """Those besides the target who may be hit."""
    if not (foes := gather(SHARING, rolled.character, rolled, rolled.attempt.weapon)):
        return []
    offered = {each.id for each in foes}
    return [e for e in rolled.world.enemies if e.id in offered and e is not rolled.attempt.target]


def shares(rolled: Rolled) -> list[tuple[Foe, int]]:
    """Who gets how many successes. An optional split spares foes who are harder to hit."""
    play, attempt, successes = rolled.play, rolled.attempt, rolled.successes
    target, others = attempt.target, _others(rolled)
    assert isinstance(target, Foe)
    spread = first(SPREADING, rolled.character, rolled, attempt.weapon) if others else None
    if others and not spread:
        hardest = min(total(_against(attempt, target), Stat.DICE), 0)
        others = [foe for foe in others if total(_against(attempt, foe), Stat.DICE) >= hardest]
    if not others or successes < 2:
        return [(target, successes)]
    proposed = [target] * (successes - 1) + [others[0] if spread else target]
    if spread and len(others) == 1 and successes == 2:
        chosen = [foe.id for foe in proposed]
    else:
        among = [foe for foe in play.state.enemies if foe is target or foe in others]
        chosen = assign_hits(play, attempt.character, among, proposed, "damage.successes")
    if spread:
        if len(set(chosen)) < 2:
            raise BadInput(spread.text)
        play.why(spread.text, *spread.rules)
    return [(play.state.foes[id], dice) for id, dice in Counter(chosen).items()]


def attack_chances(attempt: Attempt, results: Odds[Result]) -> Iterator[Chances]:
    """An attack that must be split is charted as `shares` first proposes it."""
    best = max((result for result, _ in results), key=lambda result: result.successes)
    rolled = Rolled(Rehearsal(attempt.world), attempt, best)
    others = first(SPREADING, attempt.actor, rolled, attempt.weapon) and _others(rolled)
    if not others:
        yield from exchange_chances(attempt, results)
        return

    def splits(result: Result) -> bool:
        return not result.failed and result.successes > 1

    kept = results.map(lambda result: replace(result, successes=result.successes - splits(result)))
    yield from exchange_chances(attempt, kept)
    shed: Odds[int | None] = results.map(lambda result: 1 if splits(result) else None)
    for chart in damage_chances(f"Damage to {others[0].name}", aimed_at(attempt, others[0]), shed):
        yield replace(chart, assumes=f"{chart.assumes}, if one success goes to it")


def _against(attempt: Attempt, foe: Foe) -> list[Modifier]:
    """The modifiers that come of having this foe as the target."""
    anyway = modifiers_of(aimed_at(attempt, None))
    return [each for each in modifiers_of(aimed_at(attempt, foe)) if each not in anyway]


def assign_hits(
    play: Playing, character: Character, among: list[Foe], proposed: list[Foe], rule: str
) -> list[str]:
    choices = [Option(foe.id, foe.name) for foe in among]
    fields = tuple(
        one_of(f"success-{place}", f"Success {place}", choices, foe.id)
        for place, foe in enumerate(proposed, 1)
    )
    return list(play.ask(Ask("assign", character, "Who is hit?", fields, rule)).values())
