"""What a fighter in a forecast attacks with."""

from collections.abc import Iterator

from oddtable.engine.fighting import Tactic
from oddtable.games.cairn_family.skirmish import mean_damage
from oddtable.games.guard_and_control.world import Creature, Item


def ranked(fighter: Creature, tactic: Tactic, enemies: int) -> list[Item]:
    """The weapons that they would use, the best first."""
    found = [each for each in fighter.weapons if not each.uses or tactic.spends != "nothing"]

    def worth(weapon: Item) -> float:
        return mean_damage("d4" if weapon.damaged else weapon.damage) * (
            enemies if weapon.blast else 1
        )

    return sorted(found, key=worth, reverse=True) if len(found) > 1 else found


def in_hand(fighter: Creature, tactic: Tactic, choices: list[Item]) -> list[Item]:
    """The best of them. Going all out, a free hand takes a second."""
    if tactic.spends == "freely" and choices and _pairs(choices[0]) and not _has_shield(fighter):
        return [each for each in choices if _pairs(each)][:2]
    return choices[:1]


def _pairs(weapon: Item) -> bool:
    return not (weapon.size == "bulky" or weapon.blast or weapon.uses or weapon.ranged)


def _has_shield(fighter: Creature) -> bool:
    return any(item.equipped and "shield" in item.name.lower() for item in fighter.items.values())


def uses_feats(fighter: Creature, tactic: Tactic) -> bool:
    """Only a PC risks Fatigue for one."""
    return tactic.spends == "freely" or not fighter.is_pc


def left_unused(fighter: Creature, tactic: Tactic, enemies: int, *, afar: bool) -> Iterator[str]:
    """`afar`: some enemy starts where only a ranged weapon reaches."""
    used: set[str] = set()
    for left in range(1, enemies + 1):
        every = ranked(fighter, tactic, left)
        for choices in (every, [each for each in every if afar and each.ranged]):
            for place, weapon in enumerate(choices):
                used |= {each.id for each in in_hand(fighter, tactic, choices[place:])}
                if not weapon.uses:
                    break  # it never runs out, so nothing worse is needed
    for item in fighter.items.values():
        if item.damage and item.id not in used:
            yield item.name
        elif item.damage and item.feat != "none" and not uses_feats(fighter, tactic):
            yield f"the feat of {item.name}"
        elif item.armor and not item.equipped:
            yield f"{item.name} (put away)"
    if fighter.omens:
        yield "Omens"
    yield from (each.name for each in fighter.suffers("story"))
