"""What a critical failure in a fight does to weapons and armor."""

from collections.abc import Iterator

from oddtable.engine.effects import Modifier
from oddtable.engine.explanation import count
from oddtable.games.haunted_matter.contexts import Attempt, Rolled
from oddtable.games.haunted_matter.moments import AFTERMATH, DEALING, always
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.world import Character, Item

_wear_and_tear = always("armor.equipment-damage")


@_wear_and_tear.on(DEALING)
def _damaged_weapon(attempt: Attempt) -> Iterator[Modifier]:
    if attempt.weapon and attempt.weapon.spoiled:
        label = f"{attempt.weapon.name} is damaged"
        yield _wear_and_tear.modifier(Stat.SPOILED, attempt.weapon.spoiled, label)


@_wear_and_tear.on(AFTERMATH)
def _damage_equipment(rolled: Rolled) -> None:
    if rolled.result.outcome != "critical-failure" or not rolled.world.fight:
        return
    play, character, rule = rolled.play, rolled.character, _wear_and_tear.rule
    face = play.die("equipment", character, f"Damage to {character.name}'s equipment")
    if face <= 3:
        text = _spoil(character, rolled.attempt.weapon, 4 - face)
    elif lost := _dent(character, face - 3):
        text = f"{character.name}'s armor loses {count(lost, 'point')} until it is repaired."
    else:
        text = f"{character.name} has no armor that can be damaged."
    play.tell(text, rule)
    play.why(f"A critical failure in a fight: {face} on the table of equipment damage", rule)


def _spoil(character: Character, used: Item | None, successes: int) -> str:
    """Damage the weapon that was used, or else the one in hand, and say what came of it."""
    weapon = used or next((item for item in character.equipped if item.weapon != "none"), None)
    if not weapon or weapon.arcana:
        return f"{character.name} has no weapon that can be damaged."
    weapon.spoiled = max(weapon.spoiled, successes)
    lost = count(weapon.spoiled, "success", "successes")
    return f"{character.name}'s {weapon.name} is damaged: each attack loses {lost}."


def _dent(character: Character, points: int) -> int:
    left = points
    for item in character.equipped:
        if not item.arcana:
            dents = max(min(left, item.armor + item.magical_armor - item.dents), 0)
            item.dents += dents
            left -= dents
    return points - left
