"""Duels of blades or of wits, with tactics chosen in secret."""

from typing import Annotated

from oddtable.engine.actions import When
from oddtable.engine.explanation import Line, why
from oddtable.engine.fields import one_of, options
from oddtable.engine.parameters import Label
from oddtable.engine.questions import Ask, Preview
from oddtable.games.guard_and_control.picks import Other, Seen, action
from oddtable.games.guard_and_control.world import Creature, Duel, Duelist, Playing

BEATS = {"attack": "flourish", "defend": "attack", "flourish": "defend"}
IN_DUEL = When(lambda world: world.duel is not None, "There is no duel on.")
NO_DUEL = When(lambda world: world.duel is None, "End the duel first.")


def duel_die(own: str, other: str) -> int:
    return 6 if own == other else 8 if BEATS[own] == other else 4


def points(duel: Duel, side: Duelist, creature: Creature) -> int:
    return creature.guard if duel.physical else side.resolve


def _standing(duel: Duel, pair: list[Creature]) -> Preview:
    """On a phone the next question hides the log, so it says how things stand."""
    lines = [Line(duel.last or f"At stake: {duel.stakes}")]
    for each, side in zip(pair, duel.sides, strict=True):
        left = f"{each.name} has {points(duel, side, each)} left."
        lines.append(Line(left, (), each.numbers_audience))
    order = ", ".join(f"{winner} beats {loser}" for winner, loser in BEATS.items())
    return Preview((*lines, why(order.capitalize(), "duel.tactics")), ())


@action("duel.start", "Start a duel", who="gm", when=NO_DUEL, rule="duel.setup")
def start(
    play: Playing,
    creature: Seen,
    opponent: Annotated[Other, Label("Against")],
    stakes: Annotated[str, Label("The stakes")],
    physical: Annotated[bool, Label("Physical: it is fought with Guard")] = True,
) -> None:
    """A duel of wits is fought with a copy of CTRL, and harms nobody."""
    sides = [Duelist(id=each.id, resolve=each.control) for each in (creature, opponent)]
    play.state.duel = Duel(stakes=stakes, physical=physical, sides=sides)
    play.tell(f"{creature.name} duels {opponent.name}. At stake: {stakes}", "duel.setup")
    play.fork(exchange)


@action("duel.exchange", who="gm", when=IN_DUEL, rule="duel.tactics")
def exchange(play: Playing) -> None:
    """Both choose in secret, and both deal damage."""
    duel = play.state.duel
    assert duel
    present = {each.id: each for each in (*play.state.party, *play.state.revealed) if each.alive}
    pair = [present[side.id] for side in duel.sides if side.id in present]
    if len(pair) < 2:
        end(play)
        return
    choice = one_of("choice", "Tactic", options({each: each.capitalize() for each in BEATS}))
    standing = _standing(duel, pair)
    asks = [
        Ask(
            "tactic",
            e.asked,
            f"{e.name}'s tactic, in secret",
            (choice,),
            "duel.tactics",
            lambda _: standing,
        )
        for e in pair
    ]
    tactics = [answer["choice"] for answer in play.ask_each(asks)]
    play.tell(f"{pair[0].name}: {tactics[0]}. {pair[1].name}: {tactics[1]}.", "duel.tactics")
    blows = []
    for own, other in ((0, 1), (1, 0)):
        striker, struck, side = pair[own], pair[other], duel.sides[other]
        sides = duel_die(tactics[own], tactics[other])
        dealt = play.die("damage", striker.asked, f"{striker.name}'s damage", sides)
        left = max(points(duel, side, struck) - dealt, 0)
        struck.guard, side.resolve = (left, side.resolve) if duel.physical else (struck.guard, left)
        play.tell(f"{striker.name} deals {dealt} on a d{sides}.", "duel.damage")
        play.why(f"{struck.name} has {left} left", to=struck.numbers_audience)
        blows.append(f"{striker.name} chose to {tactics[own]}, and dealt {dealt}.")
    duel.last = " ".join(blows)
    unbeaten = [
        each for each, side in zip(pair, duel.sides, strict=True) if points(duel, side, each)
    ]
    if len(unbeaten) == 2:
        play.fork(exchange)
        return
    play.state.duel = None
    verdict = f"{unbeaten[0].name} wins the duel" if unbeaten else "The duel is a draw"
    play.tell(f"{verdict}. At stake was: {duel.stakes}", "duel.damage")


@action("duel.end", "Call off the duel", who="gm", when=IN_DUEL)
def end(play: Playing) -> None:
    """With no winner."""
    play.state.duel = None
    play.tell("The duel is off.")
