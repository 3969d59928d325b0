"""Downtime cycles: major and minor actions, and what befalls the settlement."""

from typing import Annotated, Literal

from oddtable.engine.fields import Field, Option, Values, options
from oddtable.engine.parameters import Edit, Label, Pick, apply_edits
from oddtable.engine.questions import Ask, Plain
from oddtable.errors import BadInput
from oddtable.games.cairn_family.kit import Gear, stow
from oddtable.games.cairn_family.records import DAY
from oddtable.games.cairn_family.time import relieve
from oddtable.games.guard_and_control.creation import recruit
from oddtable.games.guard_and_control.inventory import KIT
from oddtable.games.guard_and_control.picks import Own, action, stage
from oddtable.games.guard_and_control.procedures.factions import scheme
from oddtable.games.guard_and_control.procedures.picks import (
    AT_LARGE,
    IN_TOWN,
    downtime_of,
    settlement_of,
)
from oddtable.games.guard_and_control.procedures.records import (
    Downtime,
    Settlement,
    Tracker,
    Trouble,
)
from oddtable.games.guard_and_control.procedures.tables import TABLES, draw
from oddtable.games.guard_and_control.procedures.upkeep import (
    UNPAID,
    leave_town,
    pass_cycle,
    upkeep,
)
from oddtable.games.guard_and_control.rest import restore, sleep
from oddtable.games.guard_and_control.vitals import settle
from oddtable.games.guard_and_control.world import (
    CYCLE,
    MOST_SCORE,
    Burden,
    Creature,
    Item,
    Playing,
    World,
)

ABILITIES, COMMON_PRICE = "abilities", 10
Errand = Literal["rumors", "recruiting", "shopping", "funeral", "party", "visit"]
ERRANDS: dict[Errand, str] = {
    "rumors": "listens for rumors",
    "recruiting": "looks for a hireling",
    "shopping": "goes shopping",
    "funeral": "goes to a funeral",
    "party": "goes to a party",
    "visit": "pays a call",
}
Tracked = Annotated[Tracker, Pick(lambda scope: scope.state.campaign.trackers.values())]


@action("downtime.begin", "Begin downtime", who="gm", when=AT_LARGE, rule="downtime.cycle")
def begin(play: Playing, settlement: Annotated[str, Label("Settlement")] = "Town") -> None:
    """A settlement keeps its conditions and factions between visits."""
    campaign, name = play.state.campaign, settlement or "Town"
    campaign.downtime, campaign.journey = Downtime(settlement=name), None
    campaign.settlements.setdefault(name, Settlement())
    play.tell(f"Downtime begins in {name}.", "downtime.cycle")


@action("downtime.end", "End downtime", who="gm", when=IN_TOWN)
def end(play: Playing) -> None:
    """The party takes to the road again."""
    play.tell("Downtime is over.")
    leave_town(play)


@action("tracker.add", "Add a downtime tracker", who="gm", rule="downtime.major-action")
def add_tracker(play: Playing, details: Annotated[Values, Edit(Tracker)]) -> None:
    """For training, research, crafting, or easing a settlement's condition."""
    if not details.get("name"):
        raise BadInput("The tracker needs a goal.")
    tracker = Tracker(id=play.new_id("tracker"), **details)
    play.state.campaign.trackers[tracker.id] = tracker
    play.tell(f"A new goal: {tracker.name}.", "downtime.major-action")


@action("tracker.edit", "Edit a downtime tracker", who="gm")
def edit_tracker(
    play: Playing, tracker: Tracked, details: Annotated[Values, Edit(Tracker, "tracker")]
) -> None:
    """Clear its task once that is done."""
    play.tell(f"{tracker.name} changed: {', '.join(apply_edits(tracker, details)) or 'nothing'}.")


@action("tracker.remove", "Remove a downtime tracker", who="gm")
def remove_tracker(play: Playing, tracker: Tracked) -> None:
    """The goal is given up."""
    play.tell(f"Given up: {play.state.campaign.trackers.pop(tracker.id).name}.")


def _curable(character: Creature) -> list[Burden]:
    return [each for each in character.burdens.values() if each.wound and not each.permanent]


def majors_open(world: World, character: Creature) -> dict[str, str]:
    labels = {id: f"Work on {each.name}" for id, each in world.campaign.trackers.items()}
    labels[ABILITIES] = "Convalesce"
    labels |= {each.id: f"Convalesce from {each.name}" for each in _curable(character)}
    return labels | {"story": "Something else"}


@action("downtime.major", "Declare a major action", when=IN_TOWN, rule="downtime.major-action")
def major(play: Playing, character: Own) -> None:
    """One for each character. It is resolved as the cycle ends, and can be changed until then."""
    rule, labels = "downtime.major-action", majors_open(play.state, character)
    id = play.choose("major", character, f"{character.name}'s major action", options(labels), rule)
    downtime_of(play.state).majors[character.id] = id
    play.tell(f"{character.name}'s major action: {labels[id]}.", rule)


@action("downtime.minor", "Take a minor action", when=IN_TOWN, rule="downtime.minor-action")
def minor(
    play: Playing,
    character: Own,
    errand: Errand = "rumors",
    cost: Annotated[int, Label("Coins spent", 0, 999_999)] = 0,
) -> None:
    """As many as make sense. Recruiting brings a hireling, if the GM agrees."""
    rule, name = "downtime.minor-action", character.name
    play.tell(f"{name} {ERRANDS[errand]}{f', and spends {cost} coins' * bool(cost)}.", rule)
    _pay(play, character, cost, rule)
    if errand == "recruiting" and play.confirm("hire", None, f"Does {name} find a hireling?", rule):
        recruit(play)
        next(reversed(play.state.characters.values())).holder = character.holder


def _pay(play: Playing, character: Creature, price: int, rule: str) -> None:
    if price > character.coins:
        play.forbid(f"That costs {price}, and {character.name} has {character.coins}.", rule)
    character.coins = max(character.coins - price, 0)
    settle(play, character)


@action("downtime.buy", "Buy at the settlement's prices", when=IN_TOWN, rule="settlement.prices")
def buy(
    play: Playing,
    character: Own,
    gear: Annotated[Gear[Item], Pick(KIT.items.choices), Label("Item")],
) -> None:
    """Conditions raise the price of common things."""
    rule, price = "settlement.prices", gear.item.price
    conditions = settlement_of(play.state).conditions
    if conditions and price <= COMMON_PRICE:
        title = f"Which conditions touch the price of {gear.name}?"
        if touching := _which(play, title, conditions, conditions, rule):
            dice = Plain(len(touching) + 1, 10)
            price = max(price, sum(play.roll("price", None, f"{gear.name}: price", dice).result))
            play.tell(f"Hard times put {gear.name} at {price}.", rule)
    if price > character.coins:
        play.tell(f"{character.name} cannot afford {gear.name}, at {price}.")
        return
    stow(play, character, gear.item)
    play.tell(f"{character.name} buys {gear.name} for {price}.", "downtime.minor-action")
    _pay(play, character, price, rule)


def _which(
    play: Playing, title: str, among: list[Trouble], default: list[Trouble], rule: str
) -> list[Trouble]:
    choices = tuple(Option(each, each.replace("-", " ").capitalize()) for each in among)
    field = Field("conditions", "Conditions", "many", list(default), options=choices)
    chosen = play.ask(Ask("conditions", None, title, (field,), rule))["conditions"]
    return [each for each in among if each in chosen]


@action("downtime.cycle", "End the cycle", who="gm", when=IN_TOWN, rule="downtime.cycle")
def cycle(play: Playing) -> None:
    """Fifteen days pass: actions are resolved, the hazard die is rolled, and factions act."""
    upkeep(play)
    downtime = downtime_of(play.state)
    play.tell(f"Cycle {downtime.cycle} ends.", "downtime.cycle")
    pass_cycle(play)
    for each in play.state.party:
        _resolve(play, each, downtime.majors.get(each.id, ""))
        sleep(play, each)
        restore(play, each, CYCLE // DAY, "rest.attributes")
        relieve(play, each, UNPAID, "downtime.upkeep")
    downtime.cycle, downtime.lifestyles, downtime.majors = downtime.cycle + 1, {}, {}
    play.then(hazard)
    play.then(scheme)


def _resolve(play: Playing, character: Creature, major: str) -> None:
    rule, name = "downtime.major-action", character.name
    if major == ABILITIES:
        restore(play, character, MOST_SCORE, "downtime.convalesce")
    elif wound := character.burdens.pop(major, None):
        play.tell(f"{name} is healed of {wound.name}.", "downtime.convalesce")
        settle(play, character)
    elif not (tracker := play.state.campaign.trackers.get(major)):
        return
    elif tracker.task or tracker.cost > character.coins:
        needs = tracker.task or f"{tracker.cost} coins"
        play.tell(f"{name} gets no further with {tracker.name}. It needs: {needs}.", rule)
    else:
        _pay(play, character, tracker.cost, rule)
        tracker.progress = min(tracker.progress + 1, tracker.length)
        play.tell(f"{name} works on {tracker.name}: {tracker.progress} of {tracker.length}.", rule)
        if tracker.progress == tracker.length:
            play.tell(f"Achieved: {play.state.campaign.trackers.pop(major).name}.", rule)
            if tracker.eases != "nothing":
                condition(play, tracker.eases, present=False)


@stage("downtime.hazard")
def hazard(play: Playing) -> None:
    if not play.state.campaign.downtime:
        return
    present = list(settlement_of(play.state).conditions)
    match play.die("hazard", None, "Hazard die for the cycle"):
        case 3:
            shift = TABLES.shifts[draw(play, "The shift", 6)]
            play.tell(f"Shift: {shift}.", "downtime.hazard-shift")
        case 4:
            rule, upheaval = "downtime.hazard-upheaval", TABLES.upheavals[draw(play, "Upheaval", 6)]
            play.tell(f"Upheaval: {upheaval.name}.", rule)
            if left := upheaval.conditions:
                for each in _which(play, "What does it leave behind?", left, left[:1], rule):
                    condition(play, each)
        case 5:
            rule = "downtime.hazard-depletion"
            play.tell("Times get easier.", rule)
            if present:
                for each in _which(play, "What ends?", present, present[:1], rule) or present[:1]:
                    condition(play, each, present=False)
        case face:
            events = {1: "Someone comes calling.", 2: "There is a portent, or a rumor."}
            play.tell(events.get(face, "The days are quiet."), "downtime.hazard-event")


@action("settlement.condition", "Start or end a settlement condition", who="gm", when=IN_TOWN)
def condition(
    play: Playing, condition: Trouble, present: Annotated[bool, Label("It is in force")] = True
) -> None:
    """It lasts until the party or the hazard die ends it."""
    settlement = settlement_of(play.state)
    others = [each for each in settlement.conditions if each != condition]
    settlement.conditions = [*others, condition] if present else others
    text = f"{condition.replace('-', ' ').capitalize()} {'sets in' if present else 'is over'}."
    play.tell(text, "settlement.conditions")
