"""Wilderness watches: their weather, camping, and the hazard die that ends them."""

from typing import Annotated, Literal

from oddtable.engine.audience import GM
from oddtable.engine.fields import Option, Values, options
from oddtable.engine.parameters import Edit, Label, apply_edits
from oddtable.engine.questions import Plain
from oddtable.games.cairn_family.encounters import reaction_band
from oddtable.games.cairn_family.records import DAY, HOUR
from oddtable.games.cairn_family.time import relieve
from oddtable.games.guard_and_control.picks import Anyone, Living, action, stage
from oddtable.games.guard_and_control.procedures.encounters import (
    foreshadow,
    meet,
    next_encounter,
    roll_encounter,
)
from oddtable.games.guard_and_control.procedures.picks import (
    AT_LARGE,
    TRAVELLING,
    heroes,
    journey_of,
)
from oddtable.games.guard_and_control.procedures.records import WILDS, Journey
from oddtable.games.guard_and_control.procedures.tables import TABLES, draw
from oddtable.games.guard_and_control.rest import catch_breath, pass_time, sleep
from oddtable.games.guard_and_control.saves import make_save
from oddtable.games.guard_and_control.skills import skill_test
from oddtable.games.guard_and_control.vitals import add_fatigue, consumable, deprive, spend
from oddtable.games.guard_and_control.world import WATCH, Band, Playing

HUNGER = "no ration"
SUNSET, NIGHT, WATCHES_OF_SLEEP = 18 * HOUR, 12 * HOUR, 2
Spent = Literal["work", "travel", "rest", "camp"]


@action("journey.begin", "Set out, or change the terrain", who="gm", when=AT_LARGE)
def begin(play: Playing, land: Annotated[Values, Edit(Journey)]) -> None:
    """Count watches, weather and miles, and roll the hazard die."""
    journey = play.state.campaign.journey = play.state.campaign.journey or Journey()
    apply_edits(journey, land)
    play.tell(f"Into the wilds: {journey.terrain}, {journey.season}.", "wilderness.watch")
    dawn(play)


@action("journey.end", "End the journey", who="gm", when=TRAVELLING)
def end(play: Playing) -> None:
    """The party has arrived."""
    play.tell(f"The journey ends after {journey_of(play.state).miles} miles.")
    play.state.campaign.journey = None


def is_dark(time: int) -> bool:
    return (time - SUNSET) % DAY < NIGHT


@stage("journey.dawn")
def dawn(play: Playing) -> None:
    """A traveller's day starts at sunrise, so that midnight does not end a forced march."""
    journey, today = (
        play.state.campaign.journey,
        (play.state.time + 2 * DAY - SUNSET - NIGHT) // DAY,
    )
    if journey and journey.day != today:
        journey.day, journey.marched = today, 0
        _roll_weather(play, journey)


def is_foul(journey: Journey) -> bool:
    return journey.weather in TABLES.bad_weather


def _roll_weather(play: Playing, journey: Journey) -> None:
    total = sum(play.roll("weather", None, "The weather", Plain(2, 6)).result)
    journey.weather = TABLES.weather[journey.season][reaction_band(total)]
    play.tell(f"Weather: {journey.weather}{', which is bad' * is_foul(journey)}.", "weather.table")


@action("journey.watch", "End the watch", who="gm", when=TRAVELLING, rule="wilderness.watch")
def watch(play: Playing, spent: Annotated[Spent, Label("Spent in")] = "work") -> None:
    """Once the party's actions are resolved: four hours pass, and the hazard die is rolled."""
    world, journey = play.state, journey_of(play.state)
    dawn(play)
    if spent == "camp" and journey.camped % (DAY // WATCH) == 0:
        _feed(play)
    face = play.die("hazard", None, "Hazard die for the watch")
    play.tell(f"A watch of {spent} ends: hazard {face}.", "wilderness.watch")
    pass_time(play, WATCH)
    journey.camped = journey.camped + 1 if spent == "camp" else 0
    journey.slept = journey.slept if spent == "camp" else {}
    for each in world.party:
        if spent in ("rest", "camp") and each.id not in journey.busy:
            slept = journey.slept[each.id] = journey.slept.get(each.id, 0) + (spent == "camp")
            (sleep if slept and slept % WATCHES_OF_SLEEP == 0 else catch_breath)(play, each)
        elif is_foul(journey) and each.is_pc and (spent != "work" or _works(journey, each.id)):
            play.fork(weather, each, world.time)
    for id in set(journey.busy):
        journey.busy.remove(id)
    play.then(hazard, face, spent)
    play.then(dawn)


def _works(journey: Journey, id: str) -> bool:
    """Where nobody was given a task, the whole party is taken to be at work."""
    return id in journey.busy or not journey.busy


@stage("journey.weather")
def weather(play: Playing, character: Anyone, at: Annotated[int, Label("At", 0, 2**53)]) -> None:
    """The time tells one watch's save from the next, should both be waiting."""
    rule = "weather.bad"
    if character.alive and not make_save(play, character, "strength", "against the weather", rule):
        add_fatigue(play, character, "from the weather", rule)


@action("journey.camp", "Camp for a watch", who="gm", when=TRAVELLING, rule="wilderness.camp")
def camp(
    play: Playing,
    lookout: Annotated[Living | None, Label("Who keeps watch")] = None,
    chores: Annotated[str, Label("Chores")] = "",
) -> None:
    """Everyone eats as camp is made. Two watches off duty are a night's sleep."""
    guarded = f", and {lookout.name} keeps watch" if lookout else ""
    play.tell(f"The party camps{guarded}. {chores}".strip(), "wilderness.camp")
    if lookout and lookout.id not in (busy := journey_of(play.state).busy):
        busy.append(lookout.id)
    play.then(watch, "camp")


def _feed(play: Playing) -> None:
    rule = "wilderness.camp"
    for each in sorted(play.state.party, key=lambda each: not consumable(each, "ration")):
        if _eat(play, each.id):
            relieve(play, each, HUNGER, rule)
        else:
            deprive(play, each, HUNGER, rule)
    for store in play.state.stores.values():
        if store.kind in ("mount", "porter"):
            play.tell(f"{store.name} {'is fed' if _eat(play, '') else 'goes hungry'}.", rule)


def _eat(play: Playing, eater: str) -> bool:
    """From the eater's own pack, or else a companion's, or else the baggage."""
    for owner in sorted(play.state.party, key=lambda each: each.id != eater):
        if ration := consumable(owner, "ration"):
            spend(play, owner, ration, "wilderness.camp")
            return True
    for store in play.state.stores.values():
        for item in store.items.values():
            if item.kind == "ration":
                item.uses = max(item.uses - 1, 0)
                if not item.uses:
                    del store.items[item.id]
                play.tell(f"A ration is eaten from {store.name}.", "wilderness.camp")
                return True
    return False


@stage("journey.hazard")
def hazard(play: Playing, face: int, spent: Spent) -> None:
    if not (journey := play.state.campaign.journey):
        return
    match face:
        case 1:
            _encounter(play, journey)
        case 2:
            foreshadow(play, journey, "wilderness.hazard-signs")
        case 3:
            rule = "wilderness.hazard-shift"
            shifts = {"weather": "New weather", "disaster": "A disaster", "omen": "Something odd"}
            shift = play.choose("shift", None, "What shifts?", options(shifts), rule)
            play.tell(f"Shift: {shifts[shift].lower()}.", rule)
            if shift == "weather":
                _roll_weather(play, journey)
        case 4 | 5 if spent == "camp":
            kind = "condition" if face == 4 else "depletion"
            play.tell("In camp, nothing comes of it.", f"wilderness.hazard-{kind}")
        case 4:
            rule = "wilderness.hazard-condition"
            if spent == "rest":
                play.tell("The party has just rested, and does not tire.", rule)
            elif play.confirm("rest", None, "Weariness: does the party rest for a watch?", rule):
                play.tell("The party stops to rest.", rule)
                play.then(watch, "rest")
            else:
                _press_on(play, rule)
        case 5:
            _threat(play, journey)
        case _:
            lucky = "The party may come on supplies, or a place of note."
            play.tell(
                lucky if spent == "travel" else "All is quiet.", "wilderness.hazard-advantage"
            )


def _press_on(play: Playing, rule: str) -> None:
    for each in heroes(play.state):
        add_fatigue(play, each, "from pressing on", rule, hazard=True)


def _encounter(play: Playing, journey: Journey) -> None:
    rule, entry = "wilderness.hazard-encounter", next_encounter(play, journey)
    band: Band = "out-of-range" if journey.terrain == "plains" else "far"
    activity = TABLES.activities[draw(play, "Their activity", 12, GM)]
    complication = TABLES.complications[draw(play, "Their complication", 10, GM)]
    meet(play, entry, band, rule, dead=complication == "dead")
    were = "were" if complication == "dead" else "are"
    text = f"They {were} {activity}, and are {complication}."
    play.tell(text, "wilderness.activity-table", to=GM)
    if complication == "not alone":
        meet(play, roll_encounter(play, WILDS), band, rule)


def _threat(play: Playing, journey: Journey) -> None:
    threats = [name for name, on in TABLES.threats.items() if not on or journey.terrain in on]
    threat = threats[draw(play, "The threat", len(threats))]
    play.tell(f"A threat: {threat}.", "wilderness.threat-table")
    rule, party = "wilderness.hazard-depletion", play.state.party
    owners = {item.id: each for each in party for item in each.items.values()}
    costs = options({"watch": "Spend a watch", "fatigue": "Take Fatigue"})
    costs += [Option("item", "Lose a resource")] if owners else []
    test = [Option("test", "Test a skill")] if party else []
    cost = play.choose("cost", None, "How does the party get past?", costs + test, rule)
    if cost == "test":
        among = [Option(each.id, each.name) for each in party]
        who = play.state.characters[play.choose("who", None, "Who tries?", among, rule)]
        has = options({"2": "Two", "3": "All three", "1": "Fewer"})
        factors = int(play.choose("factors", None, "Of skill, time and tools?", has, rule))
        if skill_test(play, who, factors, "dexterity", "the way past", rule):
            return
        cost = play.choose("after", None, "What does the failure cost?", costs, rule)
    if cost == "watch":
        play.tell("The way round takes a watch.", rule)
        play.then(watch, "work")
    elif cost == "fatigue":
        _press_on(play, rule)
    else:
        among = [Option(id, f"{each.name}: {each.items[id].name}") for id, each in owners.items()]
        id = play.choose("item", None, "What is used up?", among, rule)
        spend(play, owners[id], owners[id].items[id], rule)
