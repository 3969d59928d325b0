"""What a move costs, and the GM's last word on it."""

from collections.abc import Iterator

from msgspec.structs import replace

from oddtable.engine.clocks import advance
from oddtable.engine.explanation import count
from oddtable.engine.fields import Field, Option, Values, flag, number, one_of, options
from oddtable.engine.questions import Ask
from oddtable.games.haunted_matter.afflictions import land_status
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.lasting import pass_hours
from oddtable.games.haunted_matter.magic.witnesses import advance_social_clock
from oddtable.games.haunted_matter.moves.catalog import Upshot, Whether
from oddtable.games.haunted_matter.picks import stage
from oddtable.games.haunted_matter.records.moves import Venture
from oddtable.games.haunted_matter.scenes import pressure, search
from oddtable.games.haunted_matter.scenes.alarm import rings, shift
from oddtable.games.haunted_matter.society.factions import shift_reputation
from oddtable.games.haunted_matter.splinters import splinter
from oddtable.games.haunted_matter.words import GROUP_OF, saying
from oddtable.games.haunted_matter.world import Character, Playing, World

OVERRIDE = "move.gm-override"
ALARM, SEARCH_ALARM, SOCIAL = "alarm", "search", "social"


def priced(upshot: Upshot, venture: Venture) -> Upshot:
    """With the costs that depend on the roll worked out."""
    fatigue = upshot.fatigue + upshot.strain * (venture.grade == "partial")
    upshot = replace(upshot, fatigue=fatigue + venture.surplus * upshot.by_surplus)
    if upshot.status != "fitting":
        return upshot
    of_the_mind = GROUP_OF.get(venture.trait) in ("mental", "social")
    return replace(upshot, status="mental" if of_the_mind else "physical")


def price_list(upshot: Upshot) -> list[str]:
    prices = {
        f"{upshot.fatigue} fatigue": upshot.fatigue,
        "a splinter": upshot.splinter,
        f"a {upshot.status} status": upshot.status != "none",
        "a clock advances": upshot.clock == "yes",
        "−1 reputation": upshot.reputation == "yes",
        count(upshot.hours, "hour"): upshot.hours,
    }
    return [price for price, due in prices.items() if due]


def overruled(play: Playing, character: Character, upshot: Upshot) -> Upshot:
    """The GM puts other costs in place of the listed ones."""
    statuses = options({"none": "None", "physical": "Physical", "mental": "Mental"})
    fields = (
        Field("words", "What happens", "text", ""),
        number("fatigue", "Fatigue", 0, 20, upshot.fatigue),
        flag("splinter", "A splinter", upshot.splinter),
        one_of("status", "Status", statuses, upshot.status),
        flag("clock", "A clock advances", upshot.clock != "no"),
        flag("reputation", "−1 reputation", upshot.reputation == "yes"),
    )
    chosen = play.ask(Ask("costs", None, f"What does it cost {character.name}?", fields, OVERRIDE))
    play.tell(f"The GM sets the consequences{saying(chosen['words'])}", OVERRIDE)
    return replace(
        upshot,
        fatigue=chosen["fatigue"],
        splinter=chosen["splinter"],
        status=chosen["status"],
        clock="yes" if chosen["clock"] else "no",
        reputation="yes" if chosen["reputation"] else "no",
    )


def pay(play: Playing, character: Character, upshot: Upshot, rule: str) -> None:
    tire(play, character, upshot.fatigue, "for it", rule)
    if upshot.splinter:
        splinter(play, character, rule)
    if upshot.status == "physical" or upshot.status == "mental":
        play.then(land_status, character, upshot.status)
    if upshot.hours:
        play.tell(f"It takes {count(upshot.hours, 'hour')}, with no rest in it.", rule)
        pass_hours(play, upshot.hours)
    if (upshot.clock, upshot.reputation) != ("no", "no"):
        play.then(fallout, rule, upshot.clock, upshot.reputation)


def _running_clocks(world: World) -> Iterator[Option]:
    scenes = world.scenes
    if scenes.pressure:
        yield Option(ALARM, f"Alarm: {scenes.pressure.plan.name}")
    if scenes.search and not search.by_points(scenes.search):
        yield Option(SEARCH_ALARM, f"Alarm: {scenes.search.name}")
    yield from (Option(id, e.name) for id, e in world.clocks.items() if e.filled < e.segments)


@stage("move.fallout")
def fallout(play: Playing, rule: str, clock: Whether, reputation: Whether) -> None:
    """Alarms are sure to be about this scene. The GM says which other clocks are."""
    running = [*_running_clocks(play.state)] if clock != "no" else []
    alarms = [each.id for each in running if each.id in (ALARM, SEARCH_ALARM)]
    chosen: Values = {"clocks": alarms if clock == "yes" else [], "reputation": reputation == "yes"}
    fields = []
    if clock == "may" or len(running) > len(alarms):
        among = (*running, Option(SOCIAL, "The social clock"))
        fields.append(
            Field("clocks", "Clocks that advance", "many", chosen["clocks"], options=among)
        )
    if reputation == "may":
        fields.append(flag("reputation", "The party loses 1 reputation"))
    if fields:
        chosen |= play.ask(Ask("fallout", None, "What is the fallout?", tuple(fields), rule))
    for id in dict.fromkeys(chosen["clocks"]):
        _advance(play, id, rule)
    if chosen["reputation"]:
        shift_reputation(play, -1, rule)


def _advance(play: Playing, id: str, rule: str) -> None:
    scenes = play.state.scenes
    if id == ALARM and scenes.pressure:
        shift(play, scenes.pressure, 1, "the stir", rule, to=pressure.audience(scenes.pressure))
        pressure.check(play, scenes.pressure)
    elif id == SEARCH_ALARM and scenes.search:
        shift(play, scenes.search, 1, "the stir", rule)
        if rings(scenes.search):
            search.close(play, scenes.search, caught=True)
    elif id == SOCIAL:
        advance_social_clock(play, "People talk")
    elif clock := play.state.clocks.get(id):
        advance(play, clock, rule)
