"""Development points: how they are earned, what things cost, and where they may be spent."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from oddtable.engine.explanation import count
from oddtable.engine.parameters import Label
from oddtable.errors import Breach, NotNow
from oddtable.games.haunted_matter.contexts import Rest
from oddtable.games.haunted_matter.lasting import begin, under
from oddtable.games.haunted_matter.moments import RESTED, effect
from oddtable.games.haunted_matter.picks import Several, action
from oddtable.games.haunted_matter.society.whereabouts import in_large_settlement
from oddtable.games.haunted_matter.travel.road import on_the_road
from oddtable.games.haunted_matter.words import saying
from oddtable.games.haunted_matter.world import Character, Lasting, Playing, World

MOST_POINTS, MOST_FOR_A_MILESTONE = 999, 3
WHERE = "advance.where"
CITY, ELSEWHERE = "city", "elsewhere"


def points(amount: int) -> str:
    return count(amount, "development point")


def earn(play: Playing, character: Character, amount: int, rule: str) -> None:
    character.development = min(character.development + amount, MOST_POINTS)
    play.tell(f"{character.name} gains {points(amount)}, and has {character.development}.", rule)


@action("advance.milestone", "Award development points", who="gm", rule="advance.milestone")
def milestone(
    play: Playing,
    amount: Annotated[int, Label("Points for each", 1, 20, hint="3 at most")] = 1,
    characters: Annotated[Several | None, Label("Who", hint="Everyone, if you name nobody")] = None,
    reason: Annotated[str, Label("For what?")] = "",
) -> None:
    """For a milestone of the campaign."""
    rule, living = "advance.milestone", play.state.characters.values()
    earners = {e.id: e for e in characters or living if e.state != "dead"}
    if not earners:
        raise NotNow("There is nobody to reward.")
    if amount > MOST_FOR_A_MILESTONE:
        play.forbid(f"A milestone is worth {points(MOST_FOR_A_MILESTONE)} at most.", rule)
    play.tell(f"A milestone is reached{saying(reason)}", rule)
    for character in earners.values():
        earn(play, character, amount, rule)


def price(world: World, listed: int) -> int:
    return listed + world.house_rules.long_campaign


def _place(world: World) -> str:
    """Blank, outside a stay: then the GM is asked at the first purchase."""
    return f"in {stay.name}" if (stay := world.society.stay) else ""


@effect(WHERE).on(RESTED)
def _after_a_long_rest(rest: Rest) -> None:
    if rest.long and not on_the_road(rest.world):
        begin(rest.character, Lasting(WHERE, "", "scene", detail=_place(rest.world)))


def may_spend(world: World, character: Character) -> bool:
    """From a long rest until its scene ends, or the party moves on."""
    if world.fight or not (resting := under(character, WHERE)):
        return False
    if world.society.stay:
        return resting.detail == _place(world) and in_large_settlement(world)
    return resting.detail in ("", CITY)


def _breaches(world: World, character: Character, cost: int) -> Iterator[Breach]:
    if not may_spend(world, character):
        yield Breach("Points are spent during a long rest in a city or a stronghold.", WHERE)
    if cost > character.development:
        held = f"{character.name} has {character.development}"
        yield Breach(f"That costs {points(cost)}, and {held}.", "advance.costs")


def _in_a_city(play: Playing, character: Character) -> bool:
    """The GM says so once, for everyone who shares the rest."""
    resting = under(character, WHERE)
    if play.viewer.gm or not resting or resting.detail or play.state.society.stay:
        return True
    title = f"{character.name} wants to spend points. Is this a city or a stronghold?"
    city = play.confirm("city", None, title, WHERE)
    for each in play.state.characters.values():
        if (shared := under(each, WHERE)) and not shared.detail:
            shared.detail = CITY if city else ELSEWHERE
    if not city:
        play.tell("This place is too small for anyone to spend development points.", WHERE)
    return city


def gm_agrees(play: Playing, title: str, *rules: str) -> bool:
    if play.viewer.gm or play.confirm("agree", None, title, rules[0]):
        return True
    play.tell(f"The GM says no, and nothing is spent. {title}", *rules)
    return False


def buy(
    play: Playing,
    character: Character,
    what: str,
    listed: int,
    rule: str,
    breaches: Iterable[Breach] = (),
    approval: str = "",
) -> bool:
    """Check and pay for a purchase. False if the GM turns it down: then nothing is spent."""
    world, cost = play.state, price(play.state, listed)
    play.forbid_all([*breaches, *_breaches(world, character, cost)])
    if not _in_a_city(play, character) or (approval and not gm_agrees(play, approval, rule)):
        return False
    character.development = max(character.development - cost, 0)
    left = character.development or "none"
    play.tell(f"{character.name} buys {what} for {points(cost)}, and has {left} left.", rule)
    if cost > listed:
        play.why(f"{listed}, and {cost - listed} more in a long campaign", "advance.long-campaign")
    if may_spend(world, character):
        play.why("During a long rest in a city or a stronghold", WHERE)
    return True
