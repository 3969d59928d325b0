"""One roll sets the damage both dealt and taken. This is that exchange, with nobody to ask."""

from collections.abc import Iterator

from msgspec import Struct

from oddtable.dice.odds import Odds
from oddtable.engine.audience import ALL, GM, PLAYERS
from oddtable.engine.questions import Chances, spread
from oddtable.games.haunted_matter.armor import usable_armor
from oddtable.games.haunted_matter.damage import Strike, aimed_at, plan_riposte, plan_strike
from oddtable.games.haunted_matter.moments import Attempt
from oddtable.games.haunted_matter.result import Result
from oddtable.games.haunted_matter.world import Foe, Scene


class Side(Struct, frozen=True):
    """An attack, and the armor that its target spends wherever it stops the most."""

    strike: Strike
    armor: int

    def deals(self, dice: int | None) -> int:
        return 0 if dice is None else self.strike.blow(dice).against(self.armor).amount


def outgoing(attempt: Attempt) -> Side:
    assert attempt.target
    return Side(plan_strike(attempt), usable_armor(attempt.target, attempt.deals))


def incoming(attempt: Attempt) -> Side:
    foe, character = attempt.target, attempt.character
    assert isinstance(foe, Foe)
    return Side(plan_riposte(attempt.world, foe, character), usable_armor(character, foe.deals))


def dice_dealt(result: Result) -> int | None:
    return None if result.failed else result.successes


def dice_taken(result: Result) -> int | None:
    return None if result.full else result.failures


def as_players_see(foe: Foe) -> Foe:
    """A foe with only what is plain to see, unless the GM has shown its numbers."""
    if foe.known:
        return foe
    return Foe(
        id=foe.id,
        name=foe.name,
        tier=foe.tier,
        size=foe.size,
        zone=foe.zone,
        conditions=foe.conditions,
        sustains=foe.sustains,
        scene=Scene(stances=foe.scene.stances),
    )


def exchange_chances(attempt: Attempt, results: Odds[Result]) -> Iterator[Chances]:
    foe = attempt.target
    assert isinstance(foe, Foe)
    successes, to = results.map(dice_dealt), ALL if foe.known else GM
    if not foe.known:
        guess = outgoing(aimed_at(attempt, as_players_see(foe)))
        yield spread("Damage dealt", successes.map(guess.deals), "before its armor", PLAYERS)
    yield spread("Damage dealt", successes.map(outgoing(attempt).deals), "after its armor", to)
    assumes = f"if {foe.name} lives, and attacks {attempt.actor.name}, who spends armor"
    yield spread("Damage taken", results.map(dice_taken).map(incoming(attempt).deals), assumes, to)
