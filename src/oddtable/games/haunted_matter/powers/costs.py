"""What using a power costs."""

from oddtable.errors import NotNow
from oddtable.games.haunted_matter.fatigue import tire
from oddtable.games.haunted_matter.tables import POWERS, Power
from oddtable.games.haunted_matter.world import Character, Playing


def cost_of(character: Character, power: Power) -> int:
    return power.cost + power.rising * character.scene.uses.get(power.rule, 0)


def pay_for(play: Playing, character: Character, id: str) -> None:
    power = POWERS[id]
    tire(play, character, cost_of(character, power), f"for {power.name}", "power.use")
    character.scene.uses[power.rule] = character.scene.uses.get(power.rule, 0) + 1


def require(character: Character, id: str) -> None:
    if not character.has(id):
        raise NotNow(f"{character.name} does not have the power {POWERS[id].name}.")
