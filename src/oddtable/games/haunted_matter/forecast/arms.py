"""The ways in which a character can do harm, ranked once for a whole forecast."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import partial
from typing import Literal, NamedTuple

from msgspec import Struct

from oddtable.dice.odds import odds
from oddtable.engine.fighting import Tactic
from oddtable.games.haunted_matter.contexts import Attempt
from oddtable.games.haunted_matter.damage import plan_strike
from oddtable.games.haunted_matter.item_effects import of_kind
from oddtable.games.haunted_matter.magic import tally
from oddtable.games.haunted_matter.magic.casting import ready_ways
from oddtable.games.haunted_matter.magic.moments import Casting, Way
from oddtable.games.haunted_matter.magic.spells import ONE, ZONE, potency
from oddtable.games.haunted_matter.pool import plan_pool
from oddtable.games.haunted_matter.powers.combat.companion import BITE, companion
from oddtable.games.haunted_matter.records.magic import Spell, Working
from oddtable.games.haunted_matter.result import Result
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.tables import bare_hands, weapon_of
from oddtable.games.haunted_matter.words import DamageType
from oddtable.games.haunted_matter.world import Character, Foe, Item, World

HANDS = bare_hands()
COMPANION, HEALING_ELIXIR = "animal-companion", "elixir.healing"


class Blow(NamedTuple):
    """One way in which a roll may fall."""

    chance: float
    damage: int  # to each, before armor
    targets: int = 1


Blows = tuple[Blow, ...]


class Arm(Struct, frozen=True):
    kind: Literal["weapon", "companion"]
    id: str  # of the item or the power
    blows: Blows
    deals: DamageType = "physical"


class Sorcery(Struct, frozen=True):
    """What one way of casting does as a spell of harm."""

    rule: str
    on_one: Blows
    on_a_zone: Blows


class Arms(Struct, frozen=True):
    """The best first. Shooting is harder with an enemy in one's own zone."""

    apart: tuple[Arm, ...]
    engaged: tuple[Arm, ...]
    spells: tuple[Sorcery, ...]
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
        arms = [*_weapons(ground, alone, dummy), *_companion(ground, alone, dummy)]
        return tuple(sorted(arms, key=lambda arm: -sum(e.chance * e.damage for e in arm.blows)))

    apart, ways = ranked(""), ready_ways(ground, alone)
    spells = tuple(_sorcery(ground, alone, way) for way in ways if casts(way, "damage", tactic))
    return Arms(
        apart,
        ranked("here") if world.zones else apart,
        spells,
        frozenset(character.all_powers),
        casts=bool(ways),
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
            yield Arm("weapon", weapon.id, () if last_resort else _blows(attempt), weapon.deals)


def _companion(world: World, character: Character, dummy: Foe) -> Iterator[Arm]:
    if character.has(COMPANION) and character.traits["animal-handling"]:
        bite = (companion.modifier(Stat.WEAPON, BITE, ""),)
        attempt = Attempt(
            world, character, "animal-handling", "attack", dummy, Item(""), True, bite
        )
        yield Arm("companion", COMPANION, _blows(attempt))


def casts(way: Way, working: Working, tactic: Tactic) -> bool:
    """Scrolls and arcana can be used up or destroyed, so they are kept for going all out."""
    able = not way.spell and (not way.only or working in way.only)
    return able and (not way.item or tactic.spends == "freely")


def _blows(attempt: Attempt) -> Blows:
    strike, results = plan_strike(attempt), odds(plan_pool(attempt).read)
    hits = results.map(lambda result: result.successes)
    return tuple(Blow(float(p), strike.blow(dice).against(0).amount) for dice, p in hits if dice)


def _sorcery(world: World, character: Character, way: Way) -> Sorcery:
    """It is cast as complex as can be, and trimmed to the successes that come."""
    casting = Casting(world, character, way, Spell())

    def harm(scale: int, result: Result) -> tuple[int, int]:
        complexity = min(tally.budget(casting, result, []) - scale, way.most_complex)
        if complexity < 1:
            return harm(ONE, result) if scale > ONE else (0, 0)
        each = potency(Spell(complexity=complexity))
        return (each * result.successes, 1) if scale == ONE else (each, result.successes)

    def blows(scale: int) -> Blows:
        if way.successes:
            return (Blow(1, *harm(scale, tally.unrolled(casting))),)
        results = odds(plan_pool(tally.attempt_of(casting)).read)
        return tuple(Blow(float(p), *each) for each, p in results.map(partial(harm, scale)))

    return Sorcery(way.rule, blows(ONE), blows(ZONE))


def harm_done(blows: Blows, foes: Sequence[Foe], deals: DamageType) -> float:
    """The mean damage that is not wasted on the slain or the immune."""
    return sum(
        blow.chance * min(blow.damage, foe.hp)
        for blow in blows
        for foe in foes[: blow.targets]
        if deals not in foe.immune
    )
