"""What a weapon or a spell is worth to a fighter in a forecast. Nothing here changes the state."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from oddtable.dice.odds import odds
from oddtable.engine.fighting import Tactic
from oddtable.games.action_points.attack import UNARMED, attacks_with, is_blast
from oddtable.games.action_points.body import armor, free_slots, hindrances
from oddtable.games.action_points.check import Check, Die, succeeds
from oddtable.games.action_points.defences import defence
from oddtable.games.action_points.magic import MOST_DICE, MagicDice, Page, castable, dust_of
from oddtable.games.action_points.world import Creature, Item, Spell, World
from oddtable.games.action_points.wounds import blow
from oddtable.games.cairn_family.damage import read_damage
from oddtable.games.cairn_family.skirmish import mean_damage

NEXT_TO_NOTHING = 0.01
MENDING_DICE = 2  # more would make a mishap likely, for STR that may not be missing


class Casting(NamedTuple):
    page: Page
    dice: MagicDice
    targets: Sequence[Creature]


def arms(fighter: Creature, tactic: Tactic, enemies: int) -> list[Item]:
    """What it can attack with, the best first."""
    usable = [each for each in fighter.weapons if each.ammo or not each.counts_ammo]
    if len(usable) < 2:
        return usable or [UNARMED]

    def merit(weapon: Item) -> tuple[bool, float, int]:
        hoarded = tactic.spends == "nothing" and runs_out(weapon)
        harm = mean_damage(weapon.damage) * (enemies if weapon.blast else 1)
        return not hoarded, harm, fighter.score(attacks_with(weapon))

    return sorted(usable, key=merit, reverse=True)


def runs_out(weapon: Item) -> bool:
    return weapon.counts_ammo or bool(weapon.uses)


def off_hand(fighter: Creature, weapon: Item, tactic: Tactic) -> Item | None:
    """A second weapon, for those who go all out and have a hand to spare."""
    if tactic.spends != "freely" or not _one_handed(weapon) or shields(fighter):
        return None
    others = [each for each in fighter.weapons if each is not weapon and _one_handed(each)]
    return max(others, key=lambda each: mean_damage(each.damage), default=None)


def _one_handed(weapon: Item) -> bool:
    return not (weapon.size == "bulky" or weapon.ranged or weapon.blast or runs_out(weapon))


def shields(fighter: Creature) -> list[Item]:
    return [each for each in fighter.items.values() if each.is_shield]


def in_peril(fighter: Creature, enemies: Sequence[Creature]) -> bool:
    """It is hurt, and an average hit from some enemy would go past its HP."""
    worn = armor(fighter)
    blows = (weapon.damage for each in enemies for weapon in each.weapons or [UNARMED])
    return fighter.hp < fighter.max_hp and any(mean_damage(b, worn) > fighter.hp for b in blows)


def purse(world: World, caster: Creature, tactic: Tactic) -> MagicDice:
    """The most that it will invest. One slot stays free, since with none HP falls to 0."""
    if caster.is_foe or tactic.spends == "nothing" or hindrances(caster, "cast"):
        return MagicDice()
    dust = min(dust_of(caster), MOST_DICE)
    slots = max(free_slots(world, caster) - 1, 0) if tactic.spends == "freely" else 0
    return MagicDice(dust, min(slots, MOST_DICE - dust))


def repertoire(
    world: World, caster: Creature, tactic: Tactic, enemies: Sequence[Creature]
) -> list[Page]:
    """The best spell against each of these enemies, and one that mends."""
    if not (dice := purse(world, caster, tactic)).count:
        return []
    pages = castable(world, caster)
    # A Scroll is kept if the Grimoire has the same spell.
    known = {page.spell.id for page in pages if page.item.kind == "grimoire"}
    pages = [page for page in pages if page.item.kind == "grimoire" or page.spell.id not in known]
    best = (_best(world, caster, tactic, pages, dice, each, enemies) for each in enemies)
    chosen = [casting.page.spell for casting in best if casting]
    chosen += [page.spell for page in pages if page.spell.effect == "mend"][:1]
    return [page for page in pages if page.spell in chosen]


def worth_casting(
    world: World,
    caster: Creature,
    tactic: Tactic,
    pages: Sequence[Page],
    friends: Sequence[Creature],
    enemies: Sequence[Creature],
    target: Creature,
) -> Casting | None:
    """Just now. Mending comes first."""
    if not (dice := purse(world, caster, tactic)).count:
        return None
    at_hand = {each.id for each in caster.carrying("grimoire", "scroll")}
    pages = [page for page in pages if page.item.id in at_hand]
    weak = [each for each in friends if 2 * each.strength <= each.max_strength]
    weak = sorted((each for each in weak if not each.deprived), key=lambda each: each.strength)
    for page in pages:
        if weak and page.spell.effect == "mend":
            dust = min(dice.dust, MENDING_DICE)
            return _aimed(
                page, MagicDice(dust, min(dice.slots, MENDING_DICE - dust)), weak[0], weak
            )
    return _best(world, caster, tactic, pages, dice, target, enemies)


def _best(
    world: World,
    caster: Creature,
    tactic: Tactic,
    pages: Sequence[Page],
    dice: MagicDice,
    target: Creature,
    enemies: Sequence[Creature],
) -> Casting | None:
    weapon, best, highest = arms(caster, tactic, len(enemies))[0], None, 1.0
    for page in pages:
        casting = _aimed(page, dice, target, enemies)
        if (gain := _gain(world, caster, weapon, casting, enemies)) > highest:
            best, highest = casting, gain
    return best


def _aimed(page: Page, dice: MagicDice, target: Creature, among: Sequence[Creature]) -> Casting:
    targets = [target, *(each for each in among if each is not target)]
    return Casting(page, dice, targets[: dice.count if page.spell.several else 1])


def _gain(
    world: World, caster: Creature, weapon: Item, casting: Casting, enemies: Sequence[Creature]
) -> float:
    """Harm, over that of the attacks which the AP would buy; or AP taken, over those spent."""
    rules, (page, dice, targets) = world.house_rules, casting
    spell, price = page.spell, max(rules.spell_ap, 1)
    if spell.effect == "slow":
        taken = sum(_unsaved(world, spell, each) for each in targets if each.ap)
        return taken * _works(dice.count) / price
    if spell.effect != "harm":
        return 0
    harm = sum(_unsaved(world, spell, e) * _mean_sum(dice.count, armor(e)) for e in targets)
    check = Check(caster.score(attacks_with(weapon)), weapon=Die("", read_damage(weapon.damage)))
    struck = enemies if is_blast(caster, weapon, targets[:1]) else targets[:1]
    blows = sum(_mean_blow(check, defence(each).check({}), armor(each)) for each in struck)
    return harm / price / max(blows / max(rules.attack_ap, 1), NEXT_TO_NOTHING)


def _unsaved(world: World, spell: Spell, target: Creature) -> float:
    if spell.save == "none":
        return 1
    return _chance_to_fail(target.score(spell.save), world.house_rules.average_dc)


@lru_cache(maxsize=256)
def _chance_to_fail(score: int, dc: int) -> float:
    return float(Check(score).totals().chance(lambda total: not succeeds("save", total, dc)))


@lru_cache(maxsize=MOST_DICE)
def _works(dice: int) -> float:
    return float(odds(MagicDice(dice).read).chance(lambda woven: woven.works))


@lru_cache(maxsize=64)
def _mean_sum(dice: int, worn: int) -> float:
    outcomes = odds(MagicDice(dice).read)
    return float(sum(p * max(woven.sum - worn, 0) for woven, p in outcomes if woven.works))


@lru_cache(maxsize=4096)
def _mean_blow(attack: Check, save: Check, worn: int) -> float:
    outcomes = odds(lambda dice: dice.step(blow, attack, save))
    return float(sum(p * max((rolled or 0) - worn, 0) for rolled, p in outcomes))


def left_unused(
    world: World, fighter: Creature, tactic: Tactic, enemies: Sequence[Creature]
) -> Iterator[str]:
    used = {each.id for each in _wielded(fighter, tactic, len(enemies))}
    pages = repertoire(world, fighter, tactic, enemies)
    ready = [each for each in shields(fighter) if each.equipped] or shields(fighter)[:1]
    used |= {each.id for each in ready}
    for item in fighter.items.values():
        stowed = item.armor and not item.equipped
        spare = item.kind == "bandages" or (item.kind == "dust" and not pages)
        if (item.damage or stowed or spare) and item.id not in used:
            yield item.name
    yield from (page.name for page in castable(world, fighter) if page not in pages)
    yield from (f"a held {each.kind}" for each in fighter.held if not each.automatic)
    if fighter.on_critical and not fighter.drain_die:
        yield "its ability on critical damage"
    if fighter.is_foe and (fighter.notes or any(each.notes for each in fighter.weapons)):
        yield "its notes"


def _wielded(fighter: Creature, tactic: Tactic, enemies: int) -> Iterator[Item]:
    """As enemies fall and ammunition runs out, the best weapon may change."""
    for left in range(1, enemies + 1):
        for weapon in arms(fighter, tactic, left):
            yield weapon
            if second := off_hand(fighter, weapon, tactic):
                yield second
            if not runs_out(weapon):
                break
