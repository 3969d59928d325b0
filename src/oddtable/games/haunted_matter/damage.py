"""From successes or failures to damage. Pure, so it serves the table and the odds alike."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from oddtable.engine.effects import ByStat, Modifier, by_stat
from oddtable.engine.explanation import Line, count, n_dice, signed, why
from oddtable.games.haunted_matter.contexts import Attempt
from oddtable.games.haunted_matter.editions import varies
from oddtable.games.haunted_matter.moments import DEALING, TAKING, always, gather
from oddtable.games.haunted_matter.pool import modifiers_of
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.tables import TIERS, weapon_of
from oddtable.games.haunted_matter.words import DamageType, TierName
from oddtable.games.haunted_matter.world import Body, Character, Creature, Foe, World

STOPPED_BY_A_POINT = 4
AREA_DAMAGE = 2
# What a rule that calls for an attack may give it, besides dice for the pool.
OF_DAMAGE = (Stat.WEAPON, Stat.PER_DIE, Stat.DAMAGE_DICE, Stat.PIERCING, Stat.PAST_ARMOR)


class Blow(Struct, frozen=True):
    """Damage dice on their way to someone."""

    dice: tuple[int, ...]
    piercing: int = 0
    less: int = 0  # off the total, which stays 1 at least
    deals: DamageType = "physical"
    feeble: bool = False  # disadvantage left an enemy only its last die
    lines: tuple[Line, ...] = ()
    reduced: int = 0  # off the total, down to nothing
    usable: int = 0  # the attacker's dice, before the target's defences add or take any

    @property
    def blockable(self) -> tuple[int, ...]:
        # Piercing takes the last dice, so that base damage on the first can still be blocked.
        return self.dice[: -self.piercing] if self.piercing else self.dice

    def against(self, armor: int) -> "Landing":
        """With up to so many armor points, each spent where it stops the most."""
        blocked = sorted(self.blockable, reverse=True)[:armor] if armor else ()
        stopped, through = 0, len(self.dice)
        for die in blocked:
            stopped += min(die, STOPPED_BY_A_POINT)
            through -= die <= STOPPED_BY_A_POINT
        amount = sum(self.dice) - stopped
        if self.less or self.reduced:
            amount = max(max(amount - self.less, min(amount, 1)) - self.reduced, 0)
        return Landing(amount, len(blocked), stopped, through if amount else 0)


class Landing(Struct, frozen=True):
    amount: int
    spent: int
    stopped: int
    dice_through: int


class Strike(Struct, frozen=True, cache_hash=True):
    """All that is known of an attack before its dice are counted."""

    damage: int
    source: Line
    deals: DamageType = "physical"
    modifiers: tuple[Modifier, ...] = ()
    rolled: bool = True  # its dice are a roll's successes or failures

    def blow(self, dice: int) -> Blow:
        return _blow(self, dice)

    def _blow(self, dice: int) -> Blow:
        lines: list[Line] = []
        of = by_stat(self.modifiers)
        usable, feeble = _usable(dice, of, lines)
        if not (dice := usable and _arriving(usable, of, lines)):
            return Blow((), deals=self.deals, feeble=feeble, lines=tuple(lines), usable=usable)
        amounts = [1] if feeble else self._amounts(dice, of, lines)
        piercing = in_all = reduced = 0
        for each in of.get(Stat.PIERCING, ()):
            piercing += each.amount
            lines.append(why(f"Piercing {each.amount}: {each.label}", each.rule, "damage.piercing"))
        for each in of.get(Stat.TOTAL, ()):
            in_all += each.amount
            lines.append(why(f"{signed(each.amount)} in all: {each.label}", each.rule))
        for each in of.get(Stat.REDUCED, ()):
            reduced += each.amount
            lines.append(why(f"−{each.amount} after armor: {each.label}", each.rule))
        piercing = max(piercing, 0)
        for each in of.get(Stat.PAST_ARMOR, ()):
            piercing = len(amounts)
            lines.append(why(f"Armor is no help: {each.label}", each.rule))
        for each in of.get(Stat.UNPIERCED, ()) if piercing else ():
            piercing = 0
            lines.append(why(f"Nothing pierces: {each.label}", each.rule))
        more, less = (in_all, 0) if in_all > 0 else (0, -in_all)
        amounts[0] += more
        for each in of.get(Stat.SHELTER, ()):
            if len(amounts) > piercing:
                stopped = min(amounts[0], STOPPED_BY_A_POINT)
                amounts[:1] = [amounts[0] - stopped] if amounts[0] > stopped else []
                lines.append(why(f"{stopped} stopped: {each.label}", each.rule))
        return Blow(
            tuple(amounts), piercing, less, self.deals, feeble, tuple(lines), reduced, usable
        )

    def _amounts(self, dice: int, of: ByStat, lines: list[Line]) -> list[int]:
        damage = self.damage
        lines.append(self.source)
        for each in of.get(Stat.WEAPON, ()):
            if each.amount != damage:
                lines.append(why(f"{each.amount} a die instead: {each.label}", each.rule))
            damage = each.amount
        floor = 0 if of.get(Stat.NO_FLOOR, ()) else min(damage, 1)
        for each in of.get(Stat.PER_DIE, ()):
            damage += each.amount
            lines.append(why(f"{signed(each.amount)} a die: {each.label}", each.rule))
        amounts = [max(damage, floor)] * dice
        if self.rolled or dice > 1:
            text = f"{n_dice(dice)} × {amounts[0]} = {sum(amounts)}"
            lines.append(why(text, "damage.successes" if self.rolled else ""))
        for each in of.get(Stat.BASE, ()):
            amounts[0] += each.amount
            lines.append(why(f"{signed(each.amount)} on the first die: {each.label}", each.rule))
        return amounts


def _usable(dice: int, of: ByStat, lines: list[Line]) -> tuple[int, bool]:
    edge, feeble = 0, False
    for each in of.get(Stat.FEWEST_DICE, ()):
        if dice < each.amount:
            dice = each.amount
            lines.append(why(f"{n_dice(dice)} at least: {each.label}", each.rule))
    for each in of.get(Stat.SPOILED, ()):
        lines.append(why(f"{n_dice(min(each.amount, dice))} lost: {each.label}", each.rule))
        dice = max(dice - each.amount, 0)
    for each in of.get(Stat.DICE, ()):
        edge += each.amount
        lines.append(why(f"{signed(each.amount)} {each.label}", each.rule))
    if edge > 0:
        lines.append(why(f"Advantage adds {n_dice(edge)}", "enemy.advantage"))
        dice += edge
    elif edge and dice:
        feeble = dice + edge < 1
        text = "leaves one weak die" if feeble else f"takes {n_dice(-edge)} away"
        lines.append(why(f"Disadvantage {text}", "enemy.disadvantage"))
        dice = max(dice + edge, 1)
    for each in of.get(Stat.MOST_DICE, ()) + of.get(Stat.ONLY_ONE_DIE, ()):
        if dice > each.amount:
            dice = each.amount
            lines.append(why(f"{n_dice(dice)} at most: {each.label}", each.rule))
    return dice, feeble


def _arriving(dice: int, of: ByStat, lines: list[Line]) -> int:
    for each in of.get(Stat.IMMUNE, ()):
        lines.append(why(f"No damage: {each.label}", each.rule))
        return 0
    for each in of.get(Stat.DAMAGE_DICE, ()):
        if each.amount:
            dice += each.amount
            lines.append(why(f"{signed(each.amount)} die: {each.label}", each.rule))
    return max(dice, 0)


# Hundreds of results, and thousands of a forecast's fights, share a handful of blows.
_blow = lru_cache(maxsize=2048)(Strike._blow)


def plan_strike(attempt: Attempt) -> Strike:
    """A character's attack, or a foe's."""
    actor, modifiers = attempt.actor, gather(DEALING, attempt.actor, attempt, attempt.weapon)
    if attempt.target:
        modifiers += gather(TAKING, attempt.target, attempt)
    if isinstance(actor, Foe):
        # A foe rolls nothing: what would change its pool changes the dice that it may use.
        modifiers += modifiers_of(attempt)
        source = why(f"{actor.name} deals {actor.damage} a die", "damage.enemy-weapon")
        return Strike(actor.damage, source, actor.deals, tuple(modifiers))
    assert attempt.weapon
    weapon = weapon_of(attempt.weapon)
    damage, rule = weapon.damage, weapon.rule
    for each in attempt.given:
        if each.stat in OF_DAMAGE:
            modifiers.append(each)
        if each.stat == Stat.WEAPON:
            damage, rule = each.amount, each.rule
    source = why(f"{damage} a die for {attempt.weapon.name}", rule)
    return Strike(damage, source, attempt.deals, tuple(modifiers))


def riposte(world: World, foe: Foe, target: Creature, *given: Modifier) -> Attempt:
    trait = "aim" if foe.range and foe.zone != target.zone else "melee"
    magical = foe.deals != "physical"
    return Attempt(
        world, foe, trait, "attack", target, given=given, magical=magical, element=foe.element
    )


def plan_riposte(world: World, foe: Foe, target: Creature, *given: Modifier) -> Strike:
    return plan_strike(riposte(world, foe, target, *given))


def plan_hazard(
    world: World, victim: Creature, amount: int, deals: DamageType, rule: str, element: str = ""
) -> Strike:
    """Damage that is no rolled attack. Only the victim's own effects bear on it."""
    source = why(f"{amount} a die", rule)
    return Strike(amount, source, deals, _taking(world, victim, deals, element), rolled=False)


def plan_blast(attempt: Attempt, deals: DamageType) -> Strike:
    """A character's area attack, as it falls on one of those caught in it."""
    assert attempt.target
    dealing = gather(DEALING, attempt.actor, attempt)
    dealing += (each for each in attempt.given if each.stat in OF_DAMAGE)
    source = why(f"{AREA_DAMAGE} a die for an area attack", "damage.area-spread")
    taking = _taking(attempt.world, attempt.target, deals, attempt.element)
    return Strike(AREA_DAMAGE, source, deals, (*dealing, *taking))


def _taking(
    world: World, victim: Creature, deals: DamageType, element: str
) -> tuple[Modifier, ...]:
    nobody = Foe(name="", deals=deals)
    attempt = Attempt(world, nobody, "melee", "attack", victim, element=element)
    return tuple(gather(TAKING, victim, attempt))


def aimed_at(attempt: Attempt, target: Creature | None) -> Attempt:
    return replace(attempt, target=target)


def blocked_line(landing: Landing, rule: str, to: str) -> Line:
    points = count(landing.spent, "armor point")
    return why(f"{points} spent, stopping {landing.stopped}", rule, to=to)


@varies
def base_damage(world: World, tier: TierName) -> int:
    return TIERS[tier].base_damage


@always("damage.class-cap", Foe).on(DEALING)
def _by_tier(attempt: Attempt) -> list[Modifier]:
    foe, world = attempt.actor, attempt.world
    assert isinstance(foe, Foe)
    rank = TIERS[foe.tier].rank
    found = [Modifier(Stat.MOST_DICE, rank, f"a {foe.tier} enemy", "damage.class-cap")]
    if base := base_damage(world, foe.tier):
        rule = base_damage.cites(world) or "damage.base"
        found.append(Modifier(Stat.BASE, base, "base damage", rule))
    if foe.piercing:
        found.append(Modifier(Stat.PIERCING, foe.piercing, foe.name, ""))
    return found


@always("damage.types", Character, Foe, Body).on(TAKING)
def _by_type(attempt: Attempt) -> list[Modifier]:
    target, deals = attempt.target, attempt.deals
    assert target
    if not (target.immune or target.vulnerable or target.resists):
        return []
    table = (
        (target.immune, Stat.IMMUNE, 1, "immune to", "damage.immunity"),
        (target.vulnerable, Stat.DAMAGE_DICE, 1, "vulnerable to", "damage.vulnerability"),
        (target.resists, Stat.DAMAGE_DICE, -1, "resistant to", "damage.resistance"),
    )
    return [
        Modifier(stat, amount, f"{target.name} is {words} {deals} damage", rule)
        for types, stat, amount, words, rule in table
        if deals in types
    ]
