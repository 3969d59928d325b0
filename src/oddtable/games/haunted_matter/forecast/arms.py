"""The ways in which a character can do harm, ranked once for a whole forecast."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Literal

from msgspec import Struct

from oddtable.dice.odds import odds
from oddtable.engine.fighting import Tactic
from oddtable.games.haunted_matter.contexts import Attempt
from oddtable.games.haunted_matter.damage import plan_strike
from oddtable.games.haunted_matter.item_effects import of_kind
from oddtable.games.haunted_matter.magic import tally
from oddtable.games.haunted_matter.magic.casting import ready_ways
from oddtable.games.haunted_matter.magic.moments import Casting, Way
from oddtable.games.haunted_matter.magic.spells import ONE, potency
from oddtable.games.haunted_matter.pool import plan_pool
from oddtable.games.haunted_matter.powers.combat.companion import BITE, companion
from oddtable.games.haunted_matter.records.magic import Spell, Working
from oddtable.games.haunted_matter.result import Result
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.tables import bare_hands, weapon_of
from oddtable.games.haunted_matter.words import DamageType
from oddtable.games.haunted_matter.world import Character, Foe, Item, World

HANDS = bare_hands()
SPELL_TOLL = 2  # the damage that a spell must add, to be worth each fatigue and its risks
COMPANION, HEALING_ELIXIR = "animal-companion", "elixir.healing"


class Arm(Struct, frozen=True):
    kind: Literal["weapon", "companion", "spell"]
    id: str  # of the item, or the rule of a way of casting
    worth: float  # its mean damage, before armor
    deals: DamageType = "physical"


class Arms(Struct, frozen=True):
    """The best first. Shooting is harder with an enemy in one's own zone."""

    apart: tuple[Arm, ...]
    engaged: tuple[Arm, ...]
    powers: frozenset[str]
    casts: bool
    drinks: bool


def arms_of(world: World, character: Character, tactic: Tactic) -> Arms:
    """Judged alone on bare ground, so that what passes in a fight does not count."""
    alone = deepcopy(character)
    alone.conditions, alone.turn, alone.scene.next_roll, alone.scene.vantage = {}, None, [], ""
    if "disarmed" in character.conditions:
        alone.items |= {id: each.item for id, each in world.dropped.items()}
    ground = World(house_rules=world.house_rules, characters={alone.id: alone})

    def ranked(zone: str) -> tuple[Arm, ...]:
        dummy = ground.foes["dummy"] = Foe(id="dummy", name="", zone=zone)
        alone.zone = zone
        arms = [*_weapons(ground, alone, dummy), *_wonders(ground, alone, dummy, tactic)]
        return tuple(sorted(arms, key=lambda each: -each.worth))

    apart = ranked("")
    return Arms(
        apart,
        ranked("here") if world.zones else apart,
        frozenset(character.all_powers),
        casts=bool(ready_ways(ground, alone)),
        drinks=bool(of_kind(character, HEALING_ELIXIR)),
    )


def attempt_with(world: World, character: Character, weapon: Item, foe: Foe) -> Attempt:
    trait = "melee" if weapon_of(weapon).reach == "melee" else "aim"
    return Attempt(world, character, trait, "attack", foe, weapon, is_action=True)


def _weapons(world: World, character: Character, dummy: Foe) -> Iterator[Arm]:
    """Of equals, what pierces comes first, and then what is in hand."""
    weapons = [each for each in character.items.values() if each.weapon != "none"]
    weapons.sort(key=lambda each: (-weapon_of(each).piercing, not each.equipped))
    for weapon in (*weapons, HANDS):
        attempt = attempt_with(world, character, weapon, dummy)
        if character.traits[attempt.trait]:
            last_resort = weapon is HANDS and weapons and not character.has("monk")
            yield Arm("weapon", weapon.id, 0 if last_resort else _worth(attempt), weapon.deals)


def _wonders(world: World, character: Character, dummy: Foe, tactic: Tactic) -> Iterator[Arm]:
    if character.has(COMPANION) and character.traits["animal-handling"]:
        bite = (companion.modifier(Stat.WEAPON, BITE, ""),)
        attempt = Attempt(
            world, character, "animal-handling", "attack", dummy, Item(""), True, bite
        )
        yield Arm("companion", COMPANION, _worth(attempt))
    for way in ready_ways(world, character):
        if casts(way, "damage", tactic):
            worth = _spell_worth(world, character, way) - SPELL_TOLL * way.fatigue
            yield Arm("spell", way.rule, worth, "magical")


def casts(way: Way, working: Working, tactic: Tactic) -> bool:
    """Scrolls and arcana can be used up or destroyed, so they are kept for going all out."""
    able = not way.spell and (not way.only or working in way.only)
    return able and (not way.item or tactic.spends == "freely")


def _worth(attempt: Attempt) -> float:
    strike, results = plan_strike(attempt), odds(plan_pool(attempt).read)
    hits = results.map(lambda result: result.successes)
    return float(sum(p * strike.blow(dice).against(0).amount for dice, p in hits if dice))


def _spell_worth(world: World, character: Character, way: Way) -> float:
    """It is cast as complex as can be, and trimmed to the successes that come."""
    casting = Casting(world, character, way, Spell())

    def damage(result: Result) -> int:
        complexity = min(tally.budget(casting, result, []) - ONE, way.most_complex)
        return result.successes * potency(Spell(complexity=complexity)) if complexity > 0 else 0

    if way.successes:
        return damage(tally.unrolled(casting))
    results = odds(plan_pool(tally.attempt_of(casting)).read)
    return float(sum(p * amount for amount, p in results.map(damage)))
