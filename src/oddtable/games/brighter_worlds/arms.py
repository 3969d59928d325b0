"""What a fighter in a forecast attacks with."""

from collections.abc import Iterator

from oddtable.engine.fighting import Tactic
from oddtable.games.brighter_worlds.grimoires import may_read
from oddtable.games.brighter_worlds.inventory import carried, counts_shots
from oddtable.games.brighter_worlds.rolls import UNARMED
from oddtable.games.brighter_worlds.tables import callings
from oddtable.games.brighter_worlds.world import Creature, Item, Magic, World
from oddtable.games.cairn_family.skirmish import best_weapon, mean_damage

Means = Item | Magic
TOO_WEAK = ("0", "d4")  # to win the Save for casting without Grit


def ranked(world: World, fighter: Creature, tactic: Tactic, enemies: int) -> list[Means]:
    """All that they would use just now, the best first. A weapon goes before an equal spell."""
    found: list[Means] = []
    spells: list[Magic] = []
    for item in fighter.items.values():
        if item.damage and _would_wield(world, fighter, tactic, item):
            found.append(item)
        if item.magic and _would_cast(fighter, tactic):
            spells += item.magic.values()

    def worth(means: Means) -> float:
        return mean_damage(means.damage) * (enemies if means.blast else 1)

    for spell in spells:
        harms = spell.kind == "spell" and spell.damage and worth(spell) > mean_damage(UNARMED)
        if harms and may_read(world, fighter, spell):
            found.append(spell)
    return sorted(found, key=worth, reverse=True) if len(found) > 1 else found


def _would_wield(world: World, fighter: Creature, tactic: Tactic, weapon: Item) -> bool:
    if weapon.uses:
        return tactic.spends != "nothing"
    if tactic.wary and weapon.bulky and _has_shield_up(fighter):
        return all(each.bulky or each.uses for each in fighter.weapons)
    return not counts_shots(world, fighter, weapon) or bool(carried(fighter, "ammunition"))


def _would_cast(fighter: Creature, tactic: Tactic) -> bool:
    if fighter.is_foe or tactic.spends == "nothing":
        return False
    return bool(fighter.grit) or (tactic.spends == "freely" and fighter.willpower not in TOO_WEAK)


def _has_shield_up(fighter: Creature) -> bool:
    return any(item.kind == "shield" and item.equipped for item in fighter.items.values())


def in_hand(fighter: Creature, tactic: Tactic, weapon: Item) -> list[Item]:
    """Going all out, a free hand takes a second weapon."""
    if tactic.spends != "freely" or not _pairs(weapon) or _has_shield_up(fighter):
        return [weapon]
    second = best_weapon(each for each in fighter.weapons if each is not weapon and _pairs(each))
    return [weapon, second] if second else [weapon]


def _pairs(weapon: Item) -> bool:
    return not (weapon.bulky or weapon.blast or weapon.uses or weapon.kind == "ranged")


def left_unused(world: World, fighter: Creature, tactic: Tactic, enemies: int) -> Iterator[str]:
    used: set[str] = set()
    for left in range(1, enemies + 1):
        for means in ranked(world, fighter, tactic, left):
            if isinstance(means, Magic):
                used.add(means.id)
                continue
            used |= {each.id for each in in_hand(fighter, tactic, means)}
            if not (means.uses or counts_shots(world, fighter, means)):
                break  # it never runs out, so nothing worse is needed
    for item in fighter.items.values():
        if item.damage and item.id not in used:
            yield item.name
        elif item.damage and item.effect:
            yield f"the effect of {item.name}"
        elif item.armor and not item.equipped:
            yield f"{item.name} (put away)"
        yield from (each.name for each in item.magic.values() if each.id not in used)
    known = callings(world)
    yield from (f"the {known[id].name}'s abilities" for id in fighter.callings if id in known)
    yield from (*fighter.advanced, *fighter.effects)
