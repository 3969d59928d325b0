"""What is on the sheets, but plays no part in a forecast."""

import re
from collections.abc import Iterator

from oddtable.engine.explanation import listed
from oddtable.engine.fighting import Tactic
from oddtable.games.haunted_matter.arcana.abilities import abilities_in
from oddtable.games.haunted_matter.armor import whole_armor
from oddtable.games.haunted_matter.enemies.powers import effects_of
from oddtable.games.haunted_matter.enemies.traits import TRAITS
from oddtable.games.haunted_matter.forecast.arms import COMPANION, HEALING_ELIXIR, casts
from oddtable.games.haunted_matter.forecast.powers import (
    ALL_OUT_ONLY,
    ARMOR_WORTH_A_TURN,
    CHIPS,
    ON_THE_CARD,
    OPENINGS,
    WIND_UPS,
)
from oddtable.games.haunted_matter.magic.casting import ready_ways
from oddtable.games.haunted_matter.moments import USING, effect
from oddtable.games.haunted_matter.powers.paths import powers_of
from oddtable.games.haunted_matter.prep.parts import parts_in_play
from oddtable.games.haunted_matter.tables import weapon_of
from oddtable.games.haunted_matter.world import Character, Foe, World

CHOSEN = {*OPENINGS, *WIND_UPS, *ON_THE_CARD, *CHIPS, COMPANION}
FOR_AN_ALLY = ("medic", "defender", "supportive")
FOR_A_SHOT = ("hunter", "ranger", "marksman")
NEEDS_A_MAP = ("tamer",)
# These do something unasked. This is the rest of each.
BESIDES_THE_PASSIVE = {"monk": "the Monk's charge", COMPANION: "the companion's attack"}


def kind_name(foe: Foe) -> str:
    return re.sub(r" \d+$", "", foe.name)


def unused(world: World, tactic: Tactic) -> list[str]:
    left = [(each.name, [*_of_character(world, each, tactic)]) for each in world.party]
    left += [(kind_name(foe), [*_of_foe(foe)]) for foe in world.enemies]
    if world.prep.encounter:
        feats = [feat.name for part in parts_in_play(world) for feat in part.feats.values()]
        left.append((world.prep.encounter.plan.name, feats))
    lines = (f"{name}: {listed([*dict.fromkeys(things)])}" for name, things in left if things)
    return list(dict.fromkeys(lines))


def _is_chosen(world: World, character: Character, power: str, tactic: Tactic) -> bool:
    willing = tactic.spends == "freely" or (
        tactic.spends != "nothing" and power not in ALL_OUT_ONLY
    )
    return willing and power in CHOSEN and _has_the_means(world, character, power)


def _has_the_means(world: World, character: Character, power: str) -> bool:
    if power in FOR_AN_ALLY:
        return len(world.party) > 1
    if power in NEEDS_A_MAP and not world.zones:
        return False
    if power in FOR_A_SHOT:
        weapons = (each for each in character.items.values() if each.weapon != "none")
        return any(weapon_of(each).reach == "shot" for each in weapons)
    if power == "armored":
        return sum(whole_armor(world, character)[:2]) >= ARMOR_WORTH_A_TURN
    return power != COMPANION or bool(character.traits["animal-handling"])


def _of_character(world: World, character: Character, tactic: Tactic) -> Iterator[str]:
    ways = ready_ways(world, character)
    cast_by = {
        way.rule
        for way in ways
        if casts(way, "damage", tactic) and not (way.fatigue and tactic.spends == "nothing")
    }
    for power in powers_of(character):
        if not (_is_chosen(world, character, power.id, tactic) or power.rule in cast_by):
            yield BESIDES_THE_PASSIVE.get(power.id, power.name)
    if cast_by:
        yield "spells other than plain harm and healing"
    usable = set(effect.heeding(USING)) - cast_by
    if tactic.spends != "nothing":
        usable.discard(HEALING_ELIXIR)
    for item in character.items.values():
        if item.kind in usable or (item.wearable and item.weapon == "none" and not item.equipped):
            yield item.name
        elif abilities_in(item) and item.kind not in cast_by:
            yield f"whatever {item.name} must be asked to do"
    if character.narrative_dice:
        yield "narrative dice"


def _of_foe(foe: Foe) -> Iterator[str]:
    """What is only words, for the GM to make something of."""
    yield from (trait for trait in foe.traits if trait not in TRAITS)
    yield from (each.text for each in foe.powers if effects_of(each) == each.text)
    if foe.notes:
        yield "its notes"
