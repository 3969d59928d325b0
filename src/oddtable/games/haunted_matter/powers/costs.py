"""What using a power costs."""

from oddtable.errors import NotNow
from oddtable.games.haunted_matter.contexts import Happening
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.limits import note_use, used
from oddtable.games.haunted_matter.moments import POWER_USED, TURN_END, always, gather
from oddtable.games.haunted_matter.needs import Need
from oddtable.games.haunted_matter.tables import POWERS, Power
from oddtable.games.haunted_matter.world import Character, Creature, Period, Playing


def _tally(character: Character, power: Power, target: Creature | None) -> tuple[str, Period]:
    """Under what name, and for how long, the uses that raise its cost are counted."""
    name = f"power.{power.id}"
    match power.rises_per:
        case "turn":
            return f"{name}/turn", "scene"
        case "target":
            return f"{name}/{target.id if target else ''}", "scene"
        case period:
            return name, period


@always("power.use/turn", needs=Need.MARVELS).on(TURN_END)
def _start_afresh(ended: Happening) -> None:
    """Whoever's turn it was."""
    for each in ended.world.characters.values():
        each.scene.uses = {k: n for k, n in each.scene.uses.items() if not k.endswith("/turn")}


def cost_of(character: Character, power: Power, target: Creature | None = None) -> int:
    return power.cost + power.rising * used(character, *_tally(character, power, target))


def can_afford(character: Character, cost: int) -> bool:
    """Without collapsing. Nothing forbids that, but no offer should tempt anyone to it."""
    return cost < character.max_hp


def pay(play: Playing, character: Character, power: Power, target: Creature | None = None) -> None:
    pay_flat(play, character, cost_of(character, power, target), f"for {power.name}", "power.use")
    note_use(character, *_tally(character, power, target))


def pay_flat(play: Playing, character: Character, cost: int, reason: str, rule: str) -> None:
    """For a use with a price of its own, which makes no later use dearer."""
    tire(play, character, cost, reason, rule)
    gather(POWER_USED, character, Happening(play, character))


def pay_for(play: Playing, character: Character, id: str, target: Creature | None = None) -> None:
    pay(play, character, POWERS[id], target)


def require(character: Character, id: str) -> None:
    if not character.has(id):
        raise NotNow(f"{character.name} does not have the power {POWERS[id].name}.")
