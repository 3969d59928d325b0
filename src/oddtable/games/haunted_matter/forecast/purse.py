"""How much fatigue a tactic will spend. Each point of it costs an HP as well."""

from oddtable.engine.fighting import Tactic
from oddtable.games.haunted_matter.fatigue import WEARY_AT
from oddtable.games.haunted_matter.powers.costs import can_afford, cost_of
from oddtable.games.haunted_matter.tables import POWERS
from oddtable.games.haunted_matter.world import Character

DEAREST = {"nothing": 0, "sparingly": 1, "freely": WEARY_AT}  # fatigue for one use


def will_pay(tactic: Tactic, character: Character, fatigue: int) -> bool:
    """Nobody tires themselves into a disadvantage, nor below half their HP: all out, a third."""
    if not fatigue:
        return True
    reserve = character.max_hp / (3 if tactic.spends == "freely" else 2)
    return (
        fatigue <= DEAREST[tactic.spends]
        and character.hp - fatigue >= reserve
        and character.fatigue + fatigue < WEARY_AT
        and can_afford(character, fatigue)
    )


def price(character: Character, power: str) -> int:
    return cost_of(character, POWERS[power])


def badly_hurt(character: Character) -> bool:
    return 3 * (character.hp + character.scene.temporary_hp) <= character.max_hp
