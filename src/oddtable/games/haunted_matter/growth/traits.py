"""Trait dice that are lost and won back, and the limits on a trait's level."""

from collections.abc import Iterator

from oddtable.errors import Breach
from oddtable.games.haunted_matter.powers.paths import is_supernatural
from oddtable.games.haunted_matter.words import spoken
from oddtable.games.haunted_matter.world import Character, Playing

HIGHEST = 4
MOST_AT_LEVEL = {3: 6, 4: 2}


def lose_trait_die(
    play: Playing, character: Character, trait: str, rule: str, *, least: int = 1
) -> bool:
    """False, and nothing is lost, if the trait is down to `least` already."""
    level = character.traits[trait]
    if level <= least:
        return False
    character.traits[trait] = level - 1
    character.growth.lost_dice.append(trait)
    play.tell(f"{character.name} loses a die of {spoken(trait)}: {level} → {level - 1}.", rule)
    return True


def restore_trait(play: Playing, character: Character, trait: str, rule: str) -> bool:
    """Give back one lost die. False if none was lost, or the trait cannot rise."""
    growth, level = character.growth, character.traits[trait]
    if trait not in growth.lost_dice or trait in growth.stunted or level >= HIGHEST:
        return False
    growth.lost_dice.remove(trait)
    character.traits[trait] = level + 1
    play.tell(f"{character.name} regains a die of {spoken(trait)}: {level} → {level + 1}.", rule)
    return True


def stunt_trait(play: Playing, character: Character, trait: str, rule: str) -> None:
    if trait not in character.growth.stunted:
        character.growth.stunted.append(trait)
    play.tell(f"{character.name}'s {spoken(trait)} can never be raised again.", rule)


def level_breaches(character: Character, trait: str, level: int) -> Iterator[Breach]:
    """Why this trait may not be put at this level."""
    others = sum(at == level for each, at in character.traits.items() if each != trait)
    if level > character.traits[trait] and trait in character.growth.stunted:
        yield Breach(f"{character.name}'s {spoken(trait)} can never be raised.", "advance.trait")
    if level in MOST_AT_LEVEL and others >= MOST_AT_LEVEL[level]:
        yield Breach(f"Only {MOST_AT_LEVEL[level]} traits may be at level {level}.", "trait.levels")
    elif level == HIGHEST and others and is_supernatural(character):
        reason = "With a supernatural power, only one trait may be at level 4."
        yield Breach(reason, "power.supernatural-limits")
