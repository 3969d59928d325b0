"""Damage, and critical damage."""

from collections.abc import Iterator

from msgspec.structs import replace

from oddtable.engine.effects import Modifier
from oddtable.games.haunted_matter import critical, damage, editions
from oddtable.games.haunted_matter.cheat_sheet.edition import sheet
from oddtable.games.haunted_matter.contexts import Attempt
from oddtable.games.haunted_matter.moments import DEALING
from oddtable.games.haunted_matter.stats import Stat
from oddtable.games.haunted_matter.words import TierName
from oddtable.games.haunted_matter.world import Character, HouseRules, World

BASE_DAMAGE: dict[TierName, int] = {"strong": 1, "powerful": 2}

sheet.amends("damage.class-cap", "sheet.minimum-damage-die").gives(
    DEALING, Stat.FEWEST_DICE, 1, "an attack needs no failures to hurt"
)
untrained = sheet.amends("weapon.specialization", "sheet.untrained-floor")


@untrained.replaces(DEALING)
def _down_to_nothing(attempt: Attempt) -> Iterator[Modifier]:
    for each in untrained.usual(DEALING, attempt):
        if each.stat == Stat.PER_DIE:
            yield replace(each, rule=untrained.rule)
            yield untrained.modifier(Stat.NO_FLOOR, 1, each.label)
        else:
            yield each


@sheet.replaces(damage.base_damage, "sheet.base-damage")
def _base_damage(world: World, tier: TierName) -> int:
    return BASE_DAMAGE.get(tier, 0)


@sheet.replaces(editions.printed_numbers, "sheet.ongoing-damage")
def _printed_numbers(world: World) -> HouseRules:
    return HouseRules(ongoing_damage=3)


@sheet.replaces(critical.critical_pool, "sheet.critical-single-die")
def _one_critical_die(world: World, character: Character) -> int:
    return min(character.critical_dice, 1)


@sheet.replaces(critical.takes_its_toll, "sheet.dying-no-cost")
def _only_those_who_stand_pay(world: World, highest: int) -> bool:
    return highest > 3


@sheet.replaces(critical.remedy, "sheet.stabilize-on-partial")
def _any_success_saves(world: World) -> critical.Remedy:
    return critical.Remedy(1, "a partial success")
