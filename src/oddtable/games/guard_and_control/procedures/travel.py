"""What the party does with a watch: travel, hunt, forage, harvest and scout."""

from typing import Annotated, Literal

from oddtable.engine.audience import GM
from oddtable.engine.explanation import listed
from oddtable.engine.fields import Option
from oddtable.engine.parameters import Label, Pick
from oddtable.games.cairn_family.kit import stow
from oddtable.games.cairn_family.time import relieve
from oddtable.games.guard_and_control.moments import SLEPT, Befallen, always
from oddtable.games.guard_and_control.picks import Living, Own, Saved, action
from oddtable.games.guard_and_control.procedures.picks import TRAVELLING, heroes, journey_of
from oddtable.games.guard_and_control.procedures.records import Way
from oddtable.games.guard_and_control.procedures.tables import TABLES, draw
from oddtable.games.guard_and_control.procedures.wilderness import dawn, is_dark, is_foul, watch
from oddtable.games.guard_and_control.skills import (
    Skill,
    Steps,
    Time,
    Tools,
    roll_yield,
    skill_test,
)
from oddtable.games.guard_and_control.vitals import add_fatigue, deprive, settle, spend
from oddtable.games.guard_and_control.world import Creature, Item, Playing

MILES, EASY_WATCHES, FORCED_MARCH = 6, 3, "a forced march"


class _Herb:
    def __init__(self, name: str) -> None:
        self.id, self.name, self.hint = name.lower().replace(" ", "-"), name, TABLES.herbs[name]


@action("journey.travel", "Travel for a watch", who="gm", when=TRAVELLING, rule="travel.speed")
def travel(
    play: Playing,
    way: Annotated[Way, Label("The way")] = "trail",
    rough: Annotated[bool, Label("Difficult ground")] = False,
    mounted: Annotated[bool, Label("Mounted")] = False,
    light: Annotated[
        Literal["by the clock", "bright", "dark"], Label("Light", hint="Dark from 18:00 to 06:00")
    ] = "by the clock",
    navigator: Annotated[Living | None, Label("Navigator, if trackless")] = None,
    skill: Annotated[bool, Label("The navigator has the skill")] = True,
    time: Annotated[bool, Label("The navigator has the time")] = True,
    tools: Annotated[bool, Label("The navigator has the tools")] = False,
) -> None:
    """Cover ground, and end the watch. Where there is no trail, someone must navigate."""
    journey = journey_of(play.state)
    if busy := [each.name for each in play.state.party if each.id in journey.busy]:
        play.forbid(f"This watch is going on other work, for {listed(busy)}.", "wilderness.watch")
    dawn(play)
    journey.way, journey.rough, journey.mounted = way, rough, mounted
    journey.navigator = navigator.id if navigator else None
    journey.veered, delayed = "", False
    if way == "trackless":
        delayed = _navigate(play, navigator, skill + time + tools, tools)
    dark = is_dark(play.state.time) if light == "by the clock" else light == "dark"
    slow = _why("halved", {"the ground": rough, "darkness": dark, "weather": is_foul(journey)})
    fast = _why("doubled", {"mounts": mounted, "the road": way == "road"})
    miles = MILES * (2 if fast else 1) // (2 if slow else 1)
    journey.miles += miles
    journey.marched += 1
    play.tell(f"The party covers {miles} miles.", "travel.speed")
    play.why(f"{MILES} a watch{fast}{slow}", "travel.speed")
    for each in heroes(play.state) if journey.marched > EASY_WATCHES else ():
        deprive(play, each, FORCED_MARCH, "travel.forced-march")
        add_fatigue(play, each, "from the march", "travel.forced-march")
    play.then(watch, "travel")
    if delayed:
        play.then(watch, "work")


def _why(change: str, causes: dict[str, bool]) -> str:
    present = [name for name, holds in causes.items() if holds]
    return f", {change} by {listed(present)}" if present else ""


@always("travel.forced-march").on(SLEPT)
def _recover(slept: Befallen) -> None:
    relieve(slept.play, slept.creature, FORCED_MARCH, "travel.forced-march")


def _navigate(play: Playing, navigator: Creature | None, factors: int, tools: bool) -> bool:
    """Whether finding the way costs another watch."""
    if navigator:
        if skill_test(play, navigator, factors, "control", "navigation", "travel.navigate"):
            return False
        if factors == 2:
            cost = _make_good(play, navigator, tools, "Be lost", "travel.navigate-failure")
            if cost != "fail":
                return cost == "watch"
    play.tell("The party is unsure of its way.", "travel.navigate")
    face, journey = play.die("veer", None, "Which way they stray", 10, GM), journey_of(play.state)
    journey.veered = "left" if face <= 4 else "right" if face >= 7 else ""
    play.tell(f"They reach the {journey.veered or 'intended'} hex.", "travel.veer", to=GM)
    return False


def _make_good(play: Playing, character: Creature, tools: bool, failure: str, rule: str) -> str:
    """After a failed save: "watch", "fail", or the id of the tool that was given up."""
    among = [Option("watch", "Spend another watch"), Option("fail", failure)]
    among += [Option(i.id, f"Give up {i.name}") for i in character.items.values() if tools]
    cost = play.choose("cost", character, f"What does {character.name} pay?", among, rule)
    if cost in character.items:
        spend(play, character, character.items[cost], rule)
    else:
        verb = "needs another watch" if cost == "watch" else "accepts the failure"
        play.tell(f"{character.name} {verb}.", rule)
    return cost


@action("journey.gather", "Hunt, fish, forage or harvest", when=TRAVELLING)
def gather(
    play: Playing,
    character: Own,
    activity: Literal["hunting", "trapping", "fishing", "foraging", "harvesting"] = "hunting",
    quarry: Annotated[str, Label("For what", hint="Food, if left empty")] = "",
    herb: Annotated[
        _Herb | None, Pick(lambda _: map(_Herb, TABLES.herbs)), Label("Or a herb, if foraging")
    ] = None,
    skill: Skill = True,
    time: Time = True,
    tools: Tools = False,
    ability: Saved = "dexterity",
    steps: Steps = 0,
) -> None:
    """One character's work for this watch. Foraging for nothing named finds a random herb."""
    rule = "wilderness.harvest" if activity == "harvesting" else "wilderness.activity"
    factors = skill + time + tools
    _busy(play, character, rule)
    if not skill_test(play, character, factors, ability, activity, rule):
        cost = _make_good(play, character, tools, "Get nothing", rule) if factors == 2 else "fail"
        if cost == "fail":
            if activity == "harvesting" and factors == 2:
                _spoil(play, character, rule)
            return
        if cost == "watch":
            journey_of(play.state).busy.append(character.id)
    find = Item(name=quarry or "Monster parts", packing="bundle")
    if activity == "foraging" and (herb or not quarry):
        herb = herb or _Herb(list(TABLES.herbs)[draw(play, "What grows here", len(TABLES.herbs))])
        find = Item(name=herb.name, notes=herb.hint, packing="stack")
        play.tell(f"{herb.name}: {herb.hint}", "wilderness.forage-table")
    elif activity != "harvesting":
        find.name, find.kind = quarry or "Fresh food", "ration"
    find.uses = roll_yield(play, character, factors, steps)
    stow(play, character, find)
    play.tell(f"{character.name} gains {find.name}: {find.uses}.", rule)
    settle(play, character)


def _spoil(play: Playing, character: Creature, rule: str) -> None:
    play.tell("The parts are ruined.", rule)
    if play.confirm("harm", None, f"Does it cost {character.name} d6 STR?", rule, default=False):
        harm = play.die("harm", character, "Harm from the carcass")
        character.strength = max(character.strength - harm, 0)
        play.tell(f"{character.name} loses {harm} STR.", rule)
        settle(play, character)


def _busy(play: Playing, character: Creature, rule: str) -> None:
    busy = journey_of(play.state).busy
    if character.id in busy:
        play.forbid(f"{character.name} has already spent this watch.", rule)
    busy.append(character.id)


@action("journey.scout", "Scout the area", who="gm", when=TRAVELLING, rule="wilderness.scout")
def scout(
    play: Playing, character: Living, feature: Annotated[str, Label("What is found")]
) -> None:
    """One character's work for this watch. It covers no ground."""
    _busy(play, character, "wilderness.scout")
    play.tell(f"{character.name} scouts, and finds: {feature}", "wilderness.scout")
