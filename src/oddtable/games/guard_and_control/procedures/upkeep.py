"""What it costs to live in a settlement, and what comes of not paying."""

from oddtable.engine.fields import Field, Option, one_of
from oddtable.engine.questions import Ask
from oddtable.games.cairn_family.records import DAY
from oddtable.games.cairn_family.time import relieve
from oddtable.games.guard_and_control.picks import action
from oddtable.games.guard_and_control.procedures.picks import (
    IN_TOWN,
    downtime_of,
    heroes,
)
from oddtable.games.guard_and_control.procedures.records import (
    Lifestyle,
)
from oddtable.games.guard_and_control.procedures.travel import FORCED_MARCH
from oddtable.games.guard_and_control.procedures.wilderness import HUNGER
from oddtable.games.guard_and_control.rest import pass_time
from oddtable.games.guard_and_control.vitals import add_fatigue, deprive, settle
from oddtable.games.guard_and_control.world import (
    CYCLE,
    Creature,
    Playing,
)

UPKEEP: dict[Lifestyle, tuple[int, str]] = {
    "comfortable": (25, "clean, fed, respectable"),
    "meager": (5, "dirty, underfed, threadbare"),
    "luxurious": (125, "pampered, fed, fashionable"),
    "unpaid": (0, "dirty, underfed, threadbare"),
}
UNPAID = "unpaid upkeep"


@action("downtime.upkeep", "Pay upkeep", who="gm", when=IN_TOWN, rule="downtime.upkeep")
def upkeep(play: Playing) -> None:
    """Everyone who has yet to pay for this cycle chooses how to live."""
    rule, paid = "downtime.upkeep", downtime_of(play.state).lifestyles
    owing = [each for each in heroes(play.state) if each.id not in paid]
    asks = {
        each.id: Ask(f"upkeep-{each.id}", each, f"How does {each.name} live?", (means,), rule)
        for each in owing
        if len((means := _means(each)).options) > 1
    }
    answers = dict(zip(asks, play.ask_each([*asks.values()]), strict=True)) if asks else {}
    for each in owing:
        lifestyle = paid[each.id] = answers[each.id]["choice"] if each.id in answers else "unpaid"
        price, tags = UPKEEP[lifestyle]
        each.coins -= price
        play.tell(f"{each.name} pays {price}, and is {tags}.", rule)
        if price:
            for cause in (UNPAID, HUNGER, FORCED_MARCH):
                relieve(play, each, cause, rule)
        else:
            deprive(play, each, UNPAID, rule)
        settle(play, each)


def _means(character: Creature) -> Field:
    among = [
        Option(id, f"{id.capitalize()} ({price})")
        for id, (price, _) in UPKEEP.items()
        if price <= character.coins
    ]
    return one_of("choice", "Choice", among)


def pass_cycle(play: Playing) -> None:
    """Days of want fill the free slots with Fatigue, but nobody lodged in a town drops gear."""
    world = play.state
    wanting = [each for each in heroes(world) if each.deprived]
    for each in wanting:
        each.deprived = dict.fromkeys(each.deprived, world.time + CYCLE)  # counted below instead
    pass_time(play, CYCLE)
    for each in wanting:
        days = min(CYCLE // DAY, max(world.house_rules.slots - world.load(each), 0))
        add_fatigue(play, each, "from deprivation", "deprived.daily-fatigue", days)


def leave_town(play: Playing) -> None:
    play.state.campaign.downtime = None
    for each in play.state.party:
        relieve(play, each, UNPAID, "downtime.upkeep")
