"""Traveler and Globetrotter, which journeys and moves read."""

from collections.abc import Iterator

from oddtable.engine.fields import Field, flag, one_of, options
from oddtable.games.haunted_matter.contexts import Attempt, Rolled
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.lasting import begin, under
from oddtable.games.haunted_matter.moments import OFFERS, POOL, ROLLED, effect
from oddtable.games.haunted_matter.powers.costs import cost_of, pay_for
from oddtable.games.haunted_matter.powers.using import Use, works
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.tables import POWERS
from oddtable.games.haunted_matter.world import Character, Lasting

ROUTE, BARGAIN = "power.traveler/route", "power.traveler/bargain"
ERRANDS = {
    "none": "Nothing",
    "bargain": "Bargain for myself (+1 fatigue)",
    "send": "Send a letter (+1 fatigue)",
    "receive": "Receive a letter (+1 fatigue)",
}
KNOW_SOMEONE = "move.know-someone-here"


def known_route(character: Character) -> Lasting | None:
    """The next journey needs no exploration test, and is a full success. That journey ends this.

    `detail` is the destination, and `amount` the fatigue that rests on the way cannot remove.
    A `BARGAIN` beside it allows one bargain on the road, for this character alone.
    """
    return under(character, ROUTE)


@works("traveler", when=lambda world, _: not world.fight)
def _plan_a_route(use: Use) -> None:
    play, character, rule = use.play, use.character, use.power.rule
    if use.world.fight:
        play.forbid("Nobody sets out on a journey in the middle of a fight.", rule)
    chosen, before = (
        use.describe(one_of("errand", "On the way", options(ERRANDS))),
        character.fatigue,
    )
    place, errand = chosen["words"], chosen["errand"]
    use.happen(place)
    play.why("The journey needs no test, and counts as a full success", rule)
    if errand != "none":
        reason = "to bargain" if errand == "bargain" else f"to {errand} a letter"
        tire(play, character, 1, f"{reason} on the way", rule)
    character.lasting = [each for each in character.lasting if each.effect not in (ROUTE, BARGAIN)]
    paid = character.fatigue - before
    begin(character, Lasting(ROUTE, "Knows the way", "ended", detail=place, amount=paid))
    if errand == "bargain":
        begin(character, Lasting(BARGAIN, "May bargain on the way", "ended"))


def well_travelled(attempt: Attempt) -> bool:
    """Then a failure costs nothing, and starts no rumors."""
    return attempt.purpose == KNOW_SOMEONE and bool(attempt.chose("globetrotter"))


globetrotter = effect("power.globetrotter").gives(
    POOL, Stat.DICE, 1, "Globetrotter", well_travelled
)


@globetrotter.on(OFFERS)
def _offer_old_friends(attempt: Attempt) -> Iterator[Field]:
    if attempt.purpose == KNOW_SOMEONE:
        cost = cost_of(attempt.character, POWERS["globetrotter"])
        label = f"Globetrotter: +1 die and a harmless failure, for {cost} fatigue"
        yield flag("globetrotter", label, rule=globetrotter.rule)


@globetrotter.on(ROLLED)
def _pay_for_old_friends(rolled: Rolled) -> None:
    if well_travelled(rolled.attempt):
        pay_for(rolled.play, rolled.character, "globetrotter")
