"""The group's roll on the road. The forecast and the real thing are built alike."""

from collections.abc import Collection

from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import count
from oddtable.games.haunted_matter.lasting import under
from oddtable.games.haunted_matter.moments import effect
from oddtable.games.haunted_matter.powers.roaming import known_route
from oddtable.games.haunted_matter.records.scenes import GroupRoll, Roller
from oddtable.games.haunted_matter.records.travel import Journey
from oddtable.games.haunted_matter.scenes.group import deal_cards, tally
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.travel.food import HUNGER
from oddtable.games.haunted_matter.world import Playing, World

GROUP_TEST, STEPS, TRAVELER = "travel.group-test", "decoction.steps", "power.traveler"
FULL_POINTS = 3
HUNGRY = Modifier(Stat.DICE, -1, "hungry", HUNGER)


def sure_footed(world: World) -> list[str]:
    return [each.id for each in world.party if under(each, STEPS)]


def excuse(roll: GroupRoll, who: str) -> None:
    """They have a full success without rolling."""
    roll.rollers[who] = Roller(roll.traits[0], outcome="full", points=FULL_POINTS)


def ensure(roll: GroupRoll, drinkers: Collection[str]) -> None:
    """A Decoction of Steps sees the whole group through. The rest still roll for themselves."""
    for id in drinkers:
        excuse(roll, id)
    if drinkers:
        roll.shift -= max(roll.threshold - roll.points, 0)


def road_roll(world: World, journey: Journey, hungry: Collection[str]) -> GroupRoll:
    plan = journey.plan
    weather = Modifier(Stat.DICE, -plan.hardship, "weather and terrain", GROUP_TEST)
    roll = GroupRoll("On the road", GROUP_TEST, ["survival"], given=(weather,), own_panel=False)
    for each in world.party:
        if known_route(each):
            excuse(roll, each.id)
        elif each.traits["survival"]:
            roll.rollers[each.id] = Roller("survival", (HUNGRY,) if each.id in hungry else ())
    drinkers = {*journey.sure_footed, *sure_footed(world)}
    ensure(roll, [each.id for each in world.party if each.id in drinkers])
    return roll


def put_to_the_group(play: Playing, roll: GroupRoll) -> None:
    roll.id = play.new_id("group")
    play.state.scenes.groups[roll.id] = roll
    needs = f"a group roll needs {count(roll.threshold, 'point')}"
    play.tell(f"{roll.name}: {needs}.", effect(roll.effect).rule)
    deal_cards(play, roll)
    play.then(tally, roll.id)
