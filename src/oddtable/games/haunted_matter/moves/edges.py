"""Dice that a move has won or lost for later social tests. The roller says when one applies."""

from collections.abc import Iterator

from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import signed
from oddtable.engine.fields import Field, flag
from oddtable.games.haunted_matter.contexts import Attempt, Rolled
from oddtable.games.haunted_matter.lasting import begin, end
from oddtable.games.haunted_matter.moments import OFFERS, POOL, ROLLED, always, effect
from oddtable.games.haunted_matter.moves.catalog import Edge
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Character, Lasting, Playing

EDGE, ONCE = "/edge", "/edge-once"
_edges = always("roll.advantage/edges", needs=Need.PEOPLE)


def give_edge(play: Playing, character: Character, edge: Edge, about: str, rule: str) -> None:
    id = rule + (ONCE if edge.once else EDGE)
    for each in play.state.party if edge.party else [character]:
        begin(each, Lasting(id, edge.name, edge.until, detail=about, amount=edge.dice))
    who = "Everyone" if edge.party else character.name
    tests = "one social test" if edge.once else "social tests"
    play.tell(f"{who} has {signed(edge.dice)} die on {tests}: {edge.name.lower()}.", rule)


def _held(attempt: Attempt) -> dict[str, Lasting]:
    """By the name of its field."""
    edges = (each for each in attempt.actor.lasting if each.effect.endswith((EDGE, ONCE)))
    return {f"edge-{at}": e for at, e in enumerate(edges)} if attempt.group == "social" else {}


def _taken(attempt: Attempt) -> list[Lasting]:
    return [edge for name, edge in _held(attempt).items() if attempt.chose(name)]


@_edges.on(OFFERS)
def _offer(attempt: Attempt) -> Iterator[Field]:
    for name, edge in _held(attempt).items():
        label = f"{edge.name}: {signed(edge.amount)} die"
        yield flag(name, label, hint=edge.detail, rule=effect(edge.effect).rule)


@_edges.on(POOL)
def _count(attempt: Attempt) -> Iterator[Modifier]:
    for edge in _taken(attempt):
        yield effect(edge.effect).modifier(Stat.DICE, edge.amount, edge.name.lower())


@_edges.on(ROLLED)
def _use_up(rolled: Rolled) -> None:
    for edge in _taken(rolled.attempt):
        if edge.effect.endswith(ONCE):
            end(rolled.play, rolled.character, edge, quietly=True)
