"""Homebrew foes and items, which the three games write alike."""

from typing import Annotated, Any

from msgspec import Struct

from oddtable.engine.explanation import count
from oddtable.engine.homebrew import Kind, Misfit, Part
from oddtable.engine.parameters import Label, labelled_fields
from oddtable.engine.statblock import Intake
from oddtable.errors import BadInput
from oddtable.games.cairn_family.damage import read_damage
from oddtable.games.cairn_family.kit import Beast, Gear, Kit
from oddtable.games.cairn_family.records import Item

_OF_PLAY = ("hidden", "known", "state")


class _Listed(Struct):
    group: Annotated[str, Label("Listed under")] = "Homebrew"


def foes(kit: Kit, intake: Intake, *vital: str, without: tuple[str, ...] = ()) -> Kind[Beast[Any]]:
    """A foe cannot start with any of the `vital` numbers at 0."""

    def check(beast: Beast[Any]) -> None:
        foe = beast.foe
        for part in labelled_fields(kit.creature):
            if part.name in vital and not getattr(foe, part.name):
                raise Misfit(f"foe.{part.name}", f"At 0 {part.label.text} it would be dead.")
            most = getattr(foe, f"max_{part.name}", None)
            if isinstance(most, int) and getattr(foe, part.name) > most:
                raise Misfit(f"foe.{part.name}", f"{part.label.text} is above its maximum, {most}.")
        for key, item in foe.items.items():
            check_dice(item, f"foe.items.{key}")

    attack = Part(
        kit.item,
        main=("name", "damage"),
        row="Attack or item",
        keyed="attack-",
        blank={"damage": "d6", "size": "petty"},
    )
    return Kind(
        kit.foes,
        "foe",
        Part(Struct, {"foe": Part(kit.creature, {"items": attack}, (*_OF_PLAY, *without))}),
        lambda beast: intake.line(beast.foe).removeprefix(f"{beast.name}: "),
        "They come first in “Add foes from the bestiary”.",
        check,
        showable=False,
    )


def items(kit: Kit) -> Kind[Gear[Any]]:
    return Kind(
        kit.items,
        "item",
        Part(_Listed, {"item": Part(kit.item)}),
        _gist,
        "They are in “Add or buy gear”. Players find those that you show.",
        lambda gear: check_dice(gear.item, "item"),
    )


def check_dice(record: Any, place: str = "") -> None:
    try:
        if record.damage:
            read_damage(record.damage)
    except BadInput as error:
        raise Misfit(f"{place}.damage".lstrip("."), f"Damage of {record.name}: {error}") from None


def _gist(gear: Gear[Item]) -> str:
    item = gear.item
    facts = (
        item.damage and f"{item.damage} damage",
        item.armor and f"{item.armor} Armor",
        item.uses and count(item.uses, "use"),
        item.size != "ordinary" and item.size,
        count(item.price, "coin"),
    )
    return ", ".join(fact for fact in facts if isinstance(fact, str) and fact)
