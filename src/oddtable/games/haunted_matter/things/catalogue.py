"""Finding things among the gear, and saying in a few words what each one does."""

from collections.abc import Iterable
from copy import deepcopy

from msgspec import Struct
from msgspec.structs import replace

from oddtable.games.haunted_matter.tables import GEAR, RULES, Gear, weapon_of
from oddtable.games.haunted_matter.world import Item

BASIC, UTILITY, MEDICAL = "Basic equipment", "Utility items", "Medical items"
# What anyone may start with, or write on their own sheet.
MUNDANE = ("Weapons", "Armor", "Supplies", UTILITY, MEDICAL)
CUSTOM, NOTE = "craft.custom-items", "item.writing-kit/note"  # their `detail` is their own words

_BY_NAME = {each.name: each for each in GEAR.values()}
_BY_KIND = {each.item.kind: each for each in GEAR.values()}


class Listing(Struct):
    """Gear as a form lists it."""

    id: str
    name: str
    group: str
    hint: str
    gear: Gear


def in_group(*groups: str, among: Iterable[Gear] = GEAR.values()) -> list[Gear]:
    """In the order of the book's tables."""
    return [each for each in among if each.group in groups]


def utility_items() -> list[Gear]:
    """The twenty of the d20, and then those that share a row with one, such as the lamp."""
    return [*in_group(UTILITY), *(e for e in in_group("Supplies") if e.item.purpose != "food")]


def starting_gear(among: Iterable[Gear] = GEAR.values()) -> list[Gear]:
    return in_group(*MUNDANE, among=among)


def is_rare(gear: Gear) -> bool:
    return gear.group not in (*MUNDANE, BASIC)


def fresh(gear: Gear) -> Item:
    item = deepcopy(gear.item)
    if not item.kind and gear is not GEAR.get(gear.id):
        item.detail = _does(gear)  # homebrew carries its own words to any table
    return item


def rule_of(kind: str) -> str:
    return kind.partition("/")[0]


def parts_of(item: Item) -> list[Item]:
    """Itself, or the two things that a critical success made one."""
    if not item.also:
        return [item]
    kinds = (item.kind, item.also)
    return [replace(item, name=_BY_KIND[kind].name, kind=kind, also="") for kind in kinds]


def _does(gear: Gear) -> str:
    rule = RULES.get(rule_of(gear.item.kind))
    text = gear.does or (rule.summary if rule else "")
    return f"{text} (up to the story)" if gear.story else text


def what_it_does(item: Item) -> str:
    if rule_of(item.kind) == CUSTOM or item.kind == NOTE or (item.detail and not item.kind):
        return item.detail
    known = [_BY_KIND.get(each.kind) for each in parts_of(item) if each.kind]
    return ". ".join(_does(gear) for gear in known or [_BY_NAME.get(item.name)] if gear)


def listing(gear: Gear, *, for_a_player: bool = False) -> Listing:
    item = gear.item
    figures = f"{weapon_of(item).damage} damage" if item.weapon != "none" else ""
    figures = f"{item.armor} armor" if item.armor else figures
    hint = " · ".join(each for each in (gear.hint, figures, _does(gear)) if each)
    group = f"{gear.group} (the GM gives these)" if for_a_player and is_rare(gear) else gear.group
    return Listing(gear.id, gear.name, group, hint, gear)
